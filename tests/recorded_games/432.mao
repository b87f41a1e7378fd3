format: 2
rules: catalina
players: Ann, Ben, Cy, Dee, Eve, Finn
first: Ann
direction: clockwise
hand: 5

1.5 flip 10D
4.23 Ann plays JC
4.58 Ann says diamonds
7.15 Ben plays AD
10.15 Dee plays JS
10.5 Dee says clubs jack of spades
13.35 Eve draws
15.35 Eve plays 2C
18.34 Finn plays 8C
21.11 Eve plays 8S
21.46 Eve says eight of spades
23.64 Finn plays AS
23.99 Finn says snoopy flying the ace of spades
26.85 Ben plays 9S
27.2 Ben says nine of spades
28.98 Cy plays JC
29.33 Cy says clubs
32.68 Dee plays 10C
35.84 Eve draws
36.84 Eve says pass
40.38 Finn draws
42.38 Finn plays 10C
44.12 Ann plays 10H
47.39 Ben plays 8H
50.03 Ann draws
52.03 Ann plays 3H
55.31 Finn plays 2H
58.89 Eve plays AH
60.6 Cy draws
62.6 Cy plays 2H
65.56 Ben draws
66.56 Ben says pass
67.76 Cy says how many cards do you have
71.06 Cy says thank you
72.56 Cy draws
75.93 Ann plays 2D
78.05 Finn plays 4D
78.4 Finn says last card
80.16 Eve plays KD
83.68 Dee plays JD
84.03 Dee says clubs
86.97 Cy plays 5C
90.52 Ben plays 5D
92.58 Ann plays 4D
97.28 Ann says thank you
98.78 Ann draws
102 Finn draws
104 Finn plays JH
104.35 Finn says hearts last card
106.89 Eve draws
107.89 Eve says pass
110.12 Dee plays JH
110.47 Dee says clubs last card
113.61 Cy plays 5C
117.13 Ben plays 3C
117.48 Ben says last card
119.22 Ann draws
120.22 Ann says pass
122.22 Finn draws
124.22 Finn plays 4C
124.57 Finn says ringo
128.92 Finn says thank you
130.42 Finn draws
133.31 Eve draws
134.81 end
