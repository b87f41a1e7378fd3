format: 2
rules: catalina
players: Ann, Ben, Cy
dealer: Cy
first: Ann
direction: clockwise
hand: 3
leeway: Ann=0.3, Ben=0.3, Cy=0.3

0 suspend rulings
1.433 flip 9H
3.9 Ann plays 6H
6.433 Ben plays 6S
6.5 ? says six of spades
9.9 Cy plays KD
9.9 charge Cy wrong-card 1 under match refused since 9.9 probability 0.9953 or I misread a card: wrong card
12.733 take-back
14.52 ? says thank you
16.683 Cy collects
18.9 Cy plays 6C
21.433 Ann plays 10C
24.733 charge Ann missing-phrase 1 under last-card since 19.133 probability 0.9958 or Ann said it and I did not hear: failure to say last card
28.52 ? says thank you
30.15 Ann collects
31.9 Ann plays 3C
31.9 charge Ann out-of-turn 1 under turn-order refused since 31.9 probability 0.993 or Ben played unseen: playing out of turn
34.733 take-back
36.52 ? says thank you
38.15 Ann collects
40.433 Ben plays 5C
40.5 ? says last card
43.617 Cy draws
44.52 ? says pass
46.09 ? knocks
46.433 Ann plays 5D
48.9 Ben plays QD
49 ? says mao
49 Ben wins
52.933 end
