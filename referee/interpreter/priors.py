"""Every number that the interpreter believes, with its reason.

Those marked "fitted" were set on simulated games 400 and up, and on the reference rooms. The rest
are judgements about people, since no real table has been measured. Times are in seconds.
"""

from dataclasses import dataclass

# ---- Thresholds
CERTAIN = 0.99  # a penalty, a win or an elimination is announced
SUSPECTED = 0.3  # a foul goes in the transcript. A belief that falls below this is given up
LIKELY = 0.9  # a move in the record is corrected. Below it, the referee is guessing
UNEARNED = 0.98  # the most that is claimed for a kind of call that is not on
AT_ONCE = 1.5  # the time after a foul within which a call is prompt
A_MOVE = 0.5  # a sighting whose `no_move` is below this counts towards the table's pace
MAYBE_A_MOVE = 0.7  # a reach whose `no_move` is below this may follow unseen moves

# ---- What people do, relative to a legal play on turn, which is 1
DRAWS = 0.3  # about one turn in four has no card to play
PLAYS_WHAT_WAS_DRAWN = 0.3  # where that is allowed, the drawn card mostly does not fit
FOULS = {  # each is a few moves in a hundred
    "wrong-card": 0.03,  # for each card, and there are twice as many wrong cards as right ones
    "out-of-turn": 0.06,  # shared among the other players
    "wrong-action": 0.01,  # such as a second draw
}
OTHER_FOUL, SLOW_PLAY = 0.05, 0.03  # such rules apply seldom, so they are more often forgotten
MOVES_TWICE = 0.05  # plays the card that was just drawn, though that ended the turn
SECOND_FAULT = 0.4  # a card that is wrong in one way is often wrong in another
FORGETS = 0.12  # a missed duty is the likeliest foul, since only some cards bring one
ANY_CARD = 0.3  # for each card, when all 52 would be legal and not just 16
DUPLICATE_CARD = 0.002  # with one deck, a card that is known to be in the pile or another hand
SEVERAL_DECKS = 0.25  # where nobody has said, and the rules call for one
HANDFUL = 0.3  # takes all the cards that are due in one reach
LATER_HANDFUL = 0.01  # takes the rest in one reach, having begun one at a time
REACHES_TWICE = 0.005  # fumbles a card, and reaches for it again
CALLS_A_SUIT = 0.2  # for each suit, on a wild card
TAKES_AN_OFFER = 0.6  # says an optional phrase that makes the next player draw
PAUSES, RESUMES = 0.003, 0.3  # in any one utterance
PASSES_IN_SILENCE = 0.25  # where the rules have a word for passing
PASS_FOLLOWS_A_MOVE = 1.5  # a "pass" that comes later than this suggests an unseen draw
SAID_WITH_THE_CARD = 0.8  # words that end earlier than this before a card were for another move
NOT_THEIR_PASS = 0.01  # one microphone cannot tell who said "pass"

# ---- What they do after a foul. They mostly obey a call (True), and half the time notice unaided
TAKES_BACK = {True: 0.9, False: 0.5}
NOTICED_AT_ONCE, FLINCH_TAKES = 0.01, 1.5  # a foul goes back so soon, as any flinch does
LETS_IT_STAND = {True: 0.1, False: 0.5}
GOES_ON_IN_ORDER = 0.3  # after a card out of turn that stands, as if it had been on turn
TAKES_A_CARD = {True: 0.8, False: 0.2}  # the players give a penalty that the referee has not
DRAWS_BEFORE_TAKING_BACK, TAKEN_BACK_WITHIN = 0.3, 2.5  # most take the card back first, and so soon
PLAYS_ON = 0.2  # while a card is still owed, or a player's call has yet to bring one
NEVER_COLLECTS = 0.05  # the call was not heard, or not accepted
DISPUTES = 0.3  # gives no thanks, and leaves the penalty card untaken
TAKES_BACK_UNASKED = 0.003  # a legal card. By custom, a card that is laid is played
LOOKS_BENEATH, LOOK_TAKES = 0.002, 5.0  # lifts the top card, and puts it back within this time
RETURNED_BY_ANOTHER = 0.1  # a card that was not called, against its own player's taking it back
TAKES_BACK_UNJUDGED = 0.08  # a card laid while the top or the turn was unknown, so maybe a foul
HANDS_IT_OVER = 0.05  # somebody else fetches the penalty card, and is taken for its player
HANDS_OVER_A_DRAW = 0.02  # how often a turn's card is handed over, against a penalty card
OVERRULED, OBJECTS = 0.03, 0.8  # the table rejects a penalty that was right, and one that was not
# Players call about half the fouls that they see, and now and then one that never was. The odds
# that follow would be over 100. They are set far lower, since some tables bluff and guess.
CALLED_RIGHTLY = 20.0  # a call of a foul that happened, against one of a foul that did not
CALLED_VAGUELY = 4.0  # the same of a call such as "penalty", which may be for anything
CALLED_AFTER = 0.8  # the least time from a card to a call of its missing phrase
CARD_FOLLOWS_A_CALL = 0.8  # shared among those whom it may be about
CARD_SETTLES_IN = 5.0  # the longest wait for play to show whose card that was
BREATH = 1.5  # the longest gap within one speech
# A stray card is a penalty from the players, for a foul that the referee knows nothing of.
STRAY_WITH_CAUSE = 0.2  # after thanks, or in a dispute
STRAY_IF_HANDED_OVER = 0.1
STRAY_AFTER_AN_UNREAD_CARD = 0.1  # of the player's own. About one play in ten is a foul
STRAY_AFTER_A_LONG_WAIT, LONG_WAIT = 0.1, 6.0  # for slow play, by the table's own clock
STRAY_AFTER_A_HIDDEN_PILE = 0.03  # a wrong card may have come and gone under the hand
STRAY_IN_TALK, STRAY_IN_SILENCE = 0.01, 4e-4  # players mostly say what a card is for
FOUL_STAYS_OPEN = 12.0  # the time after which nobody would act on a foul
BUSY_FOR = 3.0  # the time that nobody moves after tidying the pile or speaking to the referee
WORDS_LAST = 6.0  # the time for which talk may explain what the hands do

