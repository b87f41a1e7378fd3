"""The words with which players call a foul, in any tradition. `spoken_calls.py` looks for them."""

from enum import Enum, auto
from typing import NamedTuple


class Needs(Enum):
    """What it takes for an opening to be a call, and not table talk that has the same words."""

    NOTHING = auto()
    LEAD = auto()  # it begins the utterance, or follows a name or "you"
    TOPIC = auto()  # that, and what follows is short or about the game
    PHRASE = auto()  # that, and what follows is a phrase that the rules ask for or forbid
    QUOTE = auto()  # a phrase that the rules ask for comes next, wherever it stands
    NAME = auto()  # it stands alone, but for a name or "you"
    ALONE = auto()  # nothing else of substance is said
    PENALTY = auto()  # it only gives the reason, as in "penalty for stalling"


class Opening(NamedTuple):
    needs: Needs
    offences: str  # those that it may mean, parted by spaces. Empty: any
    wording: str  # NAME stands for any player's


UNSAID, UNDONE, SAID = "missing-phrase", "missing-action", "name-of-game wrong-phrase swearing"
UNJUDGED = "called"  # the table's own reason
_FAILS = "failure/failed/failing/fails"
_FORGETS = "forgot/forgotten/forgetting/forget/forgets/neglected/neglecting/omitted/omitting"
_SAY = "say/name/call/announce/declare/thank/hail/state/wish/salute/praise/greet/sing/mention"
_SAYING = "saying/naming/calling/announcing/declaring/thanking/hailing/wishing/saluting"
_SAID = "said/named/called/announced/declared/thanked/hailed/wished/saluted"
_DO = "knock/slap/draw/pick/tap"
_DID_NOT = ("didnt", "did not", "dont", "doesnt", "never")
_HAS_TO = ("supposed/meant/have/has/had/need/needs/needed/got/going to", "must/gotta")


def _each(starts: tuple[str, ...], ending: str) -> str:
    return " | ".join(f"{start} {ending}" for start in starts)


OPENINGS = (
    Opening(Needs.NOTHING, UNSAID, f"failure to {_SAY}"),
    Opening(Needs.NOTHING, UNDONE, f"failure to {_DO}"),
    Opening(Needs.LEAD, UNSAID, f"{_FAILS}/{_FORGETS} to {_SAY} | failure of {_SAYING}"),
    Opening(Needs.LEAD, UNDONE, f"{_FAILS}/{_FORGETS} to {_DO}"),
    Opening(Needs.LEAD, "wrong-card", "failure to follow/match"),
    Opening(Needs.LEAD, "too-slow", "failure to play/move | failure to take your turn"),
    Opening(Needs.LEAD, f"{UNSAID} {UNDONE} {UNJUDGED}", "failure to"),
    Opening(Needs.TOPIC, UNSAID, _each(_DID_NOT, f"[even/hear] [you] [you] {_SAY}")),
    Opening(Needs.TOPIC, UNSAID, _each(_HAS_TO, _SAY)),
    Opening(Needs.TOPIC, UNSAID, f"never/havent/hasnt/shouldve {_SAID} | should have {_SAID}"),
    Opening(Needs.TOPIC, UNSAID, f"not/without {_SAYING}/{_SAID}"),
    Opening(Needs.ALONE, UNSAID, _each(("wasnt", "was not/never", "never got"), _SAID)),
    Opening(Needs.LEAD, UNDONE, _each((*_DID_NOT, "no"), "knock/slap")),
    Opening(Needs.LEAD, UNDONE, "not/without/never knocking/slapping/drawing/knocked/slapped"),
    Opening(
        Needs.PHRASE,
        f"{UNSAID} {UNDONE}",
        f"{_FORGETS}/missed/missing/skipped/owe/wheres | where is/was | what happened to"
        " | didnt/never tell/give | [i] didnt/never hear/heard | [i] did not hear | [i] heard no"
        " | did you say | left out",
    ),
    Opening(
        Needs.QUOTE, UNSAID, "[penalty] no | [should] say | nobody heard/said | think you said"
    ),
    Opening(Needs.PHRASE, SAID, "you [just] said | cant/cannot/dont say | no saying"),
    Opening(Needs.PENALTY, SAID, "for saying"),
    Opening(
        Needs.LEAD,
        "wrong-card",
        "wrong/incorrect/illegal/invalid card/cards/suit/rank | improper card/suit",
    ),
    Opening(
        Needs.LEAD,
        f"wrong-card out-of-turn {UNDONE}",
        "illegal/invalid/incorrect play/move | cant/cannot play/put/lay that/it | misplay/misplayed"
        " | you cant/cannot play/put/lay a/an",
    ),
    Opening(Needs.LEAD, f"wrong-card {UNJUDGED}", "too many cards"),  # laid, or in a hand
    Opening(
        Needs.ALONE,
        "wrong-card",
        "bad card/play | wrong colour/color/number/play | no match | mismatch"
        " | doesnt/dont match/go/fit/follow | does not match/go/fit/follow | not a match"
        " | not following suit | not allowed/legal",
    ),
    Opening(Needs.NOTHING, "out-of-turn", "playing/drawing out of turn | turn not yours"),
    Opening(
        Needs.LEAD,
        "out-of-turn",
        "[play/played/went/drew] out of turn | not/isnt/wasnt your/his/her turn/go"
        " | wrong turn/player/direction | playing/played out of order",
    ),
    Opening(Needs.ALONE, "out-of-turn", "out of order | wait your turn | you were/got skipped"),
    Opening(
        Needs.LEAD,
        "too-slow",
        "taking/took [far/way] too long | delay/delaying [of] [the] game | slow/late play"
        " | holding up the game",
    ),
    Opening(
        Needs.ALONE,
        "too-slow",
        "too slow | stalling/hesitation/hesitating/dawdling/slowness | times up | time is up"
        " | time wasting | wasting time | out of time",
    ),
    Opening(Needs.LEAD, "question", "asking/asked [a/another] question/questions"),
    Opening(Needs.ALONE, "question", "[no] question/questions"),
    Opening(
        Needs.ALONE,
        "swearing",
        "[no] swearing/cursing/cussing/profanity | [bad/foul] language"
        " | watch/mind your language/mouth | swear word | you swore",
    ),
    Opening(
        Needs.LEAD,
        "name-of-game",
        "saying/said/speaking/using/mentioning the name of the/this game | naming/named the game"
        " | [improper] use of the name",
    ),
    Opening(Needs.NOTHING, "name-of-game", "name [of] [the/our] [leader/chairman/game] in vain"),
    Opening(
        Needs.ALONE,
        "talking question",
        "[no/unnecessary/excessive] talking/speaking/chatting/speech | you spoke/talked",
    ),
    Opening(Needs.NOTHING, "", "improper procedure/play | improper card play"),
    Opening(Needs.LEAD, "", "improper | penalty NAME | card/cards to NAME"),
    Opening(
        Needs.LEAD,
        "",
        "penalty/penalties for/on/to | penalty card/cards for/to | [extra] card/cards for"
        " | take/have/draw one/two/this/these for | pick [one/two] up for | penalised/penalized"
        " | take/draw a/another penalty | take a/another card | pick up a card | gets one for"
        " | [im] penalising/penalizing NAME",
    ),
    Opening(Needs.ALONE, "", "penalty/foul/violation/infraction | thats/heres a penalty card"),
    Opening(
        Needs.NAME,
        "",
        "penalty card/cards | take/draw one/two | have/draw a card | pick [one] up | thats a card"
        " | card please",
    ),
    Opening(Needs.NAME, f"{UNSAID} {UNDONE}", f"{_FORGETS}/missed/missing something/anything"),
    Opening(
        Needs.ALONE,
        UNJUDGED,
        "lying/cheating/stealing | explaining [the rules] | touching [the] cards",
    ),
)

