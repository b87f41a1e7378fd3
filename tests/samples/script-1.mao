format: 1
rules: catalina
with: hand-limit=12
without: thank-you
phrase: last-card one left
rule: nines = { when = "card.rank == 'nine'", say = "cloud nine" }
players: Ann, Ben, Cy
dealer: Cy
first: Ann
direction: clockwise
hand: 2
leeway: Ann=0.5

0 flip 5H
1 Ann plays 6H
2 Ann says one left
3 Ben plays 9H
4 waive Ben last-card
5 referee speaks until 6
8 Ben collects
9 Cy plays 2C
10 correct card 2H
11 doubt count Cy
12 penalise Cy
13 suspend too-slow
30 restore too-slow
31 set turn Ann
32 Ann plays 3H unsure
33 ? says mao
40 end
