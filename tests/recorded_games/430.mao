format: 2
rules: band-camp
players: Ann, Ben
first: Ann
direction: clockwise
hand: 5

1.5 flip 5S
4.21 Ann plays 5H
6.31 Ben plays AH
8.45 Ann plays 7H
8.8 Ann says have a nice day
11.89 Ben plays 8H
12.24 Ben says thank you
14.99 Ann draws
15.99 Ann says pass
19.3 Ben plays KS
21.3 take-back
22.8 Ben draws
24.79 Ben plays JD
25.14 Ben says spades
27.14 Ann plays 9S
30.52 Ben plays 2S
32.55 Ann plays 10S
35.54 Ben plays KS
35.89 Ben says mao
38.16 Ann draws
40.16 Ann plays KH
43.74 Ben draws
44.74 Ben says pass
47.86 Ann draws
48.86 Ann says pass
50.94 Ben draws
51.94 Ben says pass
53.72 Ann draws
54.72 Ann says pass
57.93 Ben draws
59.93 Ben plays 9H
62.68 Ann plays 9C
65.6 Ben plays 4C
67.44 Ann plays 4D
69.61 Ben plays AD
69.96 Ben says mao
72.65 Ann draws
73.65 Ann says pass
76.67 Ben draws
78.67 Ben plays 2D
79.02 Ben says mao
82.44 Ann draws
83.44 Ann says pass
86.87 Ben draws
87.87 Ben says pass
90.49 Ann draws
91.49 Ann says pass
94.22 Ben draws
96.22 Ben plays 3D
98.41 Ann plays 3H
100.59 Ben draws
101.59 Ben says pass
104.14 Ann plays AC
106.14 take-back
107.64 Ann draws
111.17 Ann plays 3C
112.67 end
