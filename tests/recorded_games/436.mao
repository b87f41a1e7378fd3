format: 2
rules: knock
players: Ann, Ben, Cy, Dee, Eve
first: Ann
direction: clockwise
hand: 5

1.5 flip KD
4.98 Ann plays 3D
7.09 Ben plays 5D
10.08 Cy plays QD
11.95 Dee plays 8D
15.04 Eve draws
16.04 Eve says pass
18.19 Ann draws
19.19 Ann says pass
20.96 Ben draws
21.96 Ben says pass
23.92 Cy plays 3H
25.92 take-back
27.42 Cy draws
29.21 Cy plays JD
29.56 Cy says jack of diamonds
32.2 Dee plays 10D
32.55 Dee says wild ducks run free
35.26 Eve draws
36.26 Eve says pass
38.9 Ann plays 10S
39.25 Ann says wild ducks run free
43.9 Ann draws
46.94 Ben plays 10H
47.29 Ben knocks
47.29 Ben knocks
47.29 Ben says wild ducks run free
49.43 Cy plays 3H
52.74 Dee plays 4H
56.08 Eve plays 2H
58.65 Ann plays QH
62.13 Ben plays AH
65.13 Cy draws
66.13 Cy says pass
69.52 Dee plays KH
69.87 Dee says mao
71.07 Cy says i need a better hand
76.13 Eve plays 6H
79.69 Ann draws
80.69 Ann says pass
83.79 Ben plays JH
84.14 Ben says jack of hearts
87.31 Cy plays JC
87.66 Cy knocks
87.66 Cy says jack of clubs
90.21 Dee plays 4C
95.21 end
