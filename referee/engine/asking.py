"""Opens the duties that a clause asks of a player."""

from collections.abc import Mapping
from typing import Any

from referee.domain.events import NOBODY
from referee.domain.words import Words
from referee.engine import memory, targets
from referee.engine.cause import Cause
from referee.engine.clock import round_time
from referee.engine.duties import KNOCK, SLAP, SOMETHING, SUIT_FORMS, Duty
from referee.engine.state import State
from referee.rules.choices import options
from referee.rules.ruleset import ActiveClause
from referee.rules.situation import Situation

MOST_OPEN_DUTIES = 100


def open_duties(
    state: State, clause: ActiveClause, player: str, situation: Situation, cause: Cause
) -> None:
    does, asked = clause.does, (state, clause, player, situation, cause)
    if forms := clause.forms(does.say, situation):
        _open(*asked, forms)
    if does.say_anything:
        _open(*asked, SOMETHING, any_words=True)
    if does.must_call:
        _open(*asked, SUIT_FORMS)
    for sound, amount in ((KNOCK, does.knock), (SLAP, does.slap)):
        if times := int(clause.amount(amount, situation)):
            _open(*asked, ((sound,),), left=times)


def ask_for_a_choice(
    state: State, clause: ActiveClause, situation: Situation, cause: Cause
) -> None:
    """The last choice is forgotten, so that a missed one leaves nothing in force."""
    kind = clause.does.choose
    if kind == "player" and clause.does.who == "chosen":
        choosers = [situation.player or NOBODY]
    else:
        choosers = targets.named_by(state, clause, situation, cause.skipped)
    for name in clause.choice_names:
        memory.store(state, name, None)
    for player in choosers:
        if allowed := _options_for(state, kind, player):
            _open(state, clause, player, situation, cause, tuple(allowed), options=allowed)


def _options_for(state: State, kind: str, chooser: str) -> Mapping[Words, str]:
    every = options(kind, state.setup.players)
    if kind == "rank":
        return every
    return {words: name for words, name in every.items() if name in state.seats and name != chooser}


def _open(
    state: State,
    clause: ActiveClause,
    player: str,
    situation: Situation,
    cause: Cause,
    forms: tuple[Words, ...],
    **details: Any,
) -> None:
    if player not in state.seats or len(state.open_duties()) >= MOST_OPEN_DUTIES:
        return
    does, time, leeway = clause.does, state.time, state.leeway(player)
    forgiven = (
        cause.doubtful
        or (clause.depends_on_count and state.hands[player].doubtful)
        or (clause.depends_on_history and state.uncertain_plays > 0)
        or memory.rests_on_a_guess(state, clause)
    )
    duty = Duty(
        player,
        clause,
        forms,
        situation,
        set_at=time.now,
        opens=round_time(time.now + clause.amount(does.window[0], situation, -1000) - leeway),
        closes=round_time(time.playing + clause.amount(does.window[1], situation) + leeway),
        sequence=time.sequence(),
        cards=int(clause.amount(does.cards, situation)),
        forgiven=forgiven,
        causes=(*cause.chain, clause.rule) if cause.penalty else (),
        penalty=cause.penalty,
        catch=clause.forms(does.catch, situation),
        **details,
    )
    state.duties.append(duty)
