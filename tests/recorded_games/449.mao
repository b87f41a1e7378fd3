format: 2
rules: knock
players: Ann, Ben, Cy, Dee
first: Ann
direction: clockwise
hand: 5

1.5 flip 9C
3.98 Ann draws
5.98 Ann plays JC
6.33 Ann says jack of clubs
8.76 Ben plays QC
10.52 Cy plays 5C
12.29 Dee plays 8C
15.12 Ann draws
16.12 Ann says pass
19.34 Ben plays 8S
19.69 Ben knocks
23.11 Cy plays 6S
26.36 Dee plays 7S
26.71 Dee says have a nice day
28.85 Ann plays QS
30.98 Ben draws
31.98 Ben says pass
33.93 Cy draws
35.93 Cy plays 10S
36.28 Cy says wild ducks run free
39.26 Dee draws
40.26 Dee says pass
42.56 Ann plays 3H
44.56 take-back
46.06 Ann draws
48.04 Ann plays KS
51.08 Ben draws
52.08 Ben says pass
54.39 Cy plays KC
54.74 Cy knocks
56.47 Dee plays KD
56.82 Dee knocks
56.82 Dee knocks
59.96 Ann plays QD
61.97 Ben plays 2D
64.97 Cy plays 6D
65.32 Cy says mao
67.18 Dee plays JD
67.53 Dee says jack of diamonds
70.95 Ann plays JH
71.3 Ann knocks
71.3 Ann says jack of hearts
73.69 Ben plays AH
75.44 Cy draws
77.44 Cy plays KH
77.79 Cy says mao
81.33 Dee plays 9H
81.68 Dee says mao
84.11 Ann plays QH
86 Ben draws
87 Ben says pass
88.99 Cy draws
89.99 Cy says pass
92.14 Dee draws
93.14 Dee says pass
96.2 Ann plays 3H
96.55 Ann says mao
99.21 Ben plays 3D
99.56 Ben knocks
102.51 Cy plays 9D
102.86 Cy says mao
105.25 Dee draws
106.25 Dee says pass
109.67 Ann draws
111.17 end
