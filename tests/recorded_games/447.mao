format: 2
rules: evansville
players: Ann, Ben, Cy
first: Ann
direction: clockwise
hand: 5

1.5 flip 6S
3.39 Ann plays 2S
3.74 Ann says two of spades
6.52 Ann plays AS
6.87 Ann says ace of spades
9.89 Cy plays QS
10.24 Cy says queen of spades
12.29 Ben plays JS
12.64 Ben says diamonds jack of spades
15.56 Ann plays QD
19 Cy draws
21.58 Cy draws
24.4 Cy plays QH
25.6 Ben says is it my turn now
28.9 Ben says thank you
30.4 Ben draws
31.8 Ben plays QH
34.18 Ann plays QC
34.53 Ann says one card left
36.64 Cy plays 10C
38.44 Ben plays 8C
41.1 Cy draws
43.62 Cy draws
50.82 Cy says thank you
52.32 Cy draws
55.32 Cy plays 8H
57.34 Ann draws
60.77 Ann draws
63.14 Ann draws
65.43 Ann draws
68.66 Ann draws
71.78 Ann draws
73.77 Ann draws
80.97 Ann says thank you
82.47 Ann draws
85.99 Ann draws
89.57 Ann draws
91.94 Ann draws
95.26 Ann draws
97.74 Ann plays 10H
99.99 Cy plays 4H
102.84 Ben plays 4D
104.64 Ann plays 4S
109.34 Ann says thank you
110.84 Ann draws
113.64 Cy draws
115.69 Cy plays JD
116.04 Cy says hearts
119 Ben draws
120.91 Ben draws
122.78 Ben draws
125 Ben plays 6H
128.4 Ann plays JC
128.75 Ann says clubs
135.6 Cy says thank you
137.1 Cy draws
138.97 Cy draws
140.75 Cy plays KC
143.08 Ben draws
145.75 Ben draws
147.25 end
