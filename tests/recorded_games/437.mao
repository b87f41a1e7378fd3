format: 2
rules: mau-mau
players: Ann, Ben
first: Ann
direction: clockwise
hand: 5

1.5 flip 5D
4.43 Ann plays 3D
7.8 Ben draws
9.8 Ben plays JD
10.15 Ben says hearts
12.43 Ann draws
14.43 Ann plays JH
14.78 Ann says diamonds
18.1 Ben draws
19.1 Ben says pass
20.91 Ann plays 8D
22.69 Ann plays QD
24.94 Ben draws
25.94 Ben says pass
29.05 Ann draws
30.05 Ann says pass
31.25 Ben says i never get anything good
35.68 Ben draws
37.68 Ben plays 2D
40.87 Ann draws
41.87 Ann says pass
44.01 Ben plays 2C
46.69 Ann plays 6C
49.35 Ben plays 6H
52.11 Ann draws
53.11 Ann says pass
55.72 Ben plays 4H
58.82 Ann draws
59.82 Ann says pass
62.51 Ben plays 5H
65.51 Ann draws
67.51 Ann plays 10H
70.2 Ben plays 8H
72.95 Ben draws
74.95 Ben plays KH
77.88 Ann draws
79.88 Ann plays AH
81.93 Ben plays AS
84.65 Ann plays 8S
86.5 Ann plays 3S
88.72 Ben plays 2S
89.07 Ben says mao
94.07 end
