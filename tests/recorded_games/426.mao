format: 2
rules: nursery
players: Ann, Ben, Cy
first: Ann
direction: clockwise
hand: 5

1.5 flip 6H
3.85 Ann draws
4.85 Ann says pass
6.96 Ben plays 10H
9.17 Cy plays 10D
11.74 Ann plays 4D
15.26 Ben plays 8D
17.42 Cy plays 8C
19.32 Ann plays 9C
21.86 Ben plays 9H
24.9 Cy plays KH
25.25 Cy says old king cole was a merry old soul
28.83 Ann plays KS
29.18 Ann says old king cole was a merry old soul
32.76 Ben plays 3S
33.11 Ben says last card
35.99 Cy plays 5S
36.34 Cy says last card
39.52 Ann plays 5C
41.69 Ben draws
43.69 Ben plays AC
44.04 Ben says have a nice day last card
47.32 Cy draws
49.32 Cy plays 4C
49.67 Cy says last card
53.2 Ann plays QC
53.55 Ann says the queen of hearts she baked some tarts last card
57.85 Ben draws
59.85 Ben plays 10C
60.2 Ben says last card
62.38 Cy draws
63.38 Cy says pass
65.95 Ann draws
66.95 Ann says pass
69.6 Ben draws
70.6 Ben says pass
73.67 Cy draws
74.67 Cy says pass
77.52 Ann draws
78.52 Ann says pass
81.22 Ben draws
82.22 Ben says pass
83.99 Cy draws
85.99 Cy plays 6C
88.83 Ann draws
89.83 Ann says pass
92.13 Ben draws
93.13 Ben says pass
96.05 Cy draws
97.05 Cy says pass
99.76 Ann plays 10S
101.76 take-back
103.26 Ann draws
105.68 Ann draws
107.68 Ann plays 6D
110.25 Ben plays KD
110.6 Ben says old king cole was a merry old soul
114.18 end
