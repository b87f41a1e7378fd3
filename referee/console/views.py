"""What each view is sent. Whatever the players may not know is left out here, not in the page."""

from dataclasses import asdict
from typing import Any

from referee.console import call_views
from referee.console.main_loop import MainLoop
from referee.console.past_evenings import by_author, scores
from referee.console.practice_view import practice_view
from referee.domain import events
from referee.game.announcements import Announcement
from referee.game.records import Notice
from referee.game.session import Session
from referee.runtime.live_game import LiveGame
from referee.runtime.practice_game import PracticeGame
from referee.transcript.story import Line, Story

Data = dict[str, Any]
ANSWER_SHOWN_FOR = 8.0  # seconds
MOST_NOTICES = 50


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
    return view | _table(activity, is_host) | (_for_the_host(activity) if is_host else {})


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
    hands = {name: game.player(name).hand_as_seen for name in game.setup.players if name in present}
    return {
        "round": evening.number,
        "top": game.showing and game.showing.symbol,
        "started": game.started,
        "paused": game.paused,
        "over": game.over,
        "winners": game.winners,
        "dealer": game.dealer,
        "players": [
            {
                "name": name,
                "cards": hand.count - hand.owed,
                "owed": hand.owed,
                "doubtful": hand.doubtful,
                "wins": wins[name],
                "playing": name in game.still_in,
            }
            for name, hand in hands.items()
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
        "timeline": _timeline(session, is_host),
        "answer": _answer(session),
        "faults": dict(pipeline.faults),
        "quiet": game.holds_fouls,
        "call": call_views.latest_call(evening.log),
        "recap": call_views.recap(evening.log),
        "disputes": [
            _timeline_entry(line, is_host)
            | {"round": log.number, "outcome": call_views.outcome(line)}
            for log, line in call_views.disputed_lines(evening)
        ],
        "rules_hold_at_once": evening.changes_hold_at_once,
    }


def _timeline(session: Session, is_host: bool) -> list[Data]:
    """The latest comes first. Each entry has a `key` that stays the same as the round goes on."""
    confirmable = {foul.id for foul in session.round.confirmable}
    may_see_doubts = is_host and not session.round.players_call  # the host plays too

    def is_shown(line: Line) -> bool:
        if line.kind == "suspicion":
            return may_see_doubts and line.ruling in confirmable
        if line.kind == "rethink":
            return may_see_doubts
        is_a_sound = isinstance(line.event, events.Knock | events.Slap)
        return not (is_a_sound or line.kind in ("speech", "talk", "escaped"))

    story = Story(session.evening, session.evening.log, unnamed=session.doubted_names)
    return [_timeline_entry(line, is_host) for line in reversed(story.lines) if is_shown(line)]


def _timeline_entry(line: Line, is_host: bool) -> Data:
    entry: Data = {"kind": line.kind, "key": f"{line.seq} {line.text}"}
    entry |= {"at": line.at, "text": line.text, "player": line.player}
    if isinstance(line.event, events.Flip | events.CardMove):
        has_a_card = isinstance(line.event, events.Flip | events.Play)
        player = getattr(line.event, "player", None)
        entry |= {"key": line.seq, "move": line.seq, "has_a_card": has_a_card, "player": player}
    if line.ruling:
        # The whole picture may show the cards in a hand.
        shown = ("pile", "sound", "heard", "doubt", *(["picture"] if is_host else []))
        evidence = line.evidence and {name: getattr(line.evidence, name) for name in shown}
        entry |= {"key": line.seq, "ruling": line.ruling, "evidence": evidence}
    if line.ruling and line.kind != "suspicion":
        entry |= {"kind": "penalty", "standing": [foul.id for foul in line.fouls]}
        entry |= {"disputed_by": line.disputed_by, "upheld": line.is_upheld}
    return entry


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


def _for_the_host(table: LiveGame) -> Data:
    session, pipeline, log = table.session, table.pipeline, table.session.evening.log
    notices = [record.entry for record in log.records if isinstance(record.entry, Notice)]
    return {
        "calls": [asdict(call) for call in pipeline.readiness.calls],
        "seat_question": (question := pipeline.seat_questions.on_the_board) and asdict(question),
        "believed_turn": session.round.turn,
        "clockwise": session.round.clockwise,
        "callable": _callable_rules(session),
        "undo": log.undoable and log.undoable.label,
        "notices": [asdict(notice) for notice in reversed(notices[-MOST_NOTICES:])],
        "warning": table.stored_session.warnings.get(log.number, ""),
    }


def _callable_rules(session: Session) -> dict[str, str]:
    """The host plays too, so an added rule goes by its number and author."""
    labels = {name: f"for {credit.label}" for name, credit in session.evening.credits.items()}
    called = session.round.rules_in_force.on("called")
    return {one.rule: labels.get(one.rule) or one.does.reason or one.rule for one in called}
