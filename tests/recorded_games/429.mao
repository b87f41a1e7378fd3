format: 2
rules: baltimore
players: Ann, Ben, Cy, Dee, Eve
first: Ann
direction: clockwise
hand: 5

1.5 flip 6S
4.12 Ann plays 6H
7.64 Ben plays 6C
9.77 Cy draws
12.68 Dee plays 3C
13.88 Eve says is it my turn now
17.48 Eve draws
19.4 Eve plays 3D
21.67 Ann plays KD
23.68 Ben plays 6D
26.75 Cy plays QD
28.67 Dee plays 9H
30.67 take-back
32.17 Dee draws
34.91 Dee plays 10D
37.49 Eve draws
39.78 Ann draws
42.06 Ben plays AD
44.25 Cy plays 9D
46.72 Dee plays 9H
48.43 Cy plays QH
50.43 take-back
51.93 Cy draws
54.49 Eve plays 9C
56.79 Ann plays 5C
59.93 Ben draws
62.53 Cy plays KC
64.87 Dee draws
67.84 Eve plays JC
70.26 Ann draws
73.25 Ben plays 10C
75.93 Cy plays AC
78.81 Dee draws
80.93 Eve plays 4C
84.18 Ann draws
87.11 Ben draws
90.18 Cy plays 7S
92.18 take-back
93.68 Cy draws
96.94 Cy plays 2C
100.15 Dee plays 2D
103.68 Eve plays 5D
106.65 Ann plays 5S
108.8 Ben plays 8S
111.71 Cy plays 7S
114.33 Dee plays 7H
116.54 Eve plays 5H
119.33 Ann plays 8H
121.21 Ben draws
123.79 Cy plays QH
126.27 Dee plays QS
129.77 Eve draws
132.55 Ann plays KS
134.05 end
