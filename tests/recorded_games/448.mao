format: 2
rules: grandmaster
players: Ann, Ben, Cy
first: Ann
direction: clockwise
hand: 5

1.5 flip 5C
3.77 Ann draws
5.51 Ben draws
8.68 Cy plays JC
9.03 Cy says joke of the jester hearts
11.53 Ann plays 10H
11.88 Ann says hail mao zedong
14.58 Ben plays 10D
14.93 Ben says hail mao zedong
17.68 Cy draws
20.1 Ann plays 10D
20.45 Ann says hail mao zedong doubles
23.61 Ben plays 6D
26.73 Cy plays 6C
28.95 Ann plays 2C
30.88 Ann plays 2D
33.89 Ann plays QD
34.24 Ann says hail the chairwoman last card
36.74 Ben plays QH
37.09 Ben says hail the chairwoman
40.62 Cy plays 3H
42.35 Ann plays 3S
42.7 Ann says three of spades mao
47.7 end
