"""Plays that show what a rule does and does not do, and a play on which two readings differ."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from referee.rules.builder.to_form import form_of_clauses
from referee.rules.builder.wording import in_words
from referee.rules.outcomes import CHOSEN, ON_A_CARD, Outcome, RuleAlone
from referee.rules.ruleset import ActiveClause
from referee.rules.schema import Rule
from referee.rules.trials import ROUNDS, Trial, Trials, facts_of

NOTHING = "nothing special happens"
OF_ONE_TRIGGER, NEAR_MISSES = 3, 2  # examples. With more triggers, each gets fewer
TO_CHOOSE_FROM = 8  # plays of one length
Cases = list[tuple[Trial, Outcome]]
_DEEPER_CARDS = {"beneath", "pile", "flip", "run", "twins", "streak", "count", "memory"}
_NEIGHBOURS = {"next": "{} next", "left": "{} on the left", "right": "{} on the right"}


@dataclass(frozen=True)
class Example:
    play: str
    outcome: str
    trial: Trial


@dataclass(frozen=True)
class Examples:
    shown: list[Example]
    has_an_idle_part: (
        bool  # some clause applied in no trial, though the trials vary all that it reads
    )
    applies_to_every_card: bool


def examples_of(rule: Rule, readings: int = 1) -> Examples:
    """Every card in them may be played under this rule, but for one that it is shown to refuse.

    The search is shared among so many `readings`.
    """
    alone, trials, facts = RuleAlone(rule), Trials([rule] * readings), facts_of([rule])
    found, quiet = _search(alone, trials)
    firing, misses = dict[str, Example](), dict[str, Example]()
    for (on, _), cases in found.items():
        for trial, outcome in _most_telling(cases)[: max(1, OF_ONE_TRIGGER + 1 - len(found))]:
            example = _example(trial, on, outcome, facts)
            firing.setdefault(example.play, example)
            if len(firing) <= NEAR_MISSES:
                near = [*trials.near(trial), *quiet]
                misses |= {miss.play: miss for miss in _near_miss(alone, near, on, facts)}
    has_an_idle_part = trials.are_complete and not all(found.values())
    is_on_a_card = any(on in ON_A_CARD and cases for (on, _), cases in found.items())
    return Examples(
        [*firing.values(), *misses.values()], has_an_idle_part, is_on_a_card and not misses
    )


def _search(alone: RuleAlone, trials: Trials) -> tuple[dict[tuple[str, str], Cases], list[Trial]]:
    """For each trigger, some trials that show it. And one in which nothing happens, if any does."""
    triggers = {_trigger(clause): clause for clause in alone.clauses if _can_be_shown(clause)}
    found, quiet = {key: Cases() for key in triggers}, list[Trial]()
    for trial in trials:
        wanted = {key: _lengths_wanted(so_far) for key, so_far in found.items()}
        if all(length < len(trial.cards) for lengths in wanted.values() for length in lengths):
            break
        waiting = [key for key, lengths in wanted.items() if len(trial.cards) in lengths]
        outcomes = {on: alone.outcome(trial, on) for on in {on for on, _ in waiting}}
        for key in waiting:
            if (outcome := outcomes[key[0]]) and _shows(triggers[key], outcome):
                found[key].append((trial, outcome))
            elif outcome and not (quiet or any(map(_can_be_shown, outcome.clauses))):
                quiet.append(trial)
    return found, quiet


def telling_apart(rules: Sequence[Rule]) -> list[list[Example]]:
    """Each rule's outcome on the same few plays. Any two differ on one, and each applies on one."""
    alone, facts = list(map(RuleAlone, rules)), facts_of(rules)
    clauses = (clause for one in alone for clause in one.clauses if _can_be_shown(clause))
    moments = dict.fromkeys("play" if c.does.on in ON_A_CARD else c.does.on for c in clauses)
    # The last place stands for no rule at all.
    alike, plays = set(combinations(range(len(rules) + 1), 2)), list[list[Example]]()
    for trial in Trials(rules):
        if not alike:
            break
        for on in moments if len(set(trial.cards)) == len(trial.cards) else ():
            outcomes = [outcome for one in alone if (outcome := one.outcome(trial, on))]
            if len(outcomes) < len(rules):
                continue
            words = [*(outcome.words for outcome in outcomes), ""]
            if told := {(a, b) for a, b in alike if words[a] != words[b]}:
                alike -= told
                plays.append([_example(trial, on, outcome, facts) for outcome in outcomes])
    return [[row[place] for row in plays] for place in range(len(rules))]


