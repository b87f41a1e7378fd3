"""Makes labelled clips of synthetic voices, on which the weights of the phrase check are fitted.

Each is a game phrase, a phrase with one word wrong, or table talk. A row of clips.csv asks whether
a phrase is said in a clip.
"""

import argparse
import csv
import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import soxr
from tqdm import tqdm

from referee.devices.synthesis import Piper, Synthesiser
from referee.domain.words import contains, to_words
from referee.rules.vocabulary import shipped_phrases
from referee.speech import phonetics
from referee.speech.decoys import EVERYDAY_WORDS
from referee.transcript.evidence import as_wav
from simulator.simulated_game import VOICES
from simulator.soundtrack import CONDITIONS, Soundtrack, flite


def _split(text: str) -> list[str]:
    return [line.strip() for line in text.split("|")]


HOUSE_PHRASES = _split(
    """banana | moo | long live the king | bless you | good morning chairman | purple rain | uno
    | cheers | i love pickles | bingo | fish and chips | to infinity | boo | mind the gap | aloha"""
)
COMMON_PHRASES = _split(
    "mao | mao | mao | mao mao | last card | thank you | have a nice day | hearts"
)
BEFORE = _split(
    "um | right | and | here we go | i say | look at that | oh yes | well then | hang on"
)
AFTER = _split("everyone | i think | at last | my friend | again | over to you | ha | finally")
TALK = _split(
    """this is going well | i need a better hand | that was close | i never get anything good
    | nice one | come on | hurry up | not again | oh no | i give up | you are cheating | good move
    | somebody open a window | these crisps are stale | my train leaves at ten | i have no idea
    | put the kettle on | she always wins | that is so unfair | we should order some food
    | i can't believe it | the dog wants to go out | shuffle them properly | i hate this rule
    | your phone is ringing | it was raining all week | move your glass | he is bluffing
    | i think i know the rule | let me think | that makes no sense | one more round after this
    | i was about to do that | we have been here for hours | you will regret that | yes | sure
    | what a mess | how about that | i wonder who dealt these | nobody knows what happened
    | i do it every time | when in doubt draw | that is what i said | so it is me again
    | what did you just play | why did you do that | is it my turn now | who dealt this
    | how many cards do you have | can i play this one | where is the pile | are you sure
    | what does a nine do | which way are we going | did she draw | does that count | why me
    | who's next | can we start again | is there any more tea | how does that work | what now
    | should i pick up | was that allowed | have you got a heart | so who is winning
    | could you pass the salt | when do we eat | do we skip him | okay what happens now
    | damn it | oh crap not again | what the hell | this is bullshit | damn that was my card
    | you lucky bastard | shit | well that is a crap hand | i love playing mao | mao is so hard"""
)
OVERLAP_SHARE = 0.05  # the share of phrases that somebody else talks over
ROOMS = ("quiet", "quiet", "room", "room", "room", "music")


def utterances(rng: random.Random) -> Iterator[tuple[str, list[str]]]:
    """What is spoken, and the phrases to listen for in it."""
    phrases = [" ".join(words) for words in shipped_phrases()] + HOUSE_PHRASES
    while True:
        phrase = rng.choice(rng.choice([phrases, phrases, COMMON_PHRASES]))
        others = [rng.choice(phrases), rng.choice(COMMON_PHRASES)]
        chance = rng.random()
        if chance < 0.3:
            yield rng.choice(TALK), others
        elif chance < 0.45:
            words = phrase.split()
            place = rng.randrange(len(words))
            words[place] = _sound_alike(words[place], EVERYDAY_WORDS, rng)
            yield _with_filler(" ".join(words), rng), [phrase]
        else:
            yield _with_filler(phrase, rng), [phrase, _sound_alike(phrase, phrases, rng)]


def _with_filler(words: str, rng: random.Random) -> str:
    before, after = (rng.choice(one) * (rng.random() < 0.22) for one in (BEFORE, AFTER))
    return f"{before} {words} {after}".strip()


def _sound_alike(text: str, choices: Sequence[str], rng: random.Random) -> str:
    """Picks one of the five choices that sound closest to the text without sounding identical."""
    distances = {other: phonetics.distance(to_words(other), to_words(text)) for other in choices}
    others = sorted(filter(distances.get, distances), key=lambda other: distances[other])
    return rng.choice(others[:5])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--clips", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--piper", type=Path, nargs="*", default=[], help="more voices")
    arguments = parser.parse_args()
    rng = random.Random(arguments.seed)
    voices: dict[str, Synthesiser] = {name: partial(flite, voice=name) for name in VOICES}
    voices |= {model.stem: Piper(model) for model in arguments.piper}
    arguments.folder.mkdir(parents=True, exist_ok=True)
    with (arguments.folder / "clips.csv").open("w", newline="") as labels:
        rows = csv.writer(labels)
        rows.writerow(["file", "voice", "condition", "text", "phrase", "said", "remark"])
        numbers = tqdm(range(arguments.clips), disable=None)
        for number, (text, phrases) in zip(numbers, utterances(rng), strict=False):
            voice, room = rng.choice(list(voices)), rng.choice(ROOMS)
            # Played faster or slower, one voice passes for a smaller or a larger person.
            speech = soxr.resample(voices[voice](text), 1, rng.uniform(0.9, 1.1))
            sound = Soundtrack(1.4 + len(speech) / 22_050, CONDITIONS[room], rng.getrandbits(32))
            sound.say(0.7, speech, gain=rng.choice([1, 1, 1, 0.6]))
            remark = ""
            if text not in TALK and rng.random() < OVERLAP_SHARE:
                other, remark = voices[rng.choice(list(voices))], rng.choice(TALK)
                sound.say(rng.uniform(0.1, 1.2), other(remark), gain=rng.uniform(0.6, 1))
            (arguments.folder / f"{number}.wav").write_bytes(as_wav(sound.samples().tobytes()))
            for phrase in dict.fromkeys(phrases):
                said = "yes" if contains(to_words(text), [to_words(phrase)]) else "no"
                rows.writerow([f"{number}.wav", voice, room, text, phrase, said, remark])


if __name__ == "__main__":
    main()
