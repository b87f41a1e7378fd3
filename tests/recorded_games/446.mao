format: 2
rules: dictator
players: Ann, Ben, Cy, Dee, Eve, Finn
first: Ann
direction: counterclockwise
hand: 5

1.5 flip 6S
4.33 Ann draws
7.43 Finn plays 4S
12.43 Finn draws
15.95 Dee plays AS
17.95 take-back
19.45 Dee draws
21.8 Eve plays 5S
22.15 Eve says five of spades
25.48 Dee plays 5H
27.68 Cy plays JC
28.03 Cy says clubs
31.15 Ben draws
33.39 Ann plays 10C
35.36 Finn plays 2C
38.34 Eve draws
41.33 Dee plays 9C
44.59 Cy plays 7C
47.62 Ben draws
49.12 Ben draws
52.08 Ann plays 7D
55.53 Finn draws
57.03 Finn draws
59.46 Eve plays 10D
62.72 Dee plays JH
63.07 Dee says clubs
66.59 Cy plays 4C
69.87 Ben plays KC
70.22 Ben says salute the chair
73.43 Ann draws
76.18 Finn plays 3C
78.75 Eve plays JD
79.1 Eve says hearts
81.3 Dee draws
83.98 Cy draws
86.52 Ben plays QH
86.87 Ben says salute the chair
90.16 Ann plays QD
90.51 Ann says salute the chair
94.1 Finn plays 3D
95.89 Eve draws
97.9 Dee plays 3H
100.29 Cy draws
102.01 Ben plays KH
102.36 Ben says salute the chair
105.45 Ann draws
108.96 Finn plays AH
110.78 Dee plays AS
111.13 Dee says ace of spades snoopy flying
114.52 Ben plays 10S
114.87 Ben says ten of spades
116.99 Ann plays 10D
120.39 Finn plays 5D
123.35 Eve plays 5H
125.76 Dee plays AD
127.76 take-back
129.26 Dee draws
131.8 Dee plays 5C
135.03 Cy plays 2C
137.71 Ben draws
140.91 Ann plays 2H
142.41 end
