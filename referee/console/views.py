"""What each view is sent. Whatever the players may not know is left out here, not in the page."""

from typing import Any

from referee.announcements import culprit, reason_for
from referee.cards import RANKS
from referee.console.board import Board
from referee.console.desk import Activity, Desk
from referee.practising import Practising
from referee.refereeing import Refereeing
from referee.session import Session
from referee.training.progress import learnable
from referee.transcript.story import is_worth_telling

Data = dict[str, Any]


def view_of_desk(desk: Desk, is_host: bool) -> Data:
    if not (desk.activity and desk.board):
        return {"mode": "setup", "host": is_host, **(_calibration(desk) if is_host else {})}
    activity, board = desk.activity, desk.board
    view = _for_everyone(activity, board) | {"host": is_host, "running": desk.running}
    if isinstance(activity, Practising):
        view |= _practice(activity, is_host)
    return view | (_for_the_host(activity, board) if is_host else {})


def _calibration(desk: Desk) -> Data:
    calibration = desk.preview.calibration
    return {
        "picture": desk.preview.picture is not None,
        "guidance": desk.preview.guidance[-2:] if calibration else [],
        "learned": calibration.profile.as_data() if calibration and calibration.profile else None,
    }


def _for_everyone(activity: Activity, board: Board) -> Data:
    session = activity.session
    evening, state = session.evening, session.round.state
    # Whose turn it is gives away every rule that skips or reverses.
    open_play = not (session.hidden or state.ruleset.customs.secret or state.over)
    wins, standing = evening.wins, state.ledger.standing
    faults = activity.pipeline.faults if isinstance(activity, Refereeing) else {}
    senses = activity.pipeline.interpreter.senses if isinstance(activity, Refereeing) else None
    counted = senses is None or (senses.knows_seats and senses.watches_stock)
    return {
        "mode": "table",
        "round": evening.number,
        "top": state.face_up and state.face_up.symbol,
        "turn": state.turn if open_play and state.started and counted else None,
        "paused": state.time.paused,
        "over": state.over,
        "rule_maker": evening.rule_maker if evening.ruleset.customs.next_round.may_add else None,
        "players": [
            {
                "name": name,
                "cards": hand.count - hand.owed if counted else None,
                "doubtful": hand.doubtful,
                "wins": wins[name],
            }
            for name, hand in state.hands.items()
        ],
        "calls": [
            {
                "at": call["at"],
                "text": call["text"],
                "penalty": bool(call["rulings"]),
                "standing": [number for number in call["rulings"] if number in standing],
                "evidence": _evidence(board, call["rulings"][0]) if call["rulings"] else None,
            }
            for call in reversed(board.calls)
        ],
        "story": list(board.story),
        "faults": faults,
        "quiet": session.muted_rulings,
    }


def _for_the_host(activity: Activity, board: Board) -> Data:
    session = activity.session
    state = session.round.state
    return {
        "turn": None if state.over or isinstance(activity, Practising) else state.turn,
        "notices": list(board.notices),
        "suspicions": _suspicions(session, board),
        "unclaimed": [p.id for p in session.round.penalties if p.player not in state.hands],
        "callable": {c.rule: c.does.reason or c.rule for c in state.ruleset.on("called")},
        "picture": isinstance(activity, Refereeing) and activity.picture is not None,
        "ranks": RANKS,
        "folder": str(activity.sitting.folder),
    }


def _suspicions(session: Session, board: Board) -> list[Data]:
    ledger, customs = session.round.state.ledger, session.round.ruleset.customs
    pending = [
        p for p in ledger.suspicions.values() if p.id not in ledger.charged and is_worth_telling(p)
    ]
    return [
        {
            "id": penalty.id,
            "at": penalty.at,
            "player": penalty.player,
            "text": f"{culprit(penalty)}: {reason_for(penalty, customs, session.learners)}?",
            "evidence": _evidence(board, penalty.id),
        }
        for penalty in pending[:-5:-1]
    ]


def _practice(practising: Practising, is_host: bool) -> Data:
    practice = practising.practice
    progress, syllabus = practice.progress, practice.syllabus
    view = {
        "mode": "practice",
        "over": practice.is_over,
        "learner": practice.learner,
        "hand": [{"card": str(card), "symbol": card.symbol} for card in practice.hand],
        "top": practice.table.pile[-1].symbol,
        "listens": practising.listens,
        "headline": practice.headline,
        "curve": progress.curve[-30:],
    }
    if is_host:
        view["mastery"] = [
            {
                "rule": name,
                "chances": len(progress.record(syllabus, name)),
                "slips": sum(progress.record(syllabus, name)),
                "mastered": progress.has_mastered(syllabus, name),
            }
            for name in learnable(syllabus)
        ]
    return view


def _evidence(board: Board, ruling: int) -> Data | None:
    record = board.evidence.get(ruling)
    return record and {key: record.get(key) for key in ("picture", "sound", "heard", "doubt")}
