format: 1
rules: catalina
players: Ann, Ben, Cy
dealer: Cy
first: Ann
hand: 3

1.5 flip 9H
4 Ann plays 6H
6.5 Ben plays 6S
6.8 Ben says six of spades
10 Cy plays KD              # a wrong card
12.5 take-back
14.5 Cy says thank you
16.5 Cy draws
19 Cy plays 6C
21.5 Ann plays 10C          # she forgets to say last card
28.5 Ann says thank you
30 Ann draws
32 Ann plays 3C             # it is Ben's turn
34.5 take-back
36.5 Ann says thank you
38 Ann draws
40.5 Ben plays 5C
40.8 Ben says last card
43.5 Cy draws
44.5 Cy says pass
46.5 Ann plays 5D
49 Ben plays QD
49.3 Ben says mao
53 end
# expect Cy wrong-card 1
# expect Ann missing-phrase 1
# expect Ann out-of-turn 1
# expect win Ben