# ---- The end of a round
TOUCHES_CARDS_AFTER_A_WIN = 0.1  # a movement that looks like a play or a draw
PLAY_GOES_ON = 0.003  # a win that looked sure was none
CARDS_A_WINNER_WITHIN = 4.0  # of a foul that the referee has not called, if the table means to
CLEARS_THE_PILE = 0.05  # in the middle of a round, to reshuffle
STILL_THINKING = 0.45  # the round goes on, for each idle second beyond the usual gap
THINKS_FOR = 5  # how many such seconds are counted
GUESSED_COUNT = 0.3  # a doubtful hand is down to one card or none, and its count says so too
OTHER_COUNT = 0.04  # the same, though its count is one out. It is less in proportion for more
MISCOUNTED = 1e-4  # a reach to the stock took a card too many. The track record adds to it
MISCOUNTED_IN_DOUBT = 0.005  # for each hand, whenever a move is out of the ordinary
HANDED_TO_ANOTHER = 0.02  # for each hand, when a card is handed over (fitted)
LOOKS_LIKE_A_WIN = 0.05  # the least doubt of a last card, where no phrase can bear a count out

# ---- Seats. Angles are standard deviations, in degrees
HAND_OFFSET = 16.0  # of a player's shoulder from their saved seat
ARM_SCATTER, PATH_SCATTER = 4.0, 9.0  # of one move's bearing, by its arm or its card (fitted)
FAN_OFFSET = 15.0, 20.0  # of a card's path from its arm, clockwise: the mean, and the spread
PATH_MISLEADS = 0.06  # another card was followed, or a false one (fitted)
ANOTHER_ARM = 0.005  # the only arm that was seen is not the one that moved the card (fitted)
ANOTHER_ARM_IF_BRISK, ARM_LINGERS = 0.1, 1.3  # the same, so soon after another move (fitted)
PICKING_UP_TAKES = 1.0  # how much later an arm leaves, if a card was handed to it
SAME_GESTURE = 2.5  # the time within which two sightings of an arm are not independent
FIRST_SCATTER = 9.0  # of a seat that has been seen only once (fitted)
OUTLIER = 2.0  # standard deviations, beyond which a bearing counts for less and less
SEAT_DRIFT = 1.0  # of a player's position, each move
EVENNESS = 2  # how firmly unknown seats are expected to share out the gap between known ones
THREE_SEATS_SPAN = 25.0  # at the least. Two arms may reach from one place, if one is a left arm
CROWDED = 0.1  # the fit of three seats that are closer, at each move
NO_SEAT = 0.02  # the fit of a bearing that was misjudged altogether, where there is no game
UNEVEN = 0.05  # the least fit of an unknown seat that is anywhere in its gap
# The spread of an arm's brightness, redness and blueness: its own, and anybody's (fitted).
ARM_SHADES = (0.07, 0.45), (0.025, 0.15), (0.03, 0.18)
ARM_MISLEADS, MOST_ARM_ODDS = 0.05, 30.0  # a shadow or another arm spoils the colours
ARM_IS_KNOWN = 2  # sightings of it, before another arm can be told from it
ARMS_KEPT = 5  # sightings of each arm, since its colours differ with its pose
CHANGES_CHAIRS = 5e-6  # two given players have done so since their last move, in mid-round
OWN_ARM = 1e-3  # the doubt of a chair below which the colours of its arm are learned
SWAP_BETWEEN_ROUNDS = 0.15  # some two of the players do, and nobody says so
PLAINLY_UNLIKE = 3.0  # the factor between two likenesses from which an arm tells players apart
MOST_SWAP_ODDS = 100.0  # so that two more arms can overturn it
PROFILE_FITS = 0.7  # the chairs and the picture are as they were saved
SAME_CHAIRS = 0.75  # and if so, the same people are in the same chairs
PICTURE_FITS_STILL = 0.2  # once the pile has been found somewhere else
DEALER_FLIPS, FIRST_BEGINS = 0.85, 0.98  # the players who were named do so
EVEN = 0.5  # the names are right, where only the turn suggests them or an answer is against them
TOLD_RIGHTLY = 0.9995  # the table says whose move it was
NEARLY_AS_LIKELY = 0.05  # of the best fit, above which the move may have been that player's too
PLAINLY_PLACED = 0.5  # the share of all fits, above which a sighting points to its player


