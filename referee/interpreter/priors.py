"""Every number that the interpreter believes, with its reason.

Those marked "fitted" were set on simulated games 400 and up, and on the reference rooms. The rest
are judgements about people, since no real table has been measured.
"""

# ---- Thresholds
CERTAIN = 0.99  # a penalty, a win or an elimination is announced
SUSPECTED = 0.3  # a foul goes in the transcript. A belief that falls below this is given up
LIKELY = 0.9  # a move in the record is corrected. Below it, the referee is guessing
AT_ONCE = 1.5  # seconds after a foul, within which a call is prompt
A_MOVE, MAYBE_A_MOVE = 0.5, 0.7  # a sighting's no_move, for it to set the pace, and to be a turn

# ---- What people do, against a legal play on turn, which is 1
DRAWS = 0.3  # about one turn in four has no card to play
PLAYS_WHAT_WAS_DRAWN = 0.3  # where that is allowed, it mostly does not fit
FOULS = {  # each is a few moves in a hundred
    "wrong-card": 0.03,  # for each card, and there are twice as many wrong cards as right ones
    "out-of-turn": 0.06,  # shared among the other players
    "wrong-action": 0.01,  # such as a second draw
}
OTHER_FOUL, STALLS = 0.05, 0.03  # a little more, since such rules apply only now and then
SECOND_FAULT = 0.4  # a card that is wrong in one way is often wrong in another
FORGETS = 0.12  # a duty, which comes only with some cards and is the likeliest foul of all
ANY_CARD = 0.3  # for each card, when all 52 would do and not just 16
TWIN = 0.002  # a card that one deck has in the pile already, or in another player's hand
HANDFUL, LATER_HANDFUL = 0.3, 0.01  # all that is due in one reach; the rest, after taking singly
REACHES_TWICE = 0.005  # for one card, having fumbled it
CALLS_A_SUIT, TAKES_AN_OFFER = 0.2, 0.6  # each suit on a wild card; naming a Beatle
PAUSES, RESUMES = 0.003, 0.3  # in any one utterance
PASSES_IN_SILENCE = 0.25  # where the rules have a word for it
PASS_FOLLOWS_A_MOVE = 1.5  # seconds at most, unless a draw came between
SAID_WITH_THE_CARD = 0.8  # seconds before it lands. Earlier words were for an earlier move
NOT_THEIR_PASS = 0.01  # one microphone cannot tell who said it

# ---- What they do after a foul. They mostly obey a call (True), and half the time notice unaided
TAKES_BACK = {True: 0.9, False: 0.5}
DRAWS_BEFORE_TAKING_BACK = 0.3  # most take the card back first
LETS_IT_STAND = {True: 0.1, False: 0.5}
TAKES_A_CARD = {True: 0.8, False: 0.2}  # the referee has not charged it, but the players do
PLAYS_ON = 0.2  # while a card is still owed
NEVER_COLLECTS = 0.05  # the call was not heard, or not accepted
DISPUTES = 0.3  # gives no thanks, while the card is still untaken
TAKES_BACK_UNASKED = 0.003  # a good card, since one that is laid is played
TAKES_BACK_UNJUDGED = 0.08  # a card laid while the top or the turn was unknown, and so maybe a foul
HANDS_IT_OVER = 0.05  # somebody else fetches the card, or returns one
OVERRULED = 0.1  # the table withdraws a penalty that was right
# A stray card is a penalty from the players, for a foul that the referee knows nothing of.
STRAY_WITH_CAUSE = 0.2  # after thanks, a dispute, or the player's own unread card
STRAY_AFTER_A_HIDDEN_PILE = 0.03  # a wrong card may have come and gone under the hand
STRAY_IN_TALK, STRAY_IN_SILENCE = 0.003, 2e-5  # players say what a card is for
CARDING_TAKES = 12.0  # seconds from a foul until nobody would act on it
BUSY_FOR = 3.0  # seconds after tidying the pile, or speaking to the referee
WORDS_LAST = 6.0  # seconds for which talk may explain what the hands do

# ---- The end of a round
FIDDLES = 0.1  # with the cards, once it is won
PLAY_GOES_ON = 0.003  # a win that looked sure was none
CLEARS_THE_PILE = 0.05  # in the middle of a round, to reshuffle
STILL_THINKING, THINKS_FOR = 0.45, 5  # after each idle second beyond the usual, for so many
GUESSED_COUNT, OTHER_COUNT = 0.3, 0.04  # a hand in doubt is down to one card or none