def _can_be_shown(clause: ActiveClause) -> bool:
    """One that only remembers shows in the examples of the clauses that read its value."""
    is_silent = clause.does.as_data().keys() <= {"on", "when", "remember", "about", "also"}
    return clause.does.on not in ("called", "table") and not is_silent


def _lengths_wanted(so_far: Cases) -> Collection[int]:
    """No example is longer than it need be, but a longer one shows a count going on."""
    if not so_far:
        return ROUNDS
    first, outcome = so_far[0]
    counts = bool(outcome.situation.remembered or outcome.situation.stack)
    found = Counter(len(trial.cards) for trial, _ in so_far)
    return [
        n
        for n in range(len(first.cards), len(first.cards) + 1 + counts)
        if found[n] < TO_CHOOSE_FROM
    ]


def _most_telling(cases: Cases) -> Cases:
    """The shortest, and then those with a new outcome or rank. If possible, with no card twice."""
    plain = [case for case in cases if len(set(case[0].cards)) == len(case[0].cards)] or cases
    plain = [*plain[:1], *plain[:0:-1]]
    words, ranks = [one.words for _, one in plain], [trial.cards[0].rank for trial, _ in plain]

    def repeats(place: int) -> tuple[int, int]:
        return words[:place].count(words[place]), ranks[:place].count(ranks[place])

    return [plain[place] for place in sorted(range(len(plain)), key=repeats)]


def _shows(clause: ActiveClause, outcome: Outcome) -> bool:
    """A wild card that would have matched anyway shows nothing, nor does an effect on nobody."""
    is_needless = clause.does.wild and outcome.situation.matches
    is_for_nobody = not outcome.situation.moves and any(
        one.does.who == "previous" for one in outcome.clauses
    )
    applies = _trigger(clause) in map(_trigger, outcome.clauses)
    return applies and not (is_needless or is_for_nobody) and bool(outcome.words)


def _trigger(clause: ActiveClause) -> tuple[str, str]:
    return clause.does.on, clause.does.when


def _near_miss(
    alone: RuleAlone, trials: Sequence[Trial], on: str, facts: frozenset[str]
) -> Iterator[Example]:
    for trial in trials:
        outcome = alone.outcome(trial, on)
        if outcome and not any(map(_can_be_shown, outcome.clauses)):
            yield _example(trial, on, outcome, facts)
            return


def _example(trial: Trial, on: str, outcome: Outcome, facts: frozenset[str]) -> Example:
    situation = outcome.situation
    cards = " on ".join(card.symbol for card in trial.cards) + " (the first card)" * (
        "flip" in facts
    )
    if on not in ON_A_CARD:
        moment = in_words("moment", form_of_clauses([{"on": on}])[0].moment[0]).capitalize()
        shown = cards if facts & _DEEPER_CARDS else trial.cards[0].symbol
        cards = f"{moment} on {shown}" if facts & {"card", "in_force", *_DEEPER_CARDS} else moment
    about = [one.words for one in trial.circumstances]
    about += [
        f"with {w.format(getattr(situation, n))}" for n, w in _NEIGHBOURS.items() if n in facts
    ]
    chosen = (CHOSEN.keys() & situation.remembered) - {one.does.choose for one in outcome.clauses}
    about += [f"with {CHOSEN[kind]} chosen" for kind in sorted(chosen)]
    return Example(", ".join([cards, *about]), outcome.words or NOTHING, trial)
