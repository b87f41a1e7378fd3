format: 2
rules: band-camp
players: Ann, Ben, Cy, Dee, Eve
first: Ann
direction: clockwise
hand: 5

1.5 flip 6C
3.29 Ann plays 10C
5.77 Ben draws
6.77 Ben says pass
10.25 Cy plays 10H
13.82 Dee plays AH
16.11 Eve draws
17.11 Eve says pass
20.44 Ann plays 3H
22.67 Ben plays 9H
24.75 Cy plays 6H
28.09 Dee plays JD
28.44 Dee says clubs
30.35 Eve plays 8C
32.35 Dee plays 2C
34.53 Cy plays 7C
34.88 Cy says have a nice day
38.37 Ben draws
38.72 Ben says thank you
40.72 Ben plays 9C
43.35 Ann draws
45.35 Ann plays KC
47.44 Eve plays 5C
49.46 Dee draws
50.46 Dee says pass
53.3 Cy draws
54.3 Cy says pass
56.42 Ben plays 5D
58.34 Ann plays 5H
60.1 Eve draws
61.1 Eve says pass
64.21 Dee plays QS
66.21 take-back
67.71 Dee draws
71.23 Dee plays JH
71.58 Dee says spades
74.69 Cy plays 3S
77.44 Ben plays 8S
80.68 Cy plays 2S
81.03 Cy says mao
84.52 Dee plays QS
87.46 Eve draws
88.46 Eve says pass
90.32 Ann draws
92.32 Ann plays 4S
95.69 Ben plays AS
98.3 Cy draws
100.3 Cy plays AC
100.65 Cy says mao
102.85 Dee draws
104.85 Dee plays AD
107.97 Eve plays 3D
110.54 Ann plays 7D
110.89 Ann says have a nice day mao
113.39 Ben plays 2D
113.74 Ben says thank you mao
115.52 end