# ---- What the camera gets wrong
# Its weights are too modest near 0, so each is raised to a power there (fitted).
NO_MOVE_POWER, SEAT_POWER, CARD_POWER = 2.5, 3.0, 2.0
RUNNER_UP = 5.0  # but the card that it names second is right more often than it says (fitted)
MISREAD, WRONG_SEAT = 2e-4, 2e-5  # however sure it is (fitted)
# A deck that is often hard to read is sometimes misread surely: this share of its usual doubt.
HARD_TO_READ, MOST_DOUBT = 0.4, 0.005  # (fitted)
ARM_IN_PASSING, SAME_MOMENT = 0.02, 0.5  # a reach within so many seconds of a landing is a draw
# The share of draws that leave no trace (fitted), and how many draws that belief is worth. Each
# hypothesis learns the share as it goes, since real hands may hide far more.
UNSEEN_DRAW, DRAWS_OF_EXPERIENCE = 0.003, 20
UNSEEN_AT_A_GUESSED_STOCK = 0.3  # what it watches may be somebody's hand
UNSEEN_PLAY = 0.001  # beside a top card that still shows (fitted)
LONG_GAP_IN_PLAIN_VIEW = 2.0  # the most that a long wait adds to that: it is somebody thinking
UNSEEN_PLAY_A_SECOND, HIDDEN_BY_ANY_PLAY = 0.01, 0.7  # of a hidden pile, beyond so many seconds
NEXT_SEAT, NEXT_SEAT_AGAIN = 0.7, 0.9  # follows a card that was not read, and a draw after it
UNSEEN_TAKE_BACK = 0.02  # the next card may come before the pile has shown again
USUAL_PACE = 2.5  # seconds from move to move, until the table's own is known
TWO_MOVES_TAKE, LONG_GAP = 1.8, 8.0  # times the usual gap; the odds that a far longer one held two
WAITS_FOR_WORDS = 0.6  # the share of a phrase or an announcement for which nobody moves
SHARPNESS = 10  # of the rise to those odds, as a power of the gap
LOST = 2e-4  # at any move, the game is not as believed for a reason that is not listed here
LOST_AFTER_A_SURPRISE = 0.1  # a correction, or a pile that has changed by itself
LOST_IF_TYPED_UNSURE = 0.02  # enough for a typed play's fault to be only a suspicion
LOST_AFTER_A_GAP = 0.9  # play seldom waits for the camera
# When the turn clock runs out, the odds that there was good reason: the pile was being tidied or a
# ruling disputed; the turn or a sense was in doubt.
BUSY, IN_THE_DARK = 3.0, 30.0
LOOKS_AGAIN_AFTER = 0.4  # seconds, if the player may have moved unseen

# ---- What the microphone gets wrong: the odds of hearing this if the phrase was said
HEARD = 20.0  # for each word of it
PLAINLY = 5000.0  # times that, in a clear utterance of nothing but game phrases
# The phrase check's odds are of a phrase against others like it, where most that are left out give
# way to nothing like them. So low odds are raised to a power (fitted).
POWER_IF_PLAIN, POWER_IN_TALK = 2.0, 1.5
DROWNED = 0.1  # a remark that is made over a phrase leaves no trace of it (fitted)
USUALLY_SAID, SAID_AT_ANOTHER_TIME = (-0.2, 1.2), 0.005  # seconds after its card; in any other one
KNOCK_UNDER_WORDS = 0.0005  # for each second of talk. Few fall there, and only a soft one is lost
MISSED_PLAINLY = 3e-4  # not heard at all (fitted)
# A voice with so little margin, of which the detector is unsure, has others like it that it missed.
FAINT, HARDLY_A_VOICE, FAINT_AND_MISSED = 9.0, 0.95, 0.3
SOFT_SPOKEN = 0.02  # a player who has yet to be heard is softer than the rest, and lost in music
WORDS_BEGIN_WITHIN = 0.5  # seconds of a hearing's start
MOST_FOR_A_DUTY = 100.0  # people do say a phrase that is not due
# The probability of forbidden speech: proven, credible and doubtful (see offences.py).
FORBIDDEN = 0.997, 0.35, 0.02
NEARLY_ALL_READINGS, SURELY_A_VOICE = 0.95, 0.985  # that proof takes (fitted)
VERY_CLEAR, SPREAD_IN_NOISE = 28.0, 1.5  # below that margin, scores are too sure by this (fitted)
A_WORD, A_SENTENCE, PLAINLY_FORBIDDEN = 5, 7, 20.0  # in sounds; the odds of one word (fitted)
PHRASE_FOLLOWS_A_CARD = 4.0  # seconds at most
