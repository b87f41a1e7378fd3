"""The words of the grammar that a typed word may be: its stems, usual spellings and mendings."""

from collections.abc import Iterator
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.rules.sentences import grammar

MIX_UP, SLIP = 2, 3  # what it costs to read "then" as "than", and to mend a slip in typing
SHORT, LONG, VERY_LONG = 3, 7, 10  # letters. A longer word can be told through a worse slip


def _table(text: str) -> dict[str, str]:
    """Each line has some words, a colon, and what they all stand for."""
    lines = (line.split(":") for line in text.replace(";", "\n").strip().splitlines())
    return {word: meant.strip() for words, meant in lines for word in words.split()}


_CONTRACTIONS = _table("""
    cant cannot couldnt cnt: can not; dont doesnt didnt dnt: do not; wont: will not
    isnt arent aint wasnt werent: is not; mustnt musnt: must not; shouldnt: should not
    havent hasnt hadnt: have not; youll ull: you will; theyll: they will; itll: it will
    youve uve: you have; theyve: they have; weve: we have; theyre: they is; youd ud: you would
    gotta hafta: have to; gonna: go to; wanna: want to; outta: out of; lemme: let me
    noone: no one; anytime: any time; everytime: every time; pickup pickups: pick up
    wildcard wildcards: wild card; facecard facecards: face card; outloud: out loud
    anticlockwise counterclockwise ccw widdershins: counter clockwise; yall: you all
    aswell: as well; inarow: in row; ontop: on top; atleast: at least; eachother: each other
    inbetween: in between; viceversa: vice versa; upto: up to; oneeyed: one eye
""")
_SPELLINGS = _table("""
    are am be was were been being r: is; has had hav av: have; u ya yu youse: you; n nd: and
    urs: yours; urself: yourself; yer yr ur: your; youre: your; w wiv: with; em: them; teh: the
    color colors: colour; colored: colour; deuce: two; deuces: twos; trey: three; treys: threes
    knave: jack; knaves: jacks; sec secs s: second; x: time; ppl: people; nxt: next; prev: previous
    til untill: until; till: until; thru: through; tho: though; coz cos cuz cus bc cause: because
    pls plz: please; diff: different; num: number; suite suites: suit; nock nocks: knock
    drew drawn: draw; took taken: take; said sez: say; laid: lay; threw thrown: throw; won: win
    got gotten: get; lost: lose; made: make; went gone: go; chose: choose; broke broken: break
    came: come; gave given: give; held: hold; stuck: stick; forgot forgotten: forget; kept: keep
    dealt: deal; ate: eat; swore: swear; spoke spoken: speak; sat: sit; began: begin; sent: send
    told: tell; ran: run; beaten: beat; did does done: do; wat wot: what; wen: when; cw: clockwise
    evry: every; wud: would; shud: should; sumone: someone; neighbor neighbors: neighbour
    penalize penalized: penalise; whose whos: who; anybody: anyone; somebody: someone
    everybody: everyone; incl: include; backwards: backward; crd: card; widout: without
    diamon: diamond; abt: about; cld: could; wld: would; shld: should; dat: that; dis: this
    dupe dupes: duplicate; ppls: people; diffs: difference; nums: number; col: colour
    evryone: everyone; lying: lie
    wth: with; frm: from; bk: back; lst: last; plyr: player; plyrs: player; prsn: person
    caught: catch; wus wuz: is; iz: is; nuthin nothin: nothing; sth smth sumthin: something
    rev: reverse; dir: direction; pen pens: penalty; blk: black
""")
_MIX_UPS = _table(
    "then: than; than: then; too: to; of: off; there: their; loose looses: lose; aloud: allow"
)
# "Your" may be "you are", and "cards" may be "card is". These follow if they are meant.
_POSSESSIVES = _table("your ur yer yr youre: you; its: it; their there: they; whose: who; were: we")
_MAY_HIDE_A_VERB = frozenset(
    "its thats theres whos whats whoevers someones somebodys everyones everybodys anyones nobodys "
    "cards ones suits colours numbers totals sums hands players persons".split()
)
_ONLY_PASSIVE = ("called", "named", "announced")  # "spades are called shovels" asks nobody to call
_ENDINGS = (
    ("s", ""), ("ses", "s"), ("ches", "ch"), ("shes", "sh"), ("oes", "o"), ("xes", "x"),
    ("ed", "e"), ("ed", ""), ("ing", ""), ("ing", "e"), ("in", ""),
    ("ies", "y"), ("ied", "y"),
)  # fmt: skip
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def expanded(word: str) -> list[str]:
    if word not in _CONTRACTIONS and len(word) >= LONG and not forms_of(word):
        slips = (meant for meant in _CONTRACTIONS if OSA.distance(word, meant) == 1)
        word = next(slips, word)
    return _CONTRACTIONS.get(word, word).split()


