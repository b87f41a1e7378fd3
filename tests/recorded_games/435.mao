format: 2
rules: grandmaster
players: Ann, Ben, Cy, Dee
first: Ann
direction: clockwise
hand: 5

1.5 flip AH
10 Ann draws
11.9 Ann plays QH
12.25 Ann says hail the chairwoman
14.68 Ben plays 2H
16.97 Ben plays 5H
19.81 Cy plays AD
21.81 take-back
23.31 Cy draws
25.37 Cy plays JS
25.72 Cy says joke of the jester jack of spades clubs
29.3 Dee plays JD
29.65 Dee says joke of the jester hearts
33.03 Ann plays 4H
35.63 Ben plays 4D
38.6 Cy plays JS
38.95 Cy says joke of the jester jack of spades clubs
42.53 Dee plays AC
44.59 Cy plays 3C
46.57 Ben draws
49.84 Ann draws
53.3 Dee draws
56.37 Cy plays QC
56.72 Cy says hail the chairwoman
59.37 Ben draws
61.34 Ann plays 2C
63.1 Ann draws
65.85 Dee plays 5H
67.85 take-back
69.35 Dee draws
71.5 Dee plays AC
73.3 Ann draws
76.87 Ben plays 10C
77.22 Ben says hail mao zedong
79.52 Cy draws
82.82 Dee plays 4C
85.91 Ann draws
88.35 Ben plays 8H
90.35 take-back
91.85 Ben draws
93.68 Ben draws
95.84 Cy draws
98.94 Dee plays 8S
100.94 take-back
102.44 Dee draws
104.24 Dee plays 7C
104.59 Dee says have a nice day
106.73 Ann plays 7S
107.08 Ann says have a very nice day seven of spades
110.66 Cy plays 9S
112.66 take-back
114.16 Cy draws
115.48 Ben plays 7D
115.83 Ben says have a very very nice day
118.69 Cy draws
120.19 Cy draws
121.69 Cy draws
123.19 Cy draws
124.69 Cy draws
126.19 Cy draws
129.59 Dee plays 7H
129.94 Dee says have a nice day
133.48 Ann draws
134.98 Ann draws
136.95 Ben plays 9H
138.88 Cy plays 9H
139.23 Cy says doubles
140.73 end
