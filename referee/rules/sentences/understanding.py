"""Takes a sentence's one meaning, or says which words stood in the way and what would do."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from referee.errors import RefereeError
from referee.rules.ruleset import Ruleset, make_rule
from referee.rules.samples import spread
from referee.rules.schema import Rule
from referee.rules.sentences import Understanding, called_rule, grammar
from referee.rules.sentences.readings import best_meanings
from referee.rules.sentences.words import QUOTE, Word, split, typed

MOST_NUMBERS = 20  # each can be a rank or a count, so the readings multiply
MOST_OFFERS = 3
SHORTEST_RESPELT = 4  # letters


def understand(sentence: str) -> Understanding:
    words = split(sentence, grammar.vocabulary())
    if sum(grammar.holds_one_of("NUMBER", f"{word.text} ") for word in words) > MOST_NUMBERS:
        raise RefereeError(f"That has over {MOST_NUMBERS} numbers in it. Make it two rules.")
    rules = _distinct([make_rule({"about": sentence, **data}) for data in best_meanings(words)])
    if len(rules) > 1:
        doubt = (
            f"'{sentence}' can be read in more than one way. "
            "Reword it, with commas between its parts and any phrase in quotes."
        )
        return Understanding(tuple(rules[:MOST_OFFERS]), doubt)
    if not (rules or _is_about_a_gesture(words)):
        return Understanding(problem=_refusal(words))
    return Understanding((rules[0] if rules else called_rule(sentence),))


def _distinct(rules: list[Rule]) -> list[Rule]:
    """One rule for each behaviour, since two readings may word the same condition differently."""
    if len(rules) < 2:
        return rules

    def behaviour(rule: Rule) -> str:
        clauses = Ruleset(rules={"": rule}).clauses
        settings = [clause.does.model_dump(exclude={"when", "also"}) for clause in clauses]
        return repr([settings, *([one.holds(case) for case in spread()] for one in clauses)])

    return list({behaviour(rule): rule for rule in reversed(rules)}.values())


def _is_about_a_gesture(words: Sequence[Word]) -> bool:
    """What follows "say" is left out, since any words may be a phrase."""
    text = "".join(f"{word.text} " for word in takewhile(lambda one: not _means_say(one), words))
    text = text.replace("point of order", "")
    return any(grammar.holds_one_of(kind, text) for kind in ("GESTURE", "GESTURE_NOUN"))


def _means_say(word: Word) -> bool:
    return grammar.holds_one_of("_SAY", f"{word.text} ")


def _refusal(words: Sequence[Word]) -> str:
    """The words that were not followed lie between the longest start and end that make sense."""
    count = len(words)
    start = next((n for n in range(count, 0, -1) if best_meanings(words[:n], "fragment")), 0)
    end = next((n for n in range(start, count) if best_meanings(words[n:], "fragment")), count)
    before, stray, after = typed(words[:start]), typed(words[start:end]), typed(words[end:])
    if stray:
        problem = f"I did not follow '{stray}'."
    elif after:
        problem = f"I cannot put '{before}' and '{after}' together."
    else:
        problem = f"'{before}' is half a rule. Say both when it applies and what happens."
    nearest = [*_mended(words), *filter(None, [f"{before} {after}".strip(), before, after])]
    if not stray:
        nearest += [f"{before}, say hello", f"on a nine, {before}"] * (not after)
    elif not (after or any(map(_means_say, words))):
        nearest.append(f'{before}, say "{stray}"')
    if offers := _understood(nearest)[:MOST_OFFERS]:
        return f"{problem} The nearest that I can follow: {' or '.join(f'‘{o}’' for o in offers)}."
    return f"{problem} Try the shape of ‘a heart on a 7, say hello’, with any phrase in quotes."


def _mended(words: Sequence[Word]) -> Iterator[str]:
    """The sentence with its slips in typing put right, and with its phrase in quotes."""
    said_at = next((n for n, word in enumerate(words, 1) if _means_say(word)), len(words))
    rule, phrase = words[:said_at], words[said_at:]
    yield "".join([*map(_respelt, rule), *(word.typed for word in phrase)]).strip()
    if phrase and all(word.text != QUOTE for word in phrase):
        yield f'{typed(rule)} "{typed(phrase)}"'


def _respelt(word: Word) -> str:
    known = sorted(grammar.vocabulary())
    nearest = process.extractOne(word.text, known, scorer=OSA.distance, score_cutoff=1)
    if word.text in known or len(word.text) < SHORTEST_RESPELT or not nearest:
        return word.typed
    return word.typed.lower().replace(word.text, nearest[0])


def _understood(sentences: Sequence[str]) -> list[str]:
    vocabulary = grammar.vocabulary()
    return [one for one in dict.fromkeys(sentences) if best_meanings(split(one, vocabulary))]
