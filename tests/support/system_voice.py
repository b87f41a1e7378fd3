"""Stands in for `say` and `powershell`, and refuses what their manuals do not allow.

Usage: system_voice.py FOLDER PROGRAM ARGUMENTS. Each call takes its outcome from the next line of
FOLDER/outcomes.txt, and adds what it was given to FOLDER/said.txt. The system's own voice is
German, so a call that asks for no plain English one is refused too.
"""

import argparse
import os
import re
import struct
import sys
from pathlib import Path

MAC_VOICES = """\
Anna                de_DE    # Hallo! Ich heiße Anna.
Bad News            en_US    # Hello! My name is Bad News.
Daniel (English (UK)) en_GB    # Hello! My name is Daniel.
"""


def say(arguments):
    if arguments == ("-v", "?"):
        sys.stdout.buffer.write(MAC_VOICES.encode())
        sys.exit()
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("-o", "--output-file", required=True)
    parser.add_argument("-f", "--input-file", choices=["-"])
    parser.add_argument("-v", choices=["Daniel (English (UK))"], required=True)
    parser.add_argument("--data-format", default="")
    given = parser.parse_args(arguments)
    pcm = re.fullmatch(r"LEI16@(\d+)", given.data_format)
    if not (pcm and given.output_file.endswith(".wav")):
        sys.exit("Opening output file failed: fmt?")
    text = re.sub(r"\[\[.*?]]", "", sys.stdin.buffer.read().decode())  # an embedded command
    return text, given.output_file, int(pcm[1])


def powershell(arguments):
    *switches, flag, command = arguments
    assert flag == "-Command" and set(switches) <= {"-NoLogo", "-NoProfile", "-NonInteractive"}
    assert '"' not in command  # the command line would lose it
    steps = re.search(
        r"Add-Type -AssemblyName System\.Speech; .*"
        r"GetInstalledVoices\(\) .* Culture -Like 'en\*' .*\.SelectVoice\(.*"
        r"SpeechAudioFormatInfo -ArgumentList (?P<rate>\d+), .*::Sixteen.*::Mono.*"
        r"\.SetOutputToWaveFile\(\$env:(?P<file>\w+), \$\w+\); .*"
        r"\.Speak\(\$env:(?P<text>\w+)\); .*\.SetOutputToNull\(\)",
        command,
    )
    return os.environ[steps["text"]], os.environ[steps["file"]], int(steps["rate"])


def wav(sound, rate):
    """With padding before the sound, as on a Mac, and Windows' longer format chunk."""
    form = struct.pack("<HHIIHHH", 1, 1, rate, 2 * rate, 2, 16, 0)
    chunks = {b"fmt ": form, b"FLLR": bytes(4000), b"data": sound}
    body = b"".join(name + struct.pack("<I", len(data)) + data for name, data in chunks.items())
    return b"RIFF" + struct.pack("<I", len(body) + 4) + b"WAVE" + body


def main(folder, program, *arguments):
    text, file, rate = {"say": say, "powershell": powershell}[program](arguments)
    outcomes = Path(folder, "outcomes.txt")
    outcome, _, later = outcomes.read_text().partition("\n")
    outcomes.write_text(later)
    with Path(folder, "said.txt").open("a", encoding="utf-8") as said:
        print(text, file=said)
    if outcome == "error":
        sys.exit("No voice installed on the system.")
    peak = {"silence": 0, "dither": 2}.get(outcome, 9000)
    sound = b"" if outcome == "header" else struct.pack("<hh", peak, -peak) * (rate // 20)
    if outcome != "no file":
        Path(file).write_bytes(b"" if outcome == "empty" else wav(sound, rate))


if __name__ == "__main__":
    main(*sys.argv[1:])
