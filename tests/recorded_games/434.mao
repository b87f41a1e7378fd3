format: 2
rules: evansville
players: Ann, Ben, Cy
first: Ann
direction: clockwise
hand: 5

1.5 flip 6H
4.03 Ann plays KH
5.74 Ben plays JC
6.09 Ben says spades
7.98 Cy plays 4S
8.33 Cy says four of spades
10.56 Ann plays 7S
10.91 Ann says seven of spades
14.04 Ben plays 7H
17.18 Cy draws
18.68 Cy draws
20.18 Cy draws
21.68 Cy draws
25.04 Ann draws
27.12 Ann plays AH
30.35 Cy plays AC
33.93 Ann plays 8C
35.9 Cy plays 9C
38.62 Ann plays 5C
38.97 Ann says one card left
42.36 Ben plays 2C
44.99 Ben draws
48.16 Ben draws
50.93 Ben draws
53.75 Ben plays 2D
55.66 Ben draws
58.01 Ben draws
60.85 Ben draws
63.25 Ben draws
65.99 Ben draws
68.91 Ben plays 7D
72.17 Cy draws
73.67 Cy draws
77.24 Ann plays QD
77.59 Ann says mao
82.59 end