# ---- How good the senses are at this table (see track_record.py)
@dataclass(frozen=True)
class Condition:
    share: float  # of tables, before anything is known
    unsure: float  # how often the sense says that it is unsure
    errors: float  # how often it is sure and wrong, beyond its rate in the best conditions


CONDITIONS = (
    Condition(0.9, 0.1, 0),  # as good as on the tables that it was fitted on
    Condition(0.07, 0.4, 0.002),
    Condition(0.029, 0.75, 0.05),  # too dark, too far, too loud
    Condition(0.001, 0.2, 0.2),  # sure and wrong, from something that nobody foresaw
)
CONDITIONS_CHANGE = 0.02  # at each observation
FOUL_RATE = 0.08  # of the chances to make one kind of foul
ERRS_AT_BEST = 0.005  # how often a good sense is corrected
# A call rests on fouls being a hundred times likelier than errors. A draw that is missed also
# needs time in which to have been made, and words that are wrong must sound like a foul.
MOST_ERRORS = {"cards": 0.0007, "seats": 0.001, "draws": 0.03, "words": 0.002}

# ---- How well the game is being followed (see following.py)
LATEST_MOVE = 0.1  # its weight in the moving average of doubts
# From this average on, cards, turns and phrases are only suspected. Fitted: with no limit,
# 94 filmed evenings had 19 such calls that were wrongful, and 13 of them came above it.
MOST_TROUBLE = 0.18
LOST_TRACK = 0.55  # from which the referee says so. No reference game reaches it

