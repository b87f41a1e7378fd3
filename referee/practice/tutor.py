"""One learner's practice: its rounds and their lessons, secret rules, and guesses."""

import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from referee.bots.rule_inventor import MOST_RULES, invent_rule
from referee.domain.words import fold
from referee.engine.setup import MOST_DECKS, Setup
from referee.errors import RefereeError
from referee.game.group import group_id
from referee.game.lineup import Lineup
from referee.game.plan import Plan
from referee.game.records import Entry, SyllabusChanged
from referee.practice.curriculum import next_lesson
from referee.practice.guessing import KNOWN, WRONG_GUESSES, Guess, judge, with_guesses_left
from referee.practice.learner_file import Course, changing_course
from referee.practice.notebook import with_each_rule_once, write_down
from referee.practice.practice_round import PracticeRound
from referee.practice.progress import Progress, read_progress
from referee.practice.screen import Screen, Sight
from referee.rules.ruleset import Ruleset
from referee.rules.schema import Rule
from referee.transcript.folders import list_sessions
from referee.transcript.stored_session import StoredSession

BOT_NAMES = ("Ada", "Bo", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hal")
VISIBLE_CARDS = 3  # of the pile


def seating(learner: str, bots: int, hand: int | None) -> Setup:
    if not 1 <= bots < len(BOT_NAMES):
        raise RefereeError(f"There can be 1 to {len(BOT_NAMES) - 1} bots.", "Change --bots.")
    names = [name for name in BOT_NAMES if fold(name) != fold(learner)][:bots]
    return Setup((*names, learner), hand=hand)  # the learner deals, and so has examples to follow


class Tutor:
    def __init__(self, plan: Plan, every_rule: bool = False) -> None:
        """The plan's one learner plays, once it is opened. A group lends only its rules."""
        [self.learner] = plan.learners
        self._tradition, self._inventor, self._every_rule = plan.ruleset, plan.inventor, every_rule
        self._rng = random.Random(plan.inventor.rng.random())
        if plan.group:  # a rule about identical cards needs as many decks as they play with
            tables = (plan.setup, Setup(plan.group.players))
            decks = max(one.decks(plan.ruleset.customs) for one in tables)
            plan = replace(plan, setup=replace(plan.setup, stated_decks=min(decks, MOST_DECKS)))
        self.stored_session = StoredSession.new(
            replace(plan, group=None, secret_rules=0).with_leeway(0)
        )
        self.session, self.screen = self.stored_session.session, Screen(self.learner)
        self._key = (
            f"group {group_id(plan.group.name)}" if plan.group else plan.ruleset.customs.name
        )
        self._added = tuple(plan.group.added) if plan.group else ()
        self._secrets_wanted = plan.secret_rules
        if not 0 <= plan.secret_rules <= MOST_RULES:
            raise RefereeError(f"There can be 0 to {MOST_RULES} secret rules. Ask for fewer.")
        self._progress = read_progress(self.learner, list_sessions())
        self.is_first_time = not self._progress.curve
        self.course: Course
        self.round: PracticeRound

    @property
    def progress(self) -> Progress:
        """Up to this moment."""
        if self._progress.today:
            self._progress.today[-1] = self.round.tally
        return self._progress

    @property
    def headline(self) -> str:
        return self.progress.headline(self.syllabus)

    @property
    def sight(self) -> Sight:
        table, refused = self.round.table, self.session.round.refused
        pile, counts = list(table.pile), {name: len(hand) for name, hand in table.hands.items()}
        if refused and refused.printed:  # it lies there until somebody calls it
            pile.append(refused.printed)
            counts[refused.player] -= 1
        return Sight(
            self.learner,
            self.session.evening.number,
            pile[-VISIBLE_CARDS:],
            len(table.stock),
            len(table.stock) + len(table.pile) > 1,
            self.round.hand,
            counts,
            self.screen.happenings,
            self.round.is_prompted,
            self.round.is_over,
        )

    def open(self) -> None:
        with changing_course(self.learner, self._key) as self.course:
            while len(self.course.secrets) < self._secrets_wanted:
                self._keep_secret(self.inventing()()[1])
            self.course.notebook = with_each_rule_once(self.course.notebook, self._with_secrets())
        stored = self.stored_session
        stored.lineup = self._choose_lesson()
        stored.header = replace(stored.header, syllabus=self.syllabus, all_rules=self._every_rule)
        stored.open([self.screen, self._show_the_round], "practice")
        self._deal()

    def inventing(self) -> Callable[[], tuple[str, Rule]]:
        """Slow work that changes nothing. It gives a new secret rule, with a name."""
        if len(self.course.secrets) >= MOST_RULES:
            raise RefereeError(f"You have {MOST_RULES} secret rules already. Reveal those first.")
        inventor = replace(self._inventor, rng=random.Random(self._inventor.rng.random()))
        return partial(invent_rule, self._with_secrets(), inventor)

    def next_round(self, new_secret: Rule | None = None) -> None:
        if new_secret or self.course.wrong_guesses:
            with changing_course(self.learner, self._key) as self.course:
                self.course.wrong_guesses = 0
                if new_secret:
                    self._keep_secret(new_secret)
        before, lineup = self.syllabus, self._choose_lesson()
        if self.syllabus != before:
            self.session.publish(SyllabusChanged(self.session.now, self.syllabus))
        self.session.next_round(lineup)
        self._deal()

    def judging(self, sentence: str) -> Callable[[], Guess]:
        """Slow work that changes nothing. A rule counts before it has come into the lesson."""
        rules = {**self.session.round.ruleset.rules, **self.syllabus.rules}
        return partial(judge, sentence, replace(self.syllabus, rules=rules), self._added)

    def note_down(self, guess: Guess) -> Guess:
        """Returns what the learner is to be told."""
        with changing_course(self.learner, self._key) as self.course:
            if self._added:
                left = max(0, WRONG_GUESSES - self.course.wrong_guesses)
                guess = with_guesses_left(guess, left)
                self.course.wrong_guesses += bool(left and guess.reading and not guess.is_right)
            if guess.is_right and not write_down(self.course.notebook, guess):
                guess = replace(guess, verdict=KNOWN)
        return guess

    def give_up_secrets(self) -> list[str]:
        """Reveals the learner's own secret rules, which go from the next round. No other rule."""
        with changing_course(self.learner, self._key) as self.course:
            revealed, self.course.secrets = self.course.secrets, {}
        return [rule.about for rule in revealed.values()]

    def close(self) -> None:
        self.stored_session.close()

    def _with_secrets(self) -> Ruleset:
        return replace(self._tradition, rules={**self._tradition.rules, **self.course.secrets})

    def _keep_secret(self, rule: Rule) -> None:
        # A group may add a secret rule later, and must not find its name taken.
        self.course.secrets[f"own-secret-{len(self.course.secrets) + 1}"] = rule

    def _choose_lesson(self) -> Lineup:
        self.syllabus, secrets = self._with_secrets(), tuple(self.course.secrets)
        at_once = self.syllabus.ids if self._every_rule else secrets
        self._lesson = next_lesson(self.syllabus, self.progress, at_once, self._added)
        return Lineup(self._lesson.ruleset, self.session.evening.lineup.players, secrets)

    def _show_the_round(self, entry: Entry) -> None:
        if self._progress.today:
            self.round(entry)

    def _deal(self) -> None:
        self.round = PracticeRound(
            self.session, self.learner, self._lesson, self._rng, self.screen.show_early
        )
        self._progress.today.append(self.round.tally)
        if self._lesson.hints:
            self.session.say(*self._lesson.hints)
        self.round.deal()
