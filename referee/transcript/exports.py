"""A session as Markdown, CSV, subtitles or a script. page.py makes the HTML."""

import csv
import io
import re

from referee.domain import events
from referee.errors import RefereeError
from referee.script import format_script
from referee.transcript.archive import Archive, PastRound
from referee.transcript.narrative import RoundNarrative
from referee.transcript.wording import printable, timestamp

SUBTITLE_LASTS = 3.0  # seconds
_MARKED = {"penalty": "**{}**", "withdrawn": "~~{}~~", "suspicion": "*{}*", "notice": "*{}*"}


def as_markdown(archive: Archive, chapters: list[RoundNarrative]) -> str:
    lines = [f"# Mao, {_plain(archive.started)}"]
    for chapter in chapters:
        game = chapter.game
        lines += [
            "",
            f"## Round {chapter.number}",
            "",
            "| Player | Penalties | Cards | |",
            "| --- | --- | --- | --- |",
        ]
        for player in game.setup.players:
            penalties = chapter.penalties_of(player)
            cards, won = sum(penalty.cards for penalty in penalties), player in game.winners
            lines.append(f"| {_plain(player)} | {len(penalties)} | {cards} | {'won' * won} |")
        lines.append("")
        for line in chapter.lines:
            text = _MARKED.get(line.kind, "{}").format(_plain(line.text))
            lines.append(
                f"- `{timestamp(line.at).strip()}` {text}"
                + f" ({_plain(line.rule)})" * bool(line.rule)
            )
        if chapter.rules:
            lines += ["", "### Rules", "", *(f"- {_plain(rule)}" for rule in chapter.rules)]
    return "\n".join(lines) + "\n"


def as_csv(chapters: list[RoundNarrative]) -> str:
    content = io.StringIO()
    writer = csv.writer(content, lineterminator="\n")
    writer.writerow(["round", "seconds", "kind", "player", "cards", "text", "rule"])
    for chapter in chapters:
        for line in chapter.lines:
            texts = (line.kind, line.player, " ".join(map(str, line.cards)), line.text, line.rule)
            writer.writerow([chapter.number, f"{line.at:.2f}", *map(_inert, texts)])
    return content.getvalue()


def as_subtitles(chapters: list[RoundNarrative]) -> str:
    lines = [
        line
        for chapter in chapters
        for line in chapter.lines
        if line.kind not in ("notice", "suspicion")
    ]
    cues = []
    for number, line in enumerate(lines, 1):
        # Players take <tags> and {braces} for styling.
        text = _one_line(line.text).translate(str.maketrans("<>{}", "‹›()"))
        span = f"{_srt_time(line.at)} --> {_srt_time(line.at + SUBTITLE_LASTS)}"
        cues.append(f"{number}\n{span}\n{text}{' (withdrawn)' * (line.kind == 'withdrawn')}\n")
    return "\n".join(cues)


def as_script(past: PastRound, reveal: bool) -> str:
    if past.hidden and not reveal:
        raise RefereeError("That round had secret rules, which a script would show. Add --reveal.")
    closing = (
        [] if past.events and isinstance(past.events[-1], events.End) else [events.End(past.ended)]
    )
    return format_script(past.ruleset, past.setup, [*past.events, *closing])


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|~&#!])", r"\\\1", _one_line(text))


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and may split cells at a semicolon."""
    return re.sub(r"(^|;)\s*(?=[=+\-@＝＋－＠])", r"\1'", _one_line(text))


def _srt_time(seconds: float) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"
