"""For each kind of evidence at the pile, the probability that no card changed hands.

They are judgements, set so that only clear evidence can lead to a penalty. None is calibrated.
"""

WHOLE_NEW_CARD = 0.01
LONE_NEW_INDEX = 0.04
BESIDE_THE_PILE = 0.1  # it may be in somebody's hand
WITH_OTHER_CARDS = 0.1  # one of them may only have been uncovered
UNREAD_CARD = 0.3

# A card that is in the pile already is a twin from a second deck, or has been moved.
TWIN_ON_AN_UNMOVED_PILE, TWIN_ON_A_MOVED_PILE = 0.03, 0.3
OLD_TOP_INDEX_SHOWS, OLD_TOP_BODY_SHOWS = 0.04, 0.2
OLD_TOP_HAS_GONE, TOP_HALF_SEEN = 0.9, 0.98

PILE_AS_IT_WAS_BEFORE, CARD_BENEATH_IS_BARE = 0.02, 0.1  # two signs of a take-back
UNREAD_IN_AN_EMPTY_ZONE = 0.7
HIDDEN_AND_UNCHANGED = 0.98
CERTAIN = 1.0