# The commonest openings, which the recogniser listens for. All would crowd out the game's phrases.
LISTENED_FOR = (
    "failure to say/name/knock/draw | you forgot to say | you didnt say | you never said"
    " | not saying | penalty for | thats a penalty | take a card | improper procedure"
    " | wrong card/suit | illegal play | playing out of turn | not your turn"
    " | delay of game | asking a question | talking | swearing | bad call"
)
# An opening that ends in one of these takes all the rest as its reason.
OPEN_ENDED = frozenset(f"for/to/on/{_SAY}/{_SAYING}/{_SAID}".split("/"))
# With neither these nor a reason, "Ben, take two" may only tell him what his turn is.
PENALTY_WORDS = frozenset(
    "penalty penalties penalised penalized foul violation infraction improper".split()
)
# A pause is not asked for by words that follow one of these, as in "talking in a point of order".
WITHIN_A_REASON = OPEN_ENDED | set("a an the my your of in during".split())
# These end a call whose reason came first, as in "no last card, so that's a penalty".
CLOSINGS = (
    "penalty [card] | take/draw a/one/another card | take one | pick one/it up | one more card"
    " | so thats another"
)
CHALLENGE = "bad/wrong/false call | i challenge [that] [call]"
# A phrase with only these around it is the speaker's own. "Oh" is left out: it sounds like "no".
FILLERS = "okay/ok/alright/right/well/so/and/then/um/uh/er"
YOU = "you/youre/youve/your"
OF_ONESELF = frozenset("i we im ive me they".split())
# What may come before an opening, or after one that must stand alone.
LEAD_INS = (
    f"{YOU}/he/she/hes/shes/somebody/someone/that/thats/this/it/its/there/heres/a/an/the"
    "/one/two/three/four/five/another/just/also/still/again/too/now/then/so/and/but/no/nope"
    "/yes/yep"
    "/oh/ah/aha/ha/um/uh/er/hey/oi/oops/whoa/wait/sorry/right/okay/ok/well/look/stop/please"
    "/mate/dude/buddy/pal/gotcha/actually/clearly/definitely/totally/completely/here/back/for"
    "/take/have/has/get/gets/got/played/playing/laid/is/are/were/did/why/arent/card/cards"
    " | that was | hang/hold/come on | excuse me | my friend | nice try | i think/believe"
    " | im afraid | im calling | i am calling | i call"
    " | im giving | i give | i saw/heard that | thatll be | that will be | caught you"
    " | put down | pick up | thank you | during [the] game/play"
)
GAME_WORDS = frozenset(
    "card cards suit spade spades heart hearts club clubs diamond diamonds ace jack queen king "
    "phrase words thanks beatle beatles song chairman mao knock slap".split()
)
