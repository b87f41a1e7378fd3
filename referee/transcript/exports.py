"""A session as Markdown, CSV, subtitles or a script. page.py makes the HTML."""

import csv
import io
import re
from dataclasses import astuple
from enum import StrEnum

from referee.domain import events
from referee.domain.words import printable
from referee.errors import RefereeError
from referee.game.evening import totals
from referee.game.wording import timestamp
from referee.script import format_script
from referee.transcript.archive import Archive
from referee.transcript.story import Line, Story

SUBTITLE_LASTS = 3.0  # seconds
_MARKDOWN_STYLES = {
    "penalty": "**{}**",
    "withdrawn": "~~{}~~",
    "suspicion": "*{}*",
    "escaped": "*{}*",
    "correction": "*{}*",
    "rethink": "*{}*",
}


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    CSV = "csv"
    SRT = "srt"
    MAO = "mao"

    def for_a_file(self, text: str) -> str:
        """Excel takes a CSV file for UTF-8 only if it starts with a byte order mark."""
        return "\ufeff" + text if self is Format.CSV else text


def export(archive: Archive, kind: Format, number: int | None = None, reveal: bool = False) -> str:
    """With no `number`, a script is of the last round, and the others are of them all."""
    if kind is Format.MAO:
        return as_script(Story(archive.evening, archive.round(number), reveal), reveal)
    rounds = archive.rounds if number is None else [archive.round(number)]
    stories = [Story(archive.evening, log, reveal) for log in rounds]
    if kind in (Format.CSV, Format.SRT):
        return as_csv(stories) if kind is Format.CSV else as_subtitles(stories)
    header = archive.evening.header
    title = f"{header.group or 'Mao'}, {header.began}"
    remarks = [] if archive.evening.is_closed else ["This evening was interrupted."]
    if any(log.is_damaged for log in rounds):
        remarks.append("Its journal is damaged, so it may lack some lines.")
    if kind is Format.MD:
        return as_markdown(title, remarks, stories)
    from referee.transcript.page import as_page  # Jinja is slow to load

    return printable(as_page(title, remarks, stories, archive.folder))


def as_markdown(title: str, remarks: list[str], stories: list[Story]) -> str:
    lines = [f"# {_escape_markdown(title)}", "", *(f"{remark}\n" for remark in remarks)]
    lines += [
        "| Player | Rounds | Wins | Penalties | Penalty cards | Catches | Bad calls |",
        "| --- " * 7 + "|",
    ]
    for total in totals(story.log for story in stories):
        lines.append(f"| {' | '.join(_escape_markdown(str(cell)) for cell in astuple(total))} |")
    for story in (story for story in stories if story.is_worth_telling):
        lines += ["", f"## Round {story.log.number}", ""]
        lines += ["| Player | Penalties | Penalty cards | |", "| --- | --- | --- | --- |"]
        for row in totals([story.log]):
            name = _escape_markdown(row.player)
            result = "won" if row.player in story.log.game.winners else ""
            lines.append(f"| {name} | {row.penalties} | {row.penalty_cards} | {result} |")
        lines.append("")
        for line in story.lines:
            text = _MARKDOWN_STYLES.get(line.kind, "{}").format(_escape_markdown(line.in_full))
            rule = f" ({_escape_markdown(rule)})" if (rule := story.rules_behind(line)) else ""
            lines.append(f"- `{timestamp(line.at).strip()}` {text}{rule}")
        if story.recap:
            lines += ["", "### Recap", "", *(f"- {_escape_markdown(one)}" for one in story.recap)]
        if story.rules:
            lines += ["", "### Rules", "", *(f"- {_escape_markdown(rule)}" for rule in story.rules)]
    return "\n".join(lines) + "\n"


def as_csv(stories: list[Story]) -> str:
    content = io.StringIO()
    writer = csv.writer(content, lineterminator="\n")
    writer.writerow(["round", "seconds", "kind", "player", "cards", "text", "rule"])
    for story in stories:
        for line in story.lines:
            cards = " ".join(map(str, line.cards))
            texts = (line.kind, line.player, cards, line.in_full, story.rules_behind(line))
            writer.writerow([story.log.number, f"{line.at:.2f}", *map(_escape_formulas, texts)])
        end = max((line.at for line in story.lines), default=story.log.began.at)
        for rule in map(_escape_formulas, story.added_rules):
            writer.writerow([story.log.number, f"{end:.2f}", "rule", "", "", rule, ""])
    return content.getvalue()


def as_subtitles(stories: list[Story]) -> str:
    lines = [line for story in stories for line in story.lines if line.kind != "suspicion"]
    end = max((line.at for line in lines), default=0)
    rules = dict.fromkeys(rule for story in stories for rule in story.added_rules)
    lines += [Line(end + n * SUBTITLE_LASTS, "rule", rule) for n, rule in enumerate(rules, 1)]
    cues = []
    for number, line in enumerate(lines, 1):
        # Video players treat <tags> and {braces} as styling.
        text = _one_line(line.text).translate(str.maketrans("<>{}", "‹›()"))
        span = f"{_srt_time(line.at)} --> {_srt_time(line.at + SUBTITLE_LASTS)}"
        note = " (withdrawn)" if line.kind == "withdrawn" else ""
        cues.append(f"{number}\n{span}\n{text}{note}\n")
    return "\n".join(cues)


def as_script(story: Story, reveal: bool) -> str:
    if (log := story.log).hidden and not reveal:
        raise RefereeError(
            "That round had secret rules, which a script would show.", "Add --reveal."
        )
    game, told = log.game, [step.event for step in log.game.steps]
    closing = [] if told and isinstance(told[-1], events.End) else [events.End(game.now)]
    comments = "".join(f"# {_one_line(rule)}\n" for rule in story.added_rules)
    return format_script(game.ruleset, game.setup, [*told, *closing]) + comments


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
