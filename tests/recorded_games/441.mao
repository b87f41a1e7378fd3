format: 2
rules: wonderland
players: Ann, Ben, Cy
first: Ann
direction: clockwise
hand: 5

1.5 flip 7D
4.13 Ann plays AD
4.48 Ann says down the rabbit hole
7.95 Ben plays AH
8.3 Ben says down the rabbit hole off with her head
11.88 Cy plays 3D
12.23 Cy says forever is a very long time
15.09 Ann plays 5D
17.6 Ben plays 5H
17.95 Ben says off with her head
20.57 Cy draws
22.57 Cy plays JH
25.27 Ann plays 7H
25.62 Ann says im feeling lucky
27.61 Ben plays KH
30.66 Cy draws
31.66 Cy says pass
33.51 Ann draws
34.51 Ann says pass
37.57 Ben plays KD
37.92 Ben says forever is a very long time
40.78 Cy draws
41.78 Cy says pass
43.67 Ann plays 2D
45.89 Ben draws
46.89 Ben says pass
50.18 Cy draws
52.18 Cy plays 6D
54.48 Ann draws
55.48 Ann says pass
58.96 Ben draws
59.96 Ben says pass
61.79 Cy plays 6C
62.14 Cy says this is an exclusive club
65.28 Ann plays 10C
68.07 Ben plays AC
68.42 Ben says down the rabbit hole
71.5 Cy plays 7S
71.85 Cy says im feeling lucky dig it
74.35 Ann plays QS
76.24 Ben plays 5S
78.41 Cy plays AS
78.76 Cy says down the rabbit hole
81.88 Ann plays 8S
82.23 Ann says mao
87.23 end
