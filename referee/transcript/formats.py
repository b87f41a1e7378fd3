"""The formats in which a session can be exported."""

from enum import StrEnum

from referee.transcript import exports
from referee.transcript.archive import Archive
from referee.transcript.narrative import narrate


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    CSV = "csv"
    SRT = "srt"
    MAO = "mao"

    def for_a_file(self, text: str) -> str:
        """Excel takes a CSV file for UTF-8 only if it starts with a byte order mark."""
        return "\ufeff" + text if self is Format.CSV else text


def export(archive: Archive, kind: Format, number: int | None, reveal: bool) -> str:
    if kind is Format.MAO:
        return exports.as_script(archive.round(number), reveal)
    narratives = narrate(archive, reveal, number)
    match kind:
        case Format.HTML:
            from referee.transcript.page import as_page  # Jinja is slow to load

            return as_page(archive, narratives)
        case Format.CSV:
            return exports.as_csv(narratives)
        case Format.SRT:
            return exports.as_subtitles(narratives)
        case Format.MD:
            return exports.as_markdown(archive, narratives)