def implied_after(word: str) -> tuple[str, ...]:
    if word in _MAY_HIDE_A_VERB:
        return "is", "have"
    return ("is",) if word in _POSSESSIVES else ()


def forms_of(word: str) -> dict[str, int]:
    """With what each costs. It is empty for a word that the grammar lacks."""
    if not word.isalpha() or word in grammar.terminal("RANKS").first:  # "sevens" counts nothing
        return {word: 0}
    known = grammar.vocabulary()
    meant = (
        word,
        _SPELLINGS.get(word),
        _POSSESSIVES.get(word),
        "have" * (word == "got"),
        *_stems(word),
    )
    forms = {form: 0 for form in meant if form and form in known}
    return forms | ({_MIX_UPS[word]: MIX_UP} if word in _MIX_UPS else {})


@lru_cache(maxsize=1024)
def mendings(word: str) -> dict[str, int]:
    """The words that it may be a slip for."""
    most = 1 + (len(word) >= VERY_LONG)
    return {
        form: SLIP
        for typed in (word, *_stems(word))
        for meant, _, _ in process.extract(
            typed, _spellings(), scorer=OSA.distance, score_cutoff=most, limit=None
        )
        if _is_a_slip(typed, meant) and (typed == word or not meant.endswith("s"))
        for form in forms_of(_plural(meant) if typed == word[:-1] else meant)
    }


@cache
def _spellings() -> list[str]:
    known = grammar.vocabulary()
    return sorted({*known, *_SPELLINGS, *(_plural(word) for word in known if len(word) >= SHORT)})


def _plural(word: str) -> str:
    return word if word.endswith("s") else f"{word}es" if word.endswith("x") else f"{word}s"


def _is_a_slip(typed: str, meant: str) -> bool:
    """Most words are one letter from some other, so only a typist's usual slips count."""
    is_doubled = len(typed) != len(meant) and _undoubled(typed) == _undoubled(meant)
    if is_doubled or sorted(typed) == sorted(meant):
        return len(meant) >= SHORT
    if len(meant.removesuffix("s")) <= SHORT or typed[0] != meant[0]:
        return False
    if len(meant) >= LONG or len(typed) < len(meant):
        return True
    at = next((n for n, letter in enumerate(meant) if letter != typed[n]), len(meant))
    beside = meant[at] if len(typed) == len(meant) else meant[at - 1 : at + 1]
    return any(_are_confused(typed[at], letter) for letter in beside)


def _undoubled(word: str) -> str:
    return "".join(letter for n, letter in enumerate(word) if word[n - 1 : n] != letter)


def _are_confused(first: str, second: str) -> bool:
    if any({first, second} <= set(alike) for alike in ("aeiouy", "scz", "ck")):
        return True
    keys = [
        (y, row.index(one))
        for one in (first, second)
        for y, row in enumerate(_KEYBOARD)
        if one in row
    ]
    return len(keys) == 2 and all(abs(a - b) <= 1 for a, b in zip(*keys, strict=True))


def _stems(word: str) -> Iterator[str]:
    if word in _ONLY_PASSIVE:
        return
    for ending, replacement in _ENDINGS:
        if word.endswith(ending) and len(root := word.removesuffix(ending) + replacement) > 1:
            yield root
            if root[-1] == root[-2] and len(root) > SHORT:  # as in "skipped"
                yield root[:-1]
