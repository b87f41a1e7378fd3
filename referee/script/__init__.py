"""A game as plain text. docs/scripts.md gives the format."""

from referee.script.script_file import Script, format_script, parse_script, read_script

__all__ = ["Script", "format_script", "parse_script", "read_script"]
