format: 2
rules: dictator
players: Ann, Ben, Cy
first: Ann
direction: counterclockwise
hand: 5

1.5 flip 10S
4.89 Ann plays KS
5.24 Ann says king of spades salute the chair
8.1 Cy plays JC
8.45 Cy says diamonds
10.5 Ben plays 8D
23 Cy draws
26.14 Cy plays 6D
28.05 Ann plays QD
33.05 Ann draws
34.84 Ben draws
37.65 Cy plays 2D
40.09 Ann draws
42.38 Ben draws
45.26 Cy plays 2H
48.02 Ann draws
50.19 Ben plays 10H
52.36 Cy plays 8H
52.71 Cy says last card
56.11 Ben draws
59.41 Ann plays 8S
59.76 Ann says eight of spades
62.76 Ben plays 3S
63.11 Ben says three of spades
65.24 Cy draws
68.43 Ann plays 7S
68.78 Ann says seven of spades
71.33 Ben plays 7D
74.63 Cy plays 7H
74.98 Cy says last card
77.77 Ann draws
79.27 Ann draws
80.77 Ann draws
93.27 Ann draws
94.77 Ann draws
96.27 Ann draws
97.77 Ann draws
99.93 Ben draws
103.06 Cy draws
104.87 Ann plays 9H
107.01 Ben plays KH
112.01 Ben draws
115.25 Cy plays KD
115.6 Cy says salute the chair last card
118.94 Ann plays 10D
131.44 Ben draws
133.38 Ben plays 10C
135.28 Cy plays 8C
135.63 Cy slaps
140.63 end
