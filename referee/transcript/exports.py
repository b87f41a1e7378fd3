"""A session as Markdown, CSV, subtitles or a script. page.py makes the HTML."""

import csv
import io
import re
from dataclasses import astuple

from referee.domain import events
from referee.errors import RefereeError
from referee.script import format_script
from referee.transcript.archive import Archive
from referee.transcript.narrative import RoundNarrative, totals
from referee.transcript.past_round import PastRound
from referee.transcript.wording import printable, timestamp

SUBTITLE_LASTS = 3.0  # seconds
_MARKDOWN_STYLES = {
    "penalty": "**{}**",
    "withdrawn": "~~{}~~",
    "suspicion": "*{}*",
    "notice": "*{}*",
    "correction": "*{}*",
}


def as_markdown(archive: Archive, narratives: list[RoundNarrative]) -> str:
    lines = [f"# {_escape_markdown(archive.title)}", ""]
    lines += ["| Player | Rounds | Wins | Penalties | Penalty cards |", "| --- " * 5 + "|"]
    for total in totals(narratives):
        lines.append(f"| {' | '.join(_escape_markdown(str(cell)) for cell in astuple(total))} |")
    for narrative in narratives:
        game = narrative.game
        lines += [
            "",
            f"## Round {narrative.number}",
            "",
            "| Player | Penalties | Penalty cards | |",
            "| --- | --- | --- | --- |",
        ]
        for player in game.setup.players:
            penalties = narrative.penalties_of(player)
            cards, won = sum(penalty.cards for penalty in penalties), player in game.winners
            result = "won" if won else ""
            lines.append(f"| {_escape_markdown(player)} | {len(penalties)} | {cards} | {result} |")
        lines.append("")
        for line in narrative.lines:
            text = _MARKDOWN_STYLES.get(line.kind, "{}").format(_escape_markdown(line.text))
            rule = f" ({_escape_markdown(line.rule)})" if line.rule else ""
            lines.append(f"- `{timestamp(line.at).strip()}` {text}{rule}")
        if narrative.rules:
            lines += ["", "### Rules", ""]
            lines += [f"- {_escape_markdown(rule)}" for rule in narrative.rules]
    return "\n".join(lines) + "\n"


def as_csv(narratives: list[RoundNarrative]) -> str:
    content = io.StringIO()
    writer = csv.writer(content, lineterminator="\n")
    writer.writerow(["round", "seconds", "kind", "player", "cards", "text", "rule"])
    for narrative in narratives:
        for line in narrative.lines:
            texts = (line.kind, line.player, " ".join(map(str, line.cards)), line.text, line.rule)
            writer.writerow([narrative.number, f"{line.at:.2f}", *map(_escape_formulas, texts)])
    return content.getvalue()


def as_subtitles(narratives: list[RoundNarrative]) -> str:
    lines = [
        line
        for narrative in narratives
        for line in narrative.lines
        if line.kind not in ("notice", "suspicion")
    ]
    cues = []
    for number, line in enumerate(lines, 1):
        # Video players treat <tags> and {braces} as styling.
        text = _one_line(line.text).translate(str.maketrans("<>{}", "‹›()"))
        span = f"{_srt_time(line.at)} --> {_srt_time(line.at + SUBTITLE_LASTS)}"
        note = " (withdrawn)" if line.kind == "withdrawn" else ""
        cues.append(f"{number}\n{span}\n{text}{note}\n")
    return "\n".join(cues)


def as_script(past: PastRound, reveal: bool) -> str:
    if past.hidden and not reveal:
        raise RefereeError(
            "That round had secret rules, which a script would show.", "Add --reveal."
        )
    has_ended = past.events and isinstance(past.events[-1], events.End)
    closing = [] if has_ended else [events.End(past.ended)]
    return format_script(past.ruleset, past.setup, [*past.events, *closing])


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|~&#!])", r"\\\1", _one_line(text))


def _escape_formulas(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, and may split cells at a semicolon."""
    return re.sub(r"(^|;)\s*(?=[=+\-@＝＋－＠])", r"\1'", _one_line(text))


def _srt_time(seconds: float) -> str:
    whole, thousandths = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02},{thousandths:03}"
