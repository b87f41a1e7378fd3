"""Sends each event to the part of the engine that handles it."""

import json
from dataclasses import replace

from referee.domain import events
from referee.domain.events import NOBODY, Event
from referee.engine import (
    accusations,
    calls,
    consequences,
    corrections,
    deadlines,
    draws,
    escapes,
    leaving,
    plays,
    sounds,
    table_cards,
    turns,
)
from referee.engine.duties import KNOCK, SLAP, Status
from referee.engine.state import State
from referee.rules.ruleset import make_rule


def apply(state: State, event: Event) -> list[Event]:
    """Applies one event, and returns it as it should be replayed.

    A replay must keep what really happened: a card that stayed on the pile stays there, and a
    draw that collected a penalty is no move even if that penalty is gone.
    """
    deadlines.advance(state, event.at)
    settled = [event]
    if isinstance(event, events.Withdraw):
        consequences.withdraw(state, event.ruling)
    elif isinstance(event, events.PlayOn):
        turns.play_on(state)
    elif isinstance(event, events.Suspend):
        state.ledger.suspended.add(event.kind)
    elif isinstance(event, events.Restore):
        state.ledger.suspended.discard(event.kind)
    elif isinstance(event, events.Leaves):
        leaving.leave(state, event.player)
    elif isinstance(event, events.Charge) and event.ruling:
        consequences.charge_as_recorded(state, event)
    elif state.over:
        return []
    elif isinstance(event, events.Call):
        calls.call(state, event)
    elif getattr(event, "player", NOBODY) in (*state.seats, NOBODY):
        settled = _apply_player_event(state, event) or _apply_table_event(state, event)
    if not state.over:
        deadlines.apply_follow_ups(state)
    return settled


def _apply_player_event(state: State, event: Event) -> list[Event]:
    """Returns the events to keep for replay, or an empty list if it was not handled."""
    match event:
        case events.Flip(_, card):
            plays.flip(state, card)
        case events.Play() if state.started:
            _before_a_move(state, event.player)
            return [replace(event, unsure=plays.play(state, event))]
        case events.Draw(at, player, count):
            if not draws.would_be_a_move(state, player):
                _card_for_a_foul(state, player)
            collected = min(count, state.hands[player].owed)
            draws.collect(state, player, collected)
            if count > collected and state.started:
                _before_a_move(state, player)
                draws.draw(state, player, count - collected)
            parts = (
                events.Collect(at, player, collected),
                events.Draw(at, player, count - collected),
            )
            return [part for part in parts if part.count]
        case events.Collect(_, player, count):
            _card_for_a_foul(state, player)
            draws.collect(state, player, count)
        case events.CannotDraw(_, player) if state.started:
            _before_a_move(state, player)
            draws.cannot_draw(state, player)
        case events.Say(_, player, text):
            sounds.hear_speech(state, player, text)
        case events.Knock(_, player):
            sounds.hear_sound(state, player, KNOCK)
        case events.Slap(_, player):
            sounds.hear_sound(state, player, SLAP)
        case events.TakeBack():
            state.refused = None
        case events.Stands():
            plays.let_stand(state)
        case events.Reshuffle():
            state.pile_size = min(state.pile_size, 1)
        case events.End():
            turns.end_round(state)
        case _:
            return []
    return [event]


def _before_a_move(state: State, mover: str) -> None:
    table_cards.take_back_if_told(state, mover)
    escapes.play_moves_on(state, mover)


def _card_for_a_foul(state: State, player: str) -> None:
    """At a real table, it is for the interpreter to say what a card was for."""
    if not state.ledger.defers:
        if not table_cards.awaiting_a_card(state, player):
            escapes.take_a_card_unasked(state, player)
        table_cards.give_the_card(state, player)


def _apply_table_event(state: State, event: Event) -> list[Event]:
    """Applies a decision of the table or the interpreter. Returns the events to keep for replay."""
    standing = list(state.ledger.standing.values())
    match event:
        case events.Assign(at, player):
            unassigned = [events.Confirm(at, p.id, player) for p in standing if p.player == NOBODY]
            return _apply_table_event(state, unassigned[0]) if unassigned else []
        case events.Overrule(at, player):
            latest = [penalty.id for penalty in standing if penalty.player == player][-1:]
            for ruling in latest:
                consequences.withdraw(state, ruling)
            return [events.Withdraw(at, ruling) for ruling in latest]
        case events.Confirm(_, ruling, player):
            consequences.confirm(state, ruling, player)
        case events.Charge():
            consequences.charge(state, event)
        case events.Wins(_, player):
            turns.declare_winner(state, player)
        case events.IsOut(_, player):
            turns.eliminate(state, player)
        case events.Penalise(_, player, reason):
            calls.table_penalty(state, player, reason)
        case events.Settle():
            accusations.settle(state, event)
        case events.Adopt(_, name, settings):
            state.ruleset = state.ruleset.adding(name, make_rule(json.loads(settings)))
        case events.Pause():
            sounds.pause(state)
        case events.Resume():
            sounds.resume(state)
        case events.StopCalling(_, rule) if rule in state.ruleset.rules:
            _stop_calling(state, rule)
        case events.WarmUp():
            state.ledger.warm_up = True
        case events.SetTop(_, card):
            plays.set_top(state, card)
        case events.SetTurn(_, player):
            state.forced = state.forced if player == state.turn else None
            turns.give_turn(state, player)
        case events.SetDirection(_, clockwise):
            state.clockwise = clockwise
        case events.SetCount(_, player, count, owed):
            hand = state.hands[player]
            hand.count, hand.owed, hand.doubtful = count + owed, owed, False
        case events.DoubtCount(_, player):
            state.hands[player].doubtful = True
            for duty in state.open_duties():
                duty.forgiven |= duty.player == player and duty.clause.depends_on_count
        case events.Waive(_, player, rule):
            duties = [d for d in state.open_duties() if (d.player, d.clause.rule) == (player, rule)]
            if duties:
                duties[0].status = Status.LAPSED
        case events.RefereeSpeaks(_, until):
            deadlines.give_time_back(state, until)
        case corrections.Gap():
            corrections.wait(state, event)
        case events.Undo():
            corrections.start_afresh(state)
    return [event]


def _stop_calling(state: State, rule: str) -> None:
    state.ruleset = state.ruleset.dropping(rule)
    if state.clock and state.clock.clause.rule == rule:
        state.clock = None
    for duty in state.open_duties():
        if duty.clause.rule == rule:
            duty.status = Status.LAPSED
