"""Piper in a process of its own, where a crash costs only the voice."""

import sys

from referee.devices.processes import serve


def main() -> None:
    from piper import PiperVoice

    voice = PiperVoice.load(sys.argv[1])

    def synthesise(text: str) -> tuple[bytes, int]:
        sound = b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(text))
        return sound, voice.config.sample_rate

    serve(synthesise)


if __name__ == "__main__":
    main()
