"""What the practice page is sent: the learner's screen, and their progress."""

from collections.abc import Sequence
from typing import Any

from referee.practice.screen import Happening
from referee.runtime.practice_game import PracticeGame

Data = dict[str, Any]
FEED_LENGTH = 60


def practice_view(practice_game: PracticeGame) -> Data:
    tutor = practice_game.tutor
    sight, feed = tutor.sight, _feed(tutor.screen.happenings)
    ruling = tutor.screen.latest_ruling()
    heard = (one.words for one in sight.happenings if one.player != sight.learner)
    return {
        "mode": "practice",
        "round": sight.round,
        "over": sight.is_over,
        "learner": sight.learner,
        "first_time": tutor.is_first_time and sight.round == 1,
        "seats": [{"name": name, "cards": cards} for name, cards in sight.counts.items()],
        "pile": [card.symbol for card in sight.pile],
        "stock": sight.stock,
        "can_draw": sight.can_draw,
        "hand": [{"card": str(card), "symbol": card.symbol} for card in sight.hand],
        "prompted": sight.is_prompted,
        "feed": feed[-FEED_LENGTH:],
        "ruling": next((one for one in feed[::-1] if sight.happenings[one["id"]] is ruling), None),
        "heard": sorted({phrase for words in heard for phrase in words.split(", ") if phrase}),
        "replays": [_feed(one) for one in tutor.screen.replays()] if sight.is_over else [],
        "listens": practice_game.listens,
        "may_speak": practice_game.page_may_speak,
        "headline": tutor.headline,
        "curve": tutor.progress.curve[-30:],
        "notebook": [{"reading": one.reading, "date": str(one.date)} for one in tutor.notebook],
        "secrets": len(tutor.course.secrets),
    }


def _feed(happenings: Sequence[Happening]) -> list[Data]:
    feed: list[Data] = []
    for place, one in enumerate(happenings):
        if one.kind == "back":
            next(entry for entry in feed[::-1] if entry["kind"] == "play")["refused"] = True
            continue
        shown = {"kind": one.kind, "player": one.player, "text": one.text, "words": one.words}
        feed.append(shown | {"id": place, "card": one.card and one.card.symbol, "aloud": one.aloud})
    return feed
