format: 2
rules: beatles
players: Ann, Ben, Cy, Dee
first: Ann
direction: clockwise
hand: 5

1.5 flip 5S
4.1 Ann plays KS
4.45 Ann says king of spades
7.08 Ben plays AS
7.43 Ben says snoopy flying the ace of spades
10.29 Dee draws
11.29 Dee says pass
13.73 Ann plays 3S
14.08 Ann says three of spades
15.91 Ben plays 6S
16.26 Ben says six of spades
18.18 Cy plays 2S
18.53 Cy says two of spades
21.54 Dee plays 2D
25.12 Ann plays 2C
27.14 Ben plays JS
27.49 Ben says clubs jack of spades
30.13 Cy plays KC
42.33 Dee says thank you
43.83 Dee draws
46.46 Dee plays 9C
49.57 Ann draws
50.57 Ann says pass
52.28 Ben plays 6C
52.63 Ben says last card
56.04 Cy plays 5C
58.59 Dee plays 7C
61.88 Ann draws
63.88 Ann plays 7D
65.08 Cy says how many cards do you have
68.38 Cy says thank you
69.88 Cy draws
72.82 Ben plays JC
73.17 Ben says hearts
77.52 Ben says thank you
79.02 Ben draws
82.09 Cy plays AH
82.44 Cy says a hard days night
85.73 Ann plays 6H
86.08 Ann says a hard days night
88.5 Ben plays JH
88.85 Ben says hearts a hard days night mao
93.85 end
