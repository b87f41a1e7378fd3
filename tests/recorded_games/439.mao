format: 2
rules: nursery
players: Ann, Ben, Cy, Dee, Eve, Finn
first: Ann
direction: clockwise
hand: 5

1.5 flip 2C
4.91 Ann plays KC
5.26 Ann says old king cole was a merry old soul
8.84 Ben plays 4C
12.41 Cy plays AC
12.76 Cy says have a nice day
15.19 Dee plays AS
15.54 Dee says have a nice day
17.7 Eve plays 10S
21.08 Finn draws
22.08 Finn says pass
25.42 Ann plays 4S
28.53 Ben draws
30.53 Ben plays 8S
32.81 Cy draws
34.81 Cy plays 8H
38.18 Dee draws
39.18 Dee says pass
41.56 Eve plays KD
43.56 take-back
45.06 Eve draws
46.92 Eve plays 8D
49.65 Finn plays 8H
51.55 Ann plays 9H
53.82 Ben plays 5H
56.42 Cy plays QH
56.77 Cy says the queen of hearts she baked some tarts
60.35 Dee draws
62.35 Dee plays 10H
65.9 Eve draws
67.9 Eve plays 2H
69.73 Finn plays 3H
71.92 Ann draws
73.92 Ann plays 7H
77.1 Ben draws
79.1 Ben plays JH
79.45 Ben says jack be nimble jack be quick jack jump over the candlestick
84.11 Cy plays KH
84.46 Cy says old king cole was a merry old soul
88.04 Dee plays KD
88.39 Dee says old king cole was a merry old soul
91.97 Eve plays KD
92.32 Eve says old king cole was a merry old soul
95.9 Finn plays JD
96.25 Finn says jack be nimble jack be quick jack jump over the candlestick
100.91 Eve says that was close
106.57 Ann plays 6D
106.92 Ann says last card
109.49 Ben plays 10D
111.28 Cy plays 4D
111.63 Cy says last card
115.01 Dee plays 3D
118.18 Eve plays 9D
121.28 Finn draws
123.28 Finn plays 9C
126.68 Ann plays KC
127.03 Ann says old king cole was a merry old soul mao
132.03 end
