format: 3
rules: baltimore
with: name-spades, bad-call
players: Ann, Ben, Cy, Dee
first: Ann
hand: 5

0 suspend uncalled
0 flip 5H
2 Ann plays 9C
4 Ben plays 9S
6 Cy says failure to say nine of spades
8 Ben draws
9 adopt nines {"when": "card.value == 9", "say": "banana"}
10 Cy plays 9D
11 Dee says wrong card
12 Cy draws
14 verdict bad on 11
15 Dee draws
16 Dee plays 2D
17 penalise Ann for being smug
19 end
