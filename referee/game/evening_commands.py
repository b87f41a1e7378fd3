"""The commands about the evening: its rounds, who plays, and the table's own rules."""

import json
from collections.abc import Sequence
from dataclasses import replace

from referee.domain import events
from referee.domain.words import plural, rule_id
from referee.engine.new_names import as_one_word, check_new_name, check_new_names
from referee.engine.setup import player_named
from referee.errors import RefereeError
from referee.game import guessing, status
from referee.game.cancelling import without_the_latest_rule
from referee.game.commands import Commands
from referee.game.evening import Evening
from referee.game.lineup import Lineup
from referee.game.own_rules import own_rule
from referee.game.records import Guessed, RuleLearned
from referee.game.rule_drafts import RuleDraft
from referee.rules import added
from referee.rules.added import THE_REFEREE, THE_TABLE
from referee.rules.explaining import explain_deal
from referee.rules.learnable import core_rules
from referee.rules.loader import without_rule


class EveningCommands(Commands):
    @property
    def _lineup(self) -> Lineup:
        return self.evening.lineup

    def new_round(self) -> None:
        """A page gives the `number` of the round that it showed, so that a repeat skips none."""
        if (shown := self.command.number) not in (None, self.evening.number):
            return
        if shown and not self.game.over:
            raise RefereeError("This round is still being played. End it first.")
        self.decide(f"starting round {self.evening.number + 1}")
        self.session.next_round()
        self.follower.round_changed()

    def players_call(self) -> None:
        """With `on` false, the referee calls, also if it had stopped for a damaged journal."""
        is_on = self.command.on
        if is_on != self.session.quiet or is_on != self.game.holds_fouls:
            who = "the players" if is_on else "the referee"
            words = "You call the fouls. I keep the book." if is_on else "I call the fouls."
            self.decide(f"leaving the calls to {who}", confirmation=words)
            self.session.set_modes(quiet=is_on)

    def referee_calls(self) -> None:
        self.command = replace(self.command, on=False)
        self.players_call()

    def status(self) -> str:
        return status.status(self.session)

    def scores(self) -> str:
        return status.scores(self.evening)

    # Who plays

    def seat(self) -> None:
        players = tuple(map(as_one_word, self.command.players))
        check_new_names(players, self._lineup.ruleset)
        self._seat("the change of seats", players)

    def join(self) -> str:
        """The newcomer is `text`, and sits after `player`."""
        name, players = self.command.text, list(self._lineup.players)
        check_new_name(name, players, self._lineup.ruleset)
        after = player_named(self.command.player or players[-1], players)
        players.insert(players.index(after) + 1, name)
        self._seat(f"{name}'s joining", players)
        return f"{name} plays from the next round."

    def leave(self) -> str:
        name = player_named(self.command.player or "", self._lineup.players)
        if len(staying := [one for one in self._lineup.players if one != name]) < 2:
            raise RefereeError(
                f"Only {staying[0]} would be left. End the evening, or let somebody join first."
            )
        self._change(f"{name}'s leaving", replace(self._lineup, players=tuple(staying)))
        if name in self.game.setup.players and not self.game.over:
            self.follower.instruct(events.Leaves(self.now, name))
        return f"{name} has left, and stays in the scores."

    # The table's own rules

    def add_rule(self) -> str:
        """A rule by somebody who is owed one is that rule, even if the table has agreed to it."""
        author = author_of_a_rule(self.evening, self.command.player, self.command.anyway)
        lineup, draft = self._with_the_right_used(author), self._draft
        lineup = replace(lineup, ruleset=draft.after, new_deal=(*lineup.new_deal, *draft.deal))
        self.evening.check_deal(lineup, self._lineup)
        if draft.name:
            lineup = lineup.adopting(draft.name, draft.after, draft.replaced, author)
        self._change_rules(f"{author}'s new rule", lineup)
        if draft.deal:  # it can be no secret
            self.session.say(f"The deal is changed by {author}.", explain_deal(draft.deal))
        if not draft.name:
            return "That is the deal from the next round."
        return f"{self._from_when.capitalize()}, {lineup.credits[draft.name].label}, is in play."

    def change_rule(self) -> str:
        """Never at once, or an author could change it for the card in their hand."""
        name, draft = self._own_rule, self._draft
        assert draft.name == name
        lineup = self._lineup.changing(name, draft.after, draft.replaced)
        self._change(f"the change to rule {self.command.number}", lineup)
        return f"From the next round, {lineup.credits[name].label}, is changed."

    def show_own_rules(self) -> None:
        """Tells the table that the host's screen is about to."""
        author = player_named(self.command.player or "", self.evening.everyone)
        self.session.say(f"The host's screen is showing {author}'s rules.")

    def drop_own_rule(self) -> str:
        self._change(f"removing rule {self.command.number}", self._lineup.dropping(self._own_rule))
        return "Your rule is gone from the next round."

    def learn_rule(self) -> str:
        """In place of making one, the winner is told a rule. Only they may see the reply."""
        evening, lineup = self.evening, self._lineup
        winner = self.command.player or next(iter(evening.owed_a_rule), "")
        if not lineup.ruleset.customs.next_round.may_learn:
            raise RefereeError(f"In {lineup.ruleset.customs.name}, nobody is told a rule.")
        if winner not in evening.owed_a_rule:
            raise RefereeError("Only a winner who has not made a rule may learn one.")
        if not (unknown := rules_to_learn(evening, winner)):
            raise RefereeError(f"{winner} has been told every rule. Make one instead.")
        name = self.session.inventor.rng.choice(unknown)
        self.session.change(self._with_the_right_used(winner))
        self.session.publish(RuleLearned(self.now, winner, name))
        return lineup.ruleset.rules[name].about or name

    def add_secret_rule(self) -> str:
        draft = self._draft
        lineup = self._lineup.adopting(draft.name, draft.after, draft.replaced, THE_REFEREE)
        self._change_rules("the secret rule", lineup)
        return f"A rule that nobody knows is in force {self._from_when}."

    def cancel_rule(self) -> str:
        lineup = without_the_latest_rule(self.evening)
        was_a_deal = lineup.new_deal != self._lineup.new_deal
        self.evening.check_deal(lineup, self._lineup)
        self._change("cancelling the new rule", lineup)
        if was_a_deal:  # the table was told of it
            self.session.say("The change of deal is cancelled.")
        return "The deal is as it was." if was_a_deal else "The new rule is cancelled."

    def drop_rule(self) -> str:
        """By its `number`, or else by its id."""
        lineup, number = self._lineup, self.command.number
        if number is None and self.evening.learners:
            raise RefereeError(
                "Rules cannot be dropped by name while somebody is learning them. "
                "Say 'stop calling that', or give an added rule's number."
            )
        name = rule_id(self.command.text)
        name = name if number is None else added.numbered(number, lineup.added_rules)
        is_added = name in lineup.added_rules and not (number is None and added.is_shipped(name))
        if is_added:
            lineup = lineup.dropping(name)
        else:
            lineup.tradition.rule(name)  # raises if there is no such rule
            lineup = lineup.built_on(without_rule(lineup.tradition, name))
        if not (self.command.anyway or self.evening.changes_hold_at_once):
            may_drop = lineup.ruleset.customs.next_round.may_drop
            is_allowed = may_drop == "any" or (may_drop == "added" and is_added)
            if not (is_allowed and (rule_maker := self.evening.rule_maker)):
                raise _not_the_custom(self.evening, "drop", is_allowed)
            lineup = lineup.after_the_turn_of(rule_maker)
        self._change_rules(f"removing rule {number}" if number else "removing a rule", lineup)
        return f"That rule is gone {self._from_when}."

    def rules(self) -> str:
        return added.listing(self._lineup.added_rules)

    def reveal(self) -> str:
        rules, credits = self._lineup.ruleset.rules, self._lineup.added_rules
        others = [name for name in rules if name in self.session.hidden and name not in credits]
        lines = [rules[name].about or name for name in others]
        if credits:
            lines.append(added.listing(credits, self._lineup.ruleset))
        if lines:
            self.session.say("The secret rules are being shown on the host's screen.")
        return "\n".join(lines) or "No rule is secret."

    def guess(self) -> str:
        """Only the guesser may see the reply. One that cannot be judged is not counted."""
        evening, command = self.evening, self.command
        player = player_named(command.player, evening.everyone) if command.player else ""
        guessing.check_may_guess(evening, player)
        judgement = command.judgement or guessing.judge_guess(
            command.text, guessing.rules_to_guess(evening)
        )
        if judgement.problem:
            raise RefereeError(f"{judgement.problem} That has used no guess.")
        self.session.publish(Guessed(self.now, player))
        return guessing.answer_to(judgement, evening, player)

    @property
    def _draft(self) -> RuleDraft:
        if not (draft := self.command.draft) or draft.before != self._lineup.ruleset:
            raise RefereeError("The rules have changed meanwhile. Try that again.")
        return draft

    @property
    def _own_rule(self) -> str:
        return own_rule(self.evening, self.command.player or "", self.command.number or 0)

    def _with_the_right_used(self, player: str) -> Lineup:
        lineup = self._lineup
        if player == self.evening.rule_adder:
            return lineup.after_the_turn_of(player)
        return replace(lineup, owed_a_rule=None) if player == lineup.owed_a_rule else lineup

    @property
    def _from_when(self) -> str:
        return "from now on" if self.evening.changes_hold_at_once else "from the next round"

    def _seat(self, label: str, players: Sequence[str]) -> None:
        lineup = self._lineup.seating(players, self.evening.everyone)
        self.evening.check_deal(lineup, self._lineup)
        self._change(label, lineup)

    def _change_rules(self, label: str, lineup: Lineup) -> None:
        old, new = self._lineup.ruleset.rules, lineup.ruleset.rules
        self._change(label, lineup)
        if self.evening.changes_hold_at_once:
            gone = (events.StopCalling(self.now, name) for name in old if name not in new)
            made = (
                events.Adopt(self.now, name, json.dumps(rule.as_data()))
                for name, rule in new.items()
                if rule != old.get(name)
            )
            self.follower.instruct(*gone, *made)

    def _change(self, label: str, lineup: Lineup) -> None:
        self.decide(label)
        self.session.change(lineup)


