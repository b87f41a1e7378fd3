format: 2
rules: beatles
players: Ann, Ben
first: Ann
direction: clockwise
hand: 5

1.5 flip 9D
4.91 Ann plays 6D
6.72 Ben plays 7D
10.04 Ann plays 7H
10.39 Ann says a hard days night
12.53 Ben plays 5H
12.88 Ben says a hard days night
15.14 Ann draws
16.14 Ann says pass
18.01 Ben plays 6H
18.36 Ben says a hard days night
20.5 Ann draws
21.5 Ann says pass
24.51 Ben draws
25.51 Ben says pass
27.54 Ann draws
28.54 Ann says pass
32.13 Ben draws
34.13 Ben plays AH
34.48 Ben says a hard days night
36.62 Ben draws
38.62 Ben plays AC
41.05 Ben plays KC
44.28 Ann plays 2C
47.37 Ben draws
49.37 Ben plays JC
49.72 Ben says diamonds
51.82 Ann plays AD
53.62 Ann plays AS
53.97 Ann says snoopy flying the ace of spades
56.83 Ann draws
58.83 Ann plays 8S
59.18 Ann says eight of spades
61.55 Ben plays 5S
61.9 Ben says five of spades last card
64.4 Ann draws
66.4 Ann plays 2S
66.75 Ann says two of spades
68.53 Ben draws
69.53 Ben says pass
72.1 Ann plays 7C
74.1 take-back
75.3 Ann says thank you
76.8 Ann draws
78.85 Ann draws
80.85 Ann plays JH
81.2 Ann says clubs a hard days night
84.51 Ben draws
86.51 Ben plays QC
89.37 Ann plays 7C
91.84 Ben draws
93.84 Ben plays 3C
95.77 Ann plays 9C
99.25 Ben draws
100.25 Ben says pass
103.69 Ann plays 10C
104.04 Ann says last card
107.5 Ben draws
108.5 Ben says pass
111.01 Ann plays 10H
111.36 Ann says a hard days night mao
116.36 end
