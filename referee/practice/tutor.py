"""One learner's practice: its rounds and their lessons, secret rules, and guesses."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from referee.bots.rule_inventor import MOST_RULES, invent_rule
from referee.domain.words import fold
from referee.engine.setup import MOST_DECKS, Setup
from referee.errors import RefereeError
from referee.game.group import group_id
from referee.game.guessing import right_about
from referee.game.lineup import Lineup
from referee.game.plan import Plan
from referee.game.records import Entry, SyllabusChanged
from referee.practice.curriculum import next_lesson
from referee.practice.group_rules import GroupRules
from referee.practice.guessing import KNOWN, NOTED, WRONG_GUESSES, Guess, Reply, judge, why_not
from referee.practice.learner_file import Course, Discovery, changing_course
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
        self._inventor, self._every_rule = plan.inventor, every_rule
        lineup = plan.group.lineup if plan.group else Lineup(plan.ruleset, plan.setup.players)
        self._rules = GroupRules(lineup)
        self._rng = random.Random(plan.inventor.rng.random())
        if plan.group:  # a rule about identical cards needs as many decks as they play with
            tables = (plan.setup, Setup(plan.group.players))
            decks = max(one.decks(plan.ruleset.customs) for one in tables)
            plan = replace(plan, setup=replace(plan.setup, stated_decks=min(decks, MOST_DECKS)))
        self.stored_session = StoredSession.new(
            replace(plan, group=None, secret_rules=0).with_leeway(0)
        )
        self.session = self.stored_session.session
        self.screen = Screen(self.learner, self._rules.gestures)
        self._key = (
            f"group {group_id(plan.group.name)}" if plan.group else plan.ruleset.customs.name
        )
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
        known, added = self.session.evening.syllabus, self._rules.added
        assert known
        if not added:
            return self.progress.headline(known)
        guessed = len(self._rules.guessed(self.course.notebook))
        noun = "rule" if len(added) == 1 else "rules"
        return f"{self.progress.headline(known)}, {guessed} of {len(added)} added {noun} guessed"

    @property
    def notebook(self) -> list[Discovery]:
        return [self._rules.labelled(entry) for entry in self.course.notebook]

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
            as_written = _extended(self._rules.as_written, self.course.secrets)
            self.course.notebook = with_each_rule_once(self.course.notebook, as_written)
        stored = self.stored_session
        stored.lineup = self._choose_lesson()
        stored.header = replace(
            stored.header, syllabus=self._known_syllabus(), all_rules=self._every_rule
        )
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
        lineup = self._choose_lesson()
        self._record_what_is_known()
        self.session.next_round(lineup)
        self._deal()

    def judging(self, sentence: str) -> Callable[[], Guess]:
        """Slow work that changes nothing. A rule counts before it has come into the lesson."""
        rules = {**self._rules.as_written.rules, **self._secrets}
        return partial(
            judge, sentence, _extended(self.session.round.ruleset, rules), self._rules.added
        )

    def note_down(self, guess: Guess) -> Reply:
        with changing_course(self.learner, self._key) as self.course:
            left = max(0, WRONG_GUESSES - self.course.wrong_guesses) if self._rules.added else None
            found = guess.in_full if left and guess.in_full.is_right else guess.openly
            if not found.is_right:
                self.course.wrong_guesses += bool(left and found.reading)
                return Reply(guess.sentence, found.reading, why_not(found, left))
            notebook, is_new = self.course.notebook, False
            for name in found.rules:
                rule, credits = guess.rules[name], self._rules.credits_of([name])
                is_new |= write_down(notebook, rule, guess.sentence, found.reading, credits)
        self._record_what_is_known()
        right = right_about(self._rules.credits_of(found.rules))
        return Reply(guess.sentence, found.reading, f"{right} {NOTED if is_new else KNOWN}")

    def give_up_secrets(self) -> list[str]:
        """Reveals the learner's own secret rules, which go from the next round. No other rule."""
        with changing_course(self.learner, self._key) as self.course:
            revealed, self.course.secrets = self.course.secrets, {}
        return [rule.about for rule in revealed.values()]

    def close(self) -> None:
        self.stored_session.close()

    def _with_secrets(self) -> Ruleset:
        return _extended(self._rules.as_played, self.course.secrets)

    def _keep_secret(self, rule: Rule) -> None:
        # A group may add a secret rule later, and must not find its name taken.
        self.course.secrets[f"own-secret-{len(self.course.secrets) + 1}"] = rule

    def _choose_lesson(self) -> Lineup:
        self._secrets = dict(self.course.secrets)  # one that is given up stays for its round
        self.syllabus, added = self._with_secrets(), self._rules.added
        at_once = self.syllabus.ids if self._every_rule else self._secrets
        self._lesson = next_lesson(self.syllabus, self.progress, at_once, added)
        players = self.session.evening.lineup.players
        return Lineup(self._lesson.ruleset, players, (*added, *self._secrets))

    def _known_syllabus(self) -> Ruleset:
        return _extended(self._rules.as_known(self.course.notebook), self._secrets)

    def _record_what_is_known(self) -> None:
        """The journal's syllabus is what all totals are of, so it holds no unguessed added rule."""
        if (known := self._known_syllabus()) != self.session.evening.syllabus:
            self.session.publish(SyllabusChanged(self.session.now, known))

    def _show_the_round(self, entry: Entry) -> None:
        if self._progress.today:
            self.round(entry)

    def _deal(self) -> None:
        self.round = PracticeRound(self.session, self.learner, self._lesson, self._rng, self.screen)
        self._progress.today.append(self.round.tally)
        if self._lesson.hints:
            self.session.say(*self._lesson.hints)
        self.round.deal()


def _extended(ruleset: Ruleset, rules: Mapping[str, Rule]) -> Ruleset:
    return replace(ruleset, rules={**ruleset.rules, **rules})
