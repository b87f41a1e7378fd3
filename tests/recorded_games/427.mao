format: 2
rules: polar-bears
players: Ann, Ben, Cy
first: Ann
direction: clockwise
hand: 5

1.5 flip 2D
4.17 Ann plays AS
4.52 Ann says ace of spades
7.77 Cy plays KC
9.7 Ben plays AC
10.05 Ben says king polar bears
11.83 Cy plays 5C
12.18 Cy says ace polar bears
15.01 Ann plays 6H
15.36 Ann says five polar bears
18.6 Ben plays 7D
18.95 Ben says have a nice day
21.44 Cy plays 6D
24.36 Ben plays 4D
26.36 take-back
27.86 Ben draws
30.54 Ann draws
33.03 Ben plays 6S
33.38 Ben knocks
33.38 Ben says six of spades
36.3 Cy plays 5D
36.65 Cy says last card
39.34 Ann draws
41.4 Ben plays 4D
43.87 Cy draws
46.98 Ann plays 4C
47.33 Ann knocks
49.17 Ben plays 3S
49.52 Ben says three of spades four polar bears last card
53.1 Cy draws
55.95 Ann plays JS
56.3 Ann says jack of spades
58.63 Ben draws
60.93 Cy plays QD
63.95 Ann plays JH
66.4 Ann plays 9H
68.4 take-back
69.9 Ann draws
73.27 Ben plays KH
73.62 Ben says last card
76.53 Cy plays 8H
76.88 Cy says last card
78.3 Ben says i need a better hand
81.9 Ben draws
84.98 Ann plays 9H
87.21 Ben plays 5H
87.56 Ben says last card
89.4 Cy draws
92.54 Ann draws
95.35 Ben draws
98.12 Cy draws
100.77 Ann plays 6C
103.61 Cy plays 8C
105.61 take-back
107.11 Cy draws
110.54 Ben plays 3C
110.89 Ben says six polar bears last card
113.39 Cy plays 8C
113.74 Cy says three polar bears
115.67 Ann plays QC
116.02 Ann says eight polar bears last card
119.46 Ben draws
121.92 Cy plays QH
122.27 Cy knocks
122.27 Cy says queen polar bears
124.39 Ann plays KS
124.74 Ann says king of spades mao
129.74 end
