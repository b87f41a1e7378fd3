"""The optional rules, under the headings by which they are offered."""

from referee.rules import loader
from referee.rules.schema import Rule

# Options of one group exclude each other, so they stand together.
_TOPICS = {
    "What cards do": """
        sevens-one-each sevens-gift ace-pile-skip same-rank-together same-rank-singly redundancy
        colour-backs
    """,
    "Jokers": "joker-plain joker-sevens joker-sevens-call joker-aces badger",
    "Things to say": """
        fuzzy-worms neighbour-call custom-jack praise-queen dark-lady praise-king gurgle
        satan-chorus blue-22 blue-22-pile
    """,
    "Last cards and winning": """
        holy-cow uno last-card-race exit-call play-on escaped-may-call hand-limit execution
    """,
    "Things not to say": """
        undue-phrases unnecessary-call excessive-swearing no-uno no-magic-talk skipped-silence
        silent-mao
    """,
    "Pace and penalties": "impatience one-wrong-card false-slap",
    "Manners, which the players call": """
        pointing gesturing showing-hand annoying no-shop-talk no-sports-talk no-president-talk
        no-bluff-talk cheating real-cheating
    """,
    "Party rules, which the players call": """
        posture satan-salute drink-on-rank drink-on-error drinking-out-of-turn
    """,
}
# What the `number` of an option counts.
UNITS = {"play-on": "Players left", "hand-limit": "Cards in the hand", "impatience": "Seconds"}
PLAIN_JOKER = "joker-plain"


def options_by_topic() -> dict[str, dict[str, Rule]]:
    return {
        topic: {name: loader.catalogue()[name] for name in names.split()}
        for topic, names in _TOPICS.items()
    }