# ---- What the camera gets wrong
CARD_POWER = 2.0  # it overstates the chance of a card that it did not name (fitted)
RUNNER_UP = 5.0  # but its second choice of card is right this much more often than it says (fitted)
# The least chance of each error, however sure it is (fitted). The track record adds to these.
MISREAD, WRONG_SEAT = 2e-4, 2e-5
# If a deck's readings are often doubtful, its sure readings are less safe too (fitted).
HARD_TO_READ = 0.4  # the share of the average doubt that is added to MISREAD
MOST_DOUBT = 0.005  # the most that one reading adds to that average
UNSEEN_DRAW = 0.003  # the least share of draws that leave no trace (fitted)
UNSEEN_DRAW_AGAIN, MISSED_DRAW_FADES = 0.15, 0.6  # more after one has; what each seen draw leaves
NOT_HANDED_OVER = 0.1  # the next player's arm came past a card that was simply drawn (fitted)
UNSEEN_AT_A_GUESSED_STOCK = 0.3  # the watched card back may be somebody's hand
UNSEEN_PLAY = 0.001  # a card lands unnoticed, beside a top card that still shows (fitted)
LONG_GAP_IN_PLAIN_VIEW = 2.0  # the most that a long wait multiplies that by, since people think
UNSEEN_PLAY_A_SECOND = 0.01  # for each second in which the pile is hidden
HIDDEN_BY_ANY_PLAY = 0.7  # the time that is not counted, since every play hides the pile
# The least weight of either card alone, if two seem to come together. One filmed play in 3,000
# surely seems so, and a real pair is taken to be three times as common.
ONE_SEEMS_TWO = 0.005
READ_TWICE, SETTLES_WITHIN = 0.5, 0.6  # a card is read on its way down, and again where it lies
NEXT_SEAT = 0.7  # after an unread card, the next seat is the one to move
NEXT_SEAT_AGAIN = 0.9  # the same, once somebody has drawn since
UNSEEN_TAKE_BACK = 0.02  # the next card may come before the pile has shown again
LAYING_TAKES = 0.6  # the usual time from a card's first showing to its being let go (fitted)
LONG_HOLD = 3.5  # a card that is held for longer cannot be dated
USUAL_PACE = 2.5  # the gap from move to move, until the table's own is known
# A long gap is evidence of an unseen move. The odds rise along an S-curve.
TWO_MOVES_TAKE = 1.8  # its midpoint, as a multiple of the usual gap
LONG_GAP = 8.0  # its ceiling
SHARPNESS = 10  # its steepness, as a power of the gap
WAITS_FOR_WORDS = 0.6  # the share of a phrase or an announcement for which nobody moves
LOST = 2e-4  # at any move, the game is not as believed for a reason that is not listed here
TURN_LOST = 0.005  # the same of the turn, after an odd move or the same player's card
LOST_AFTER_A_SURPRISE = 0.1  # a correction, or a pile that has changed by itself
LOST_IF_TYPED_UNSURE = 0.02  # enough for a typed play's fault to be only a suspicion
LOST_AFTER_A_GAP = 0.9  # play seldom waits for the camera
STILL_OWED = 0.8  # a card, after a gap or a surprise. High, so that a debt stays on the board
# When the turn clock runs out, the odds that there was good reason.
TABLE_BUSY = 3.0  # the pile was being tidied, or a ruling disputed
TURN_IN_DOUBT = 30.0  # the turn was unknown, or a sense was lost
LOOKS_AGAIN_AFTER = 0.4  # the time until slow play is weighed again, if a move may have gone unseen

# ---- What the microphone gets wrong. Odds are of a hearing if the phrase was said, against if not
WORD_HEARD = 20.0  # for each word of the phrase that was recognised
CLEAR_PHRASE_BONUS = 5000.0  # a further factor, for a clear utterance of nothing but game phrases
MOST_PHRASE_ODDS = 100.0  # the cap when a phrase is evidence that it was due: people err there too
# The phrase check was trained to tell a phrase from similar ones. In play, a forgotten phrase is
# seldom replaced by a similar one, so the check's low odds are raised to a power (fitted).
POWER_IF_PLAIN, POWER_IN_TALK = 2.0, 1.5
MASKED_BY_A_REMARK = 0.1  # a remark made over a phrase leaves no trace of it (fitted)
USUALLY_SAID = -0.2, 1.2  # when a phrase usually begins, relative to its card
SAID_AT_ANOTHER_TIME = 0.005  # the chance that it begins in any other second
KNOCK_UNDER_WORDS = 0.0005  # for each second of talk. Few knocks fall there, and few are lost
SOUND_MISSED = 3e-4  # a phrase or a knock is not heard at all (fitted)
# Where faint voices are heard, others may be missed. A voice is faint if it is below both limits.
FAINT_MARGIN = 9.0  # dB above the room
FAINT_VOICE_SCORE = 0.95  # the speech detector's probability
FAINT_AND_MISSED = 0.3  # added to SOUND_MISSED if all the recent voices were faint
SOFT_SPOKEN = 0.02  # a player who has not yet been heard over the music is too soft to be
CHOICE_MISHEARD = 0.05  # the least odds of each other rank or name. Many sound alike
WORDS_BEGIN_WITHIN = 0.5  # the time from a hearing's start to its first word
PHRASE_FOLLOWS_A_CARD = 4.0  # the longest time from a card to a phrase that was meant for it

# ---- Forbidden speech (see offences.py)
FORBIDDEN = 0.997, 0.35, 0.02  # its probability when proven, credible and doubtful
# Proof takes all of these (fitted).
NEARLY_ALL_READINGS = 0.95  # the share of the readings' weight that breaks the ban
SURE_VOICE_SCORE = 0.985  # the speech detector's probability
WORD_PHONEMES, SENTENCE_PHONEMES = 5, 7  # the least length of a clear word, and of a sentence
FORBIDDEN_WORD_ODDS = 20.0  # from the phrase check, for a ban on particular words
LIKE_A_CALL = 0.15  # the probability of a player's call must be below this
# Below this margin, in dB, the readings' scores are too far apart, and are divided (fitted).
VERY_CLEAR_MARGIN, SPREAD_IN_NOISE = 28.0, 1.5
