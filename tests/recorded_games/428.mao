format: 2
rules: wonderland
players: Ann, Ben, Cy, Dee
first: Ann
direction: clockwise
hand: 5

1.5 flip JC
4.2 Ann plays 7S
6.2 take-back
7.7 Ann draws
11.12 Ann draws
12.12 Ann says pass
15.42 Ben plays 9C
18.85 Ben plays 8C
20.85 take-back
22.35 Ben draws
24.4 Cy plays 6C
27.19 Dee plays 7C
27.54 Dee says im feeling lucky
29.64 Ann plays 7S
29.99 Ann says im feeling lucky dig it
32.49 Ben plays 4S
35.72 Cy draws
37.72 Cy plays 4C
38.07 Cy says this is an exclusive club
41.05 Dee draws
42.05 Dee says pass
43.98 Ann plays 4H
44.33 Ann says off with her head
46.47 Ben draws
47.47 Ben says pass
49.67 Cy plays QH
52.93 Dee draws
54.93 Dee plays 7H
55.28 Dee says im feeling lucky
58.78 Ann plays 5H
60.9 Ben draws
61.9 Ben says pass
63.9 Ann plays 8H
65.9 take-back
67.4 Ann draws
70.9 Cy draws
72.9 Cy plays 9H
76.01 Dee draws
77.01 Dee says pass
79.08 Ann plays 8H
81.02 Dee draws
83.02 Dee plays 2H
85.69 Cy draws
86.69 Cy says pass
90.02 Ben draws
92.02 Ben plays 6H
94.82 Ann draws
96.82 Ann plays 10H
99.59 Dee draws
100.59 Dee says pass
102.99 Cy draws
104.99 Cy plays AH
105.34 Cy says down the rabbit hole
108.45 Ben plays 8C
108.8 Ben says this is an exclusive club
112.12 Cy plays 3C
114.15 Dee plays 3D
114.5 Dee says forever is a very long time
117.67 Ann plays AD
118.02 Ann says down the rabbit hole
120.23 Ben plays KD
121.73 end
