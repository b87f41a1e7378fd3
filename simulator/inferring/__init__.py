"""A simulated newcomer who works the rules out from the practice screen, and from nothing else.

They bring what any card player would: that a rule may turn on a card's rank or suit, on the cards
beneath it or on how many are left in the hand, and that it may ask for words or change the turn.
`memory` notes what they see, `induction` and `turns` find rules that fit, and `player` moves.
"""
