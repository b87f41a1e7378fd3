format: 2
rules: baltimore
players: Ann, Ben, Cy, Dee
first: Ann
direction: clockwise
hand: 5

1.5 flip 5C
4.75 Ann plays QC
6.72 Ben plays JC
10.05 Cy plays JD
12.66 Dee plays 5D
16.09 Ann draws
19.26 Ben plays 2D
21.02 Cy plays AD
23.47 Dee plays AC
26.39 Ann draws
29.2 Ben plays 3C
31.31 Cy plays 3D
34.1 Dee plays 3H
37.35 Ann plays 8H
39.35 Ben plays KH
41.37 Cy draws
43.71 Dee draws
46.72 Ann plays 9H
49.89 Ben draws
52.97 Cy draws
56.37 Dee plays 9C
59.27 Ann plays 7C
60.98 Ben draws
73.48 Cy draws
75.61 Cy plays 7S
78.47 Dee draws
81.58 Ann draws
84.02 Ben plays KS
86.21 Cy plays 6S
89.44 Dee draws
92.35 Ann draws
94.26 Ben plays 10S
96.02 Cy plays 5S
98.71 Dee plays 3S
100.94 Ann draws
103.49 Ben draws
106.93 Cy plays QS
110.41 Dee draws
113.54 Ann plays QH
115.43 Ben plays 7H
118.67 Cy plays AH
119.02 Cy says mao
124.02 end
