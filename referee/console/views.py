"""What each view is sent. Whatever the players may not know is left out here, not in the page."""

from typing import Any

from referee.console.main_loop import Activity, MainLoop
from referee.console.recent_history import RecentHistory
from referee.console.saved_games import by_author
from referee.domain.cards import RANKS
from referee.game.announcements import culprit, reason_for
from referee.game.session import Session
from referee.practice.progress import learnable
from referee.runtime.live_game import LiveGame
from referee.runtime.practice_game import PracticeGame

Data = dict[str, Any]


def current_view(loop: MainLoop, is_host: bool) -> Data:
    if not (loop.activity and loop.history):
        return {"mode": "setup", "host": is_host, **(_calibration(loop) if is_host else {})}
    activity, history = loop.activity, loop.history
    view = _for_everyone(activity, history) | {"host": is_host, "running": loop.running}
    if isinstance(activity, PracticeGame):
        view |= _practice(activity, is_host)
    return view | (_for_the_host(activity, history) if is_host else {})


def _calibration(loop: MainLoop) -> Data:
    calibration = loop.preview.calibration
    return {
        "picture": loop.preview.picture is not None,
        "guidance": loop.preview.guidance[-2:] if calibration else [],
        "learned": calibration.profile.as_data() if calibration and calibration.profile else None,
    }


def _for_everyone(activity: Activity, history: RecentHistory) -> Data:
    session = activity.session
    evening, game = session.evening, session.round
    # Whose turn it is gives away every rule that skips or reverses.
    open_play = not (session.hidden or game.rules_in_force.customs.secret or game.over)
    wins, standing = evening.wins, {penalty.id for penalty in game.penalties}
    penalties = evening.penalties
    present = (name for name in game.setup.players if name in (*evening.players, *game.still_in))
    hands = {name: game.player(name).hand for name in present}
    faults = activity.pipeline.faults if isinstance(activity, LiveGame) else {}
    senses = activity.pipeline.interpreter.history if isinstance(activity, LiveGame) else None
    counted = senses is None or (senses.knows_seats and senses.watches_stock)
    return {
        "mode": "table",
        "round": evening.number,
        "top": game.top_card and game.top_card.symbol,
        "turn": game.turn if open_play and game.started and counted else None,
        "paused": game.paused,
        "over": game.over,
        "rule_maker": evening.rule_maker if evening.may_add else None,
        "group": keeper.group.name if (keeper := activity.stored_session.keeper) else None,
        "added": by_author(evening.added_rules),
        "scores": [(name, wins[name], penalties[name]) for name in evening.everyone],
        "players": [
            {
                "name": name,
                "cards": hand.count - hand.owed if counted else None,
                "doubtful": hand.doubtful,
                "wins": wins[name],
            }
            for name, hand in hands.items()
        ],
        "calls": [
            {
                "at": call["at"],
                "text": call["text"],
                "penalty": bool(call["rulings"]),
                "standing": [number for number in call["rulings"] if number in standing],
                "evidence": _evidence(history, call["rulings"][0]) if call["rulings"] else None,
            }
            for call in reversed(history.calls)
        ],
        "story": list(history.story),
        "faults": faults,
        "quiet": session.muted_rulings,
    }


def _for_the_host(activity: Activity, history: RecentHistory) -> Data:
    session = activity.session
    game = session.round
    return {
        "turn": None if game.over or isinstance(activity, PracticeGame) else game.turn,
        "notices": list(history.notices),
        "suspicions": _suspicions(session, history),
        "unclaimed": [p.id for p in game.penalties if p.player not in game.setup.players],
        "callable": _callable_rules(session),
        "picture": isinstance(activity, LiveGame) and activity.picture is not None,
        "ranks": RANKS,
        "folder": str(activity.stored_session.folder),
    }


def _callable_rules(session: Session) -> dict[str, str]:
    """The host plays too, so an added rule goes by its number and author."""
    labels = {name: f"for {credit.label}" for name, credit in session.evening.credits.items()}
    called = session.round.rules_in_force.on("called")
    return {one.rule: labels.get(one.rule) or one.does.reason or one.rule for one in called}


def _suspicions(session: Session, history: RecentHistory) -> list[Data]:
    customs, pending = session.round.ruleset.customs, session.round.open_suspicions
    return [
        {
            "id": penalty.id,
            "at": penalty.at,
            "player": penalty.player,
            "text": f"{culprit(penalty)}: {reason_for(penalty, customs, session.learners)}?",
            "evidence": _evidence(history, penalty.id),
        }
        for penalty in pending[:-5:-1]
    ]


def _practice(practice_game: PracticeGame, is_host: bool) -> Data:
    tutor = practice_game.tutor
    progress, syllabus = tutor.progress, tutor.syllabus
    view = {
        "mode": "practice",
        "over": tutor.is_over,
        "learner": tutor.learner,
        "hand": [{"card": str(card), "symbol": card.symbol} for card in tutor.hand],
        "top": tutor.table.pile[-1].symbol,
        "listens": practice_game.listens,
        "headline": tutor.headline,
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


def _evidence(history: RecentHistory, ruling: int) -> Data | None:
    record = history.evidence.get(ruling)
    return record and {key: record.get(key) for key in ("picture", "sound", "heard", "doubt")}
