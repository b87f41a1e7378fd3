"""Tells a phrase from words that may describe one, or that may run on into the rest of a rule.

The tests are on the grammar of the words, and not on a list of cases. Words describe when they
pick out one of the game's changing things, as "the total", "new suit" and "whose turn it is" do.
"""

import re

from referee.rules.situation import RANK_NAMES

LONGEST_PLAIN_PHRASE = 8  # words
SHORT_WORD = 3  # letters


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


_RANK = _any_of(" ".join(RANK_NAMES))
_NUMBER = _any_of("one two three four five six seven eight nine ten")
_DETERMINER = _any_of(
    "the an? its your ur yer their there his her that this each every any some whose which what "
    "whatever another someones somebodys anyones everyones"
)
# Things that differ from play to play
_VARIABLE = _any_of(
    "suite?s? ranks? values? numbers? colou?rs? totals? sum count names? difference product "
    "direction score tally amount"
)
_SAYABLE = _any_of(
    f"{_VARIABLE} cards? players? persons? letters? words? initials? digits? opposite answer time "
    "date age phrase password alphabet thing rule"
)
_RELATIVE = _any_of(
    "new old next last previous prev same other opposite current running top bottom first second "
    "cards? players? dealers whole full own random different matching combined higher lower"
)
_AN_EXCLAMATION_AFTER_YOUR = _any_of(
    "majesty highness honou?r grace lordship ladyship excellency turn go move welcome out up fired"
)
_AN_EXCLAMATION_AFTER_WHAT = _any_of("an? now up there ho the.he(ck|ll) dares knows cares your")
_A_DIRECT_QUESTION = "(?:do|did|are|can|will|would|shall|have|am) (?:we|you|u|i)"
_ANYONE = _any_of("whoever someone somebody everyone everybody dealer left right next table")
_AN_EFFECT = _any_of("skips? skipped reverses? knocks? slaps? draws? picks?.up penalty wild")
_DESCRIBES = [
    rf"\b{_DETERMINER} (\w+ ){{0,2}}{_SAYABLE}\b",
    rf"\b{_RELATIVE} ({_VARIABLE}|players?|persons?)\b",
    r"\b(next|previous|top|bottom) cards?\b|\bnames?$",
    rf"^{_VARIABLE}$|\b{_VARIABLE} (of|on|in|so|you|u|that|it|plus|minus|times|and|then)\b",
    # They stand for other words.
    r"^(it|that|this|them|so|both|who|what|where|whos|(it|that|this|them) (out|again|back))$",
    r"^(it|that|this|them) (on|for|when|each|every|as|to|with|at|after|before|back)\b",
    r"^(an?|any|anything|some|something|nothing|which|whichever|whose|either|their|his|her)\b",
    r"^(one of|all (of|the|your)|whatever \w+|each|every|everything$|both|them both)\b",
    rf"\b(how|that) (many|much)\b|^the \w+$|^\w+s (date|age|surname)$|^{_SAYABLE} left\b",
    r"\b(x|so and so|blank)\b",
    rf"^(whats?|whos?|where) (?!({_AN_EXCLAMATION_AFTER_WHAT}|{_A_DIRECT_QUESTION})\b)",
    rf"^(your|ur) (?!{_AN_EXCLAMATION_AFTER_YOUR}\b|an? |the )",
    r"^its (?!me$|over$|on$|time$|mine$|\w+ing$)\w+$",
    rf"^the (?!{_RANK} of (spade|heart|club|diamond)s$).*\b(of|you|u|your|that|which|from)\b",
    rf"^the ({_RELATIVE}|highest|lowest|biggest|smallest)\b",
    # They count or measure.
    r"\b(half|twice|triple|square|opposite|plus|minus|times|of|than) (it|that|yours)$",
    r"\b(so far|as many|for (each|every)|per|(?<!well )played|followed by|in a row)\b",
    rf"\b(plus|minus|times|double|half) {_DETERMINER} \w+",
]
_RUNS_ON = [
    # A way of saying it, or a time
    r"\b(^like|instead|aloud|loudly|quietly|softly|quickly|slowly|politely|(in|with|like) an?)\b",
    r" (once|twice|thrice|backwards?|in reverse|first|beforehand|after\w*|before|while|is)$",
    rf"\b({_NUMBER}|many) times\b| (to|at|from) ((the|your|ur) )?(whole )?{_ANYONE}\b",
    r" (loud|like (you|u|the)|as (you|u)|with (your|ur|feeling)|to (win|avoid|get|end|finish))\b",
    r" (straight away|right away|immediately|asap|as well|no exceptions?)$",
    r" (from now on|(each|every) (time|card|turn)|in (under|less than)|seconds?\b.)",
    r" (louder|quieter|faster|slower|during|in (your|ur) hand)\b| (?!lovely|family)\w{4,}ly$",
    r" (at|for|of|with|to|from|any|every|each)$| too (early|soon|late|often)\b| (at )?any time\b",
    # More of the rule
    r" (can|cant|may|should|is|are) (only|not|never)$",
    r" (gets|costs|means|earns|gives)( (you|u))?$| makes (every|the next|you\b)",
    rf" (is|its|gets|costs|means) ((you|u) )?(an? )?{_NUMBER}$",
    rf"\b(on|onto|for|after) ((an?|any|each|every) ({_RANK}|\w+ card)|{_RANK}e?s|\d+s)\b",
    r"\b(on|onto) (the |an? )?(red|black|spade|heart|diamond|club|jack|queen|king)s?\b",
    r" (on|for) (odd|even|red|black|spade|heart|diamond|club)s?\b",
    rf" (before|after|while|within|without) ({_NUMBER}|an?|the|you|u|it|\w+ing)\b",
    rf" ({_AN_EFFECT}|(?<!we )(go|play)s? again)\b",
    rf" ({_NUMBER} cards?|(miss|misses|lose|loses) (an?|your|their)|(takes?|gets?) {_NUMBER})\b",
    rf" (eg|ie|etc|(so|like) (an? )?({_NUMBER}|{_RANK}))\b",
    r" (then|but|(and|n) \w+ \w+|and$|because|cos|cuz)\b",
]
# With no quotes, these always begin another part of the rule.
_PART_OF_A_RULE = re.compile(
    r"\b(unless|except|if|when|whenever|otherwise|until|(?<!a )while|whilst|as long as)\b"
    r"|\b(says?|must|ha(ve|s) to|gotta|or)\b"
    r"|\b(an?|the)$|^(then|and)\b"
)
_BEFORE_YOU = (
    "thank bless love miss see got after for to on with screw damn curse hate dare told are and "
    "hey not its than at of rock"
).split()
_CIRCUMSTANCE = re.compile(
    r" (early|soon|late|here|again|now|today|wrong|twice|every\w+|they|we)$"
    r"| (out of|by|at|with) \w+( left)?$"
    r"|^(you|u|youve|youre|ur|they|it|its) \w+ \w+"
)
_CLASSES_OF_WORDS = [
    set(words.split())
    for words in (
        "i me my mine myself you your yours he him his she her it we us our they them their",
        "yes no maybe yeah yep yup nope nah ok okay",
        "um uh er erm like",
        "who what when where why how which",
        "spades hearts diamonds clubs spade heart diamond club red black",
        "jack queen king ace joker",
    )
]
# Sayings in which "or" offers no choice of words, and those in which it may
_SAYINGS = (
    "trick or treat", "double or nothing", "double or quits", "all or nothing", "now or never",
    "do or die", "deal or no deal", "sink or swim", "more or less", "sooner or later",
    "take it or leave it", "dead or alive", "ready or not", "to be or not to be", "hit or miss",
    "make or break", "fight or flight", "rain or shine", "your money or your life", "ride or die",
    "believe it or not", "like it or not", "go big or go home", "go hard or go home",
    "use it or lose it", "give or take", "friend or foe", "put up or shut up", "death or glory",
    "my way or the highway", "be there or be square",
    "who goes there", "whos there", "who is there", "whos your daddy",
    "who let the dogs out", "whos the boss", "what goes around comes around", "you dont say",
    "say cheese", "simon says", "as if", "never say never", "what goes up must come down",
)  # fmt: skip
_SAYINGS_OR_CHOICES = (
    "heads or tails", "truth or dare", "stick or twist", "higher or lower", "red or black",
    "odd or even", "odds or evens", "yes or no", "win or lose", "in or out", "this or that",
    "left or right", "true or false", "hit or stand", "naughty or nice", "cash or card",
)  # fmt: skip


