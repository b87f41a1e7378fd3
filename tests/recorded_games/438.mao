format: 2
rules: no-name
players: Ann, Ben, Cy, Dee
first: Ann
direction: clockwise
hand: 5

1.5 flip JK
3.93 Ann plays 3C
5.81 Ann draws
6.81 Ann says pass
9.55 Ben plays 9C
12.18 Cy draws
13.18 Cy says pass
16.37 Dee plays 9D
18.39 Ann plays 9S
20.45 Ben draws
21.45 Ben says pass
24.43 Cy plays QS
27.17 Ann plays 6S
29.17 take-back
30.67 Ann draws
32.97 Dee plays AS
36.29 Ann plays AH
39.23 Ben plays QH
41.57 Cy plays KH
45.05 Dee plays 2H
48.25 Ann draws
49.25 Ann says pass
51.39 Ben plays 2D
53.21 Cy plays JD
56.02 Dee plays 7D
56.37 Dee says have a nice day
58.7 Ann draws
60.2 Ann draws
62.51 Ben plays 10D
64.76 Cy draws
65.76 Cy says pass
69.19 Dee plays 10S
74.19 end
