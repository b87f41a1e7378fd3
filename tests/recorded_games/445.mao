format: 2
rules: catalina
players: Ann, Ben, Cy, Dee
first: Ann
direction: clockwise
hand: 5

1.5 flip KC
2.7 Cy says what did you just play
6 Cy says thank you
7.5 Cy draws
10.5 Ann plays QC
13.15 Ben plays 7C
15.3 Cy draws
17.3 Cy plays 7D
20.82 Dee plays 4D
23.91 Ann plays 6D
27.2 Ben plays 2D
30.38 Cy plays KD
32.88 Dee plays JH
33.23 Dee says clubs
35.58 Ann draws
36.58 Ann says pass
38.9 Ben plays 5C
40.63 Cy draws
41.63 Cy says pass
44.45 Dee plays 4C
44.8 Dee says ringo
47.69 Ann plays 6H
49.69 take-back
50.89 Ann says thank you thank you
53.03 Ann draws
54.53 Ann draws
56.68 Ann draws
58.18 Ann draws
59.68 Ann draws
61.18 Ann draws
63.86 Ben draws
65.86 Ben plays JD
66.21 Ben says hearts
68.73 Cy plays 3H
71.86 Dee draws
73.86 Dee plays JS
74.21 Dee says clubs jack of spades
77.39 Ann plays AC
80.61 Cy draws
82.61 Cy plays AS
82.96 Cy says snoopy flying the ace of spades
85.82 Ann plays AH
87.02 Dee says is it my turn now
90.32 Dee says thank you
91.82 Dee draws
93.71 Cy plays 4H
95.87 Dee draws
96.87 Dee says pass
99.32 Ann plays KH
102.16 Ben plays 7H
102.51 Ben says last card
104.66 Cy plays QH
108.13 Dee draws
109.13 Dee says pass
112.42 Ann plays 6H
114.41 Ben draws
116.41 Ben plays JC
116.76 Ben says spades last card
118.87 Cy plays QS
119.22 Cy says queen of spades
121.99 Dee plays 2S
122.34 Dee says two of spades
124.38 Ann plays 2C
125.88 end