def is_a_saying(text: str) -> bool:
    return text in _SAYINGS


def may_be_a_saying(text: str) -> bool:
    return text in _SAYINGS_OR_CHOICES


def is_a_list(text: str) -> bool:
    """Words of one class make no phrase together, as in "i me my" or "drink drank"."""
    first, *others = words = text.split()
    are_forms_of_one = len(first) > SHORT_WORD and all(
        word.startswith(first) or _consonants(word) == _consonants(first) for word in others
    )
    return are_forms_of_one or any(one.issuperset(words) for one in _CLASSES_OF_WORDS)


def _consonants(word: str) -> str:
    return re.sub("[aeiou]", "_", word)


def may_describe(text: str) -> bool:
    """`text` is plain words, with one space between them."""
    return not is_a_saying(text) and any(re.search(pattern, text) for pattern in _DESCRIBES)


def may_run_on(text: str) -> bool:
    words = text.split()
    is_an_echo = len(set(words)) == 1  # as in "knock knock"
    is_long = len(words) > LONGEST_PLAIN_PHRASE
    return not is_an_echo and (is_long or any(re.search(pattern, text) for pattern in _RUNS_ON))


def may_be_a_circumstance(text: str) -> bool:
    """Whether banned words may end in when they are banned, as "mao early" does."""
    return bool(_CIRCUMSTANCE.search(text))


def ends_in_a_subject(text: str) -> bool:
    """In "say hi you take two", the "you" is no part of the phrase. In "thank you" it is.

    Nor is the colour in "say hi black queens skip".
    """
    if re.search(r" (red|black)$", text):
        return True
    return bool(re.search(r" (you|u)$", text)) and text.split()[-2] not in _BEFORE_YOU


def holds_part_of_a_rule(text: str) -> bool:
    return (" " in text or text in ("a", "an", "the")) and bool(_PART_OF_A_RULE.search(text))
