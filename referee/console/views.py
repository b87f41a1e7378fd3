"""What each view is sent. Whatever the players may not know is left out here, not in the page."""

from dataclasses import asdict
from typing import Any

from referee.console import call_views, timeline_views
from referee.console.main_loop import MainLoop
from referee.console.past_evenings import by_author, scores
from referee.console.practice_view import practice_view
from referee.domain import events
from referee.game.announcements import Announcement
from referee.game.as_seen import hand_as_shown, top_card
from referee.game.guessing import guesses_left
from referee.game.own_rules import caught_by
from referee.game.records import Notice
from referee.game.session import Session
from referee.runtime.live_game import LiveGame
from referee.runtime.practice_game import PracticeGame

Data = dict[str, Any]
ANSWER_SHOWN_FOR = 8.0  # seconds
MOST_NOTICES = MOST_CATCHES = 50


def current_view(loop: MainLoop, is_host: bool, phone: str = "") -> Data:
    activity = loop.activity
    loop.phones.hear_from(phone)
    view: Data = {"host": is_host} | _names(loop, is_host, phone)
    if not activity:
        preview = loop.preview.view() if is_host else None
        return view | {
            "mode": "setup",
            "result": loop.result and loop.result.view,
            "preview": preview,
            "choices": loop.choices.model_dump() if is_host else None,
        }
    if isinstance(activity, PracticeGame):
        return view | practice_view(activity)
    view |= _round(activity.session) | {"running": loop.running, "demo": loop.is_demo}
    view |= _table(activity, is_host)
    return view | (_for_the_host(activity) if is_host else _for_a_player(activity, view["me"]))


def _names(loop: MainLoop, is_host: bool, phone: str) -> Data:
    table, phones = loop.table, loop.phones
    asking = {key: {"name": k.asks_for, "code": k.code} for key, k in phones.asking(table).items()}
    view = {"names": table.names, "held": phones.held(table), "phones": phones.present(table)}
    if is_host:
        return view | {"asking": list(asking.values())}
    return view | {"me": phones.name_of(phone, table), "asks": asking.get(phone)}


def _round(session: Session) -> Data:
    evening, game = session.evening, session.round
    present, wins = (*evening.lineup.players, *game.still_in), evening.wins
    return {
        "round": evening.number,
        "top": (top := top_card(evening.log)) and top.symbol,
        "started": game.started,
        "paused": game.paused,
        "over": game.over,
        "winners": game.winners,
        "dealer": game.dealer,
        "players": [
            {"name": name, "wins": wins[name], "playing": name in game.still_in}
            | asdict(hand_as_shown(name, evening.log))
            for name in game.setup.players
            if name in present
        ],
    }


def _table(table: LiveGame, is_host: bool) -> Data:
    session, pipeline, keeper = table.session, table.pipeline, table.stored_session.keeper
    evening, game, senses = session.evening, session.round, pipeline.interpreter.history
    is_counted = senses.watches_stock and not session.doubted_names
    # Whose turn it is gives away every rule that skips or reverses.
    is_open_play = not (session.hidden or game.rules_in_force.customs.secret or game.over)
    is_open_play &= not game.players_call
    return {
        "mode": "table",
        "now": game.now,
        "turn": game.turn if is_open_play and game.started and is_counted else None,
        "counted": is_counted or not game.plays,
        "cards_each": game.setup.cards_each(game.ruleset.customs),
        "group": keeper and keeper.group.name,
        "scores": scores(evening),
        "next_players": evening.lineup.players,
        "next_dealer": evening.next_setup().dealer,
        "rule_maker": evening.rule_adder,
        "added": by_author(evening.lineup.added_rules),
        "owed_a_rule": evening.lineup.owed_a_rule,
        "custom": game.ruleset.customs.next_round.model_dump(),
        "new_rules": by_author(evening.new_rules),
        "timeline": timeline_views.timeline(session, is_host),
        "answer": _answer(session),
        "faults": dict(pipeline.faults),
        "quiet": game.holds_fouls,
        "call": call_views.latest_call(evening.log),
        "recap": call_views.recap(evening.log),
        "disputes": timeline_views.disputes(evening, is_host),
        "guesses_left": {name: guesses_left(evening, name) for name in evening.everyone},
        "rules_hold_at_once": evening.changes_hold_at_once,
    }


def _answer(session: Session) -> str:
    """The latest announcement, while it is fresh, unless it is a penalty or has been taken back."""
    for entry in (record.entry for record in reversed(session.evening.log.records)):
        if isinstance(entry, events.Undo | events.Retract | events.PlayOn):
            break
        if isinstance(entry, Announcement) and entry.about != "notice":
            is_fresh = session.now - entry.at < ANSWER_SHOWN_FOR
            is_shown_elsewhere = entry.rulings or entry.about == "verdict"
            return entry.text if is_fresh and not is_shown_elsewhere else ""
    return ""


def _for_a_player(table: LiveGame, player: str) -> Data:
    catches = caught_by(table.session.evening, player)
    return {"caught": [asdict(one) for one in catches][-MOST_CATCHES:]}


def _for_the_host(table: LiveGame) -> Data:
    session, pipeline, log = table.session, table.pipeline, table.session.evening.log
    notices = [record.entry for record in log.records if isinstance(record.entry, Notice)]
    return {
        "calls": [asdict(call) for call in pipeline.readiness.calls],
        "has_a_secret": bool(log.secret_rules),
        "seat_question": (question := pipeline.seat_questions.on_the_board) and asdict(question),
        "believed_turn": None if log.secret_rules else session.round.turn,
        "clockwise": None if log.secret_rules else session.round.clockwise,
        "callable": _callable_rules(session),
        "undo": log.undoable and log.undoable.label,
        "notices": [asdict(notice) for notice in reversed(notices[-MOST_NOTICES:])],
        "warning": table.stored_session.warnings.get(log.number, ""),
    }


def _callable_rules(session: Session) -> dict[str, str]:
    """The host plays too, so every added rule is listed by its number, whatever its kind."""
    rules, credits = session.round.rules_in_force, session.evening.credits
    added = {name: credits[name] for name in session.evening.log.secret_rules & credits.keys()}
    called = {c.rule: c.does.reason or c.rule for c in rules.on("called") if c.rule not in added}
    in_force = sorted((added[name] for name in added.keys() & rules.ids), key=lambda c: c.number)
    return called | {str(credit.number): f"for {credit.label}" for credit in in_force}