def author_of_a_rule(evening: Evening, named: str | None, anyway: bool) -> str:
    """Raises unless the table agrees to it, or it is their right by this round or the last."""
    author = named and player_named(named, evening.everyone)
    if anyway or evening.changes_hold_at_once:
        return author or THE_TABLE
    if not (entitled := evening.owed_a_rule):
        raise _not_the_custom(evening, "add", evening.lineup.ruleset.customs.next_round.may_add)
    if author and author not in entitled:
        raise _not_the_custom(evening, "add", True)
    return author or entitled[0]


def rules_to_learn(evening: Evening, player: str) -> list[str]:
    """The added rules that they neither made nor were told, or else the tradition's own."""
    lineup = evening.lineup
    added = [name for name, credit in lineup.added_rules.items() if credit.author != player]
    own = [name for name in lineup.ruleset.rules if name not in {*core_rules(), *lineup.added}]
    untold = ([n for n in names if (player, n) not in evening.learned] for names in (added, own))
    return next(filter(None, untold), [])


def _not_the_custom(evening: Evening, verb: str, is_ever_allowed: bool) -> RefereeError:
    customs = evening.lineup.ruleset.customs
    why = f"one rule is changed after {plural(customs.next_round.wins_needed, 'win')}"
    why = why if is_ever_allowed else f"it is not the custom to {verb} rules"
    return RefereeError(
        f"It is not your turn to {verb} a rule: in {customs.name}, {why}.",
        f"If the table agrees: {verb} anyway rule …",
    )
