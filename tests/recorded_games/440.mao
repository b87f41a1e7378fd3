format: 2
rules: polar-bears
players: Ann, Ben, Cy
first: Ann
direction: clockwise
hand: 5

1.5 flip 9S
4.31 Ann plays 8S
4.66 Ann says eight of spades
7.99 Ben plays KS
8.34 Ben says king of spades
11.33 Cy plays QH
14.21 Ann plays AH
15.96 Cy plays 2H
18.35 Ben plays 3H
20.76 Ann plays 8H
22.58 Cy draws
25.94 Ben plays 6H
28.06 Ann plays 7H
28.41 Ann says have a nice day last card
31.27 Cy plays 6S
36.27 Cy draws
39.05 Ben draws
41.49 Ann draws
43.64 Cy plays 4S
43.99 Cy says four of spades
46.31 Ben plays 2S
46.66 Ben says two of spades
49.31 Ann draws
51.83 Cy plays 2C
52.18 Cy knocks
54.08 Ben plays 10C
54.43 Ben says two polar bears last card
56.93 Ann plays JC
57.28 Ann says ten polar bears
60.38 Cy plays 8C
60.73 Cy says jack polar bears last card
63.33 Ben draws
66.7 Ann draws
69.92 Cy draws
71.99 Ben plays KC
72.34 Ben says eight polar bears last card
75.86 Ann plays AD
76.21 Ann says king polar bears
78.16 Ben plays 10D
78.51 Ben says mao
83.51 end
