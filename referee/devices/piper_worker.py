"""Piper in a process of its own, where a crash costs only the voice: lines in, sound out."""

import sys


def main() -> None:
    from piper import PiperVoice

    voice = PiperVoice.load(sys.argv[1])
    for line in sys.stdin.buffer:
        sound = b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(line.decode()))
        sys.stdout.buffer.write(f"{voice.config.sample_rate} {len(sound)}\n".encode() + sound)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
