"""What is learned of the deck in play, and what is not."""

from collections import Counter
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from benchmarks.games import pipeline_for
from referee.domain import events
from referee.domain.cards import DECK, parse_card
from referee.domain.observations import Landed
from referee.errors import RefereeError
from referee.game.commands import Command
from referee.game.records import Notice
from referee.storage.table_profile import learned_deck_file
from referee.vision.card_odds import CARDS
from referee.vision.faces import Face
from referee.vision.learned_deck import MOST_OF_EACH, Example, LearnedDeck
from simulator.deck import Deck
from simulator.simulated_game import SimulatedGame
from simulator.stage import Appearance
from tests.support.helpers import SAMPLES, script
from tests.support.pictures import photograph
from tests.support.table import PLAYERS, Table

C = parse_card
ODD = Deck(letters="A23456789TFPM")


class SeenTable(Table):
    """Each card that lands has a patch of one grey level: its place in the deck."""

    def sense(self, observation, after=2.0):
        if isinstance(observation, Landed):
            odds = np.array([observation.odds[-1].get(card, 0) for card in CARDS])
            face = Face((), (0, 0), odds, odds, odds * (odds.max() == 1))
            patch = np.full((48, 32, 3), DECK.index(face.card), np.uint8)
            landed = replace(observation, at=round(self.now + after, 3))
            self.pipeline.deck.note([landed], Mock(top=face, top_patches=lambda: [patch]))
        return super().sense(observation, after)

    def lays(self, cards):
        """A question mark follows each that the camera is not sure of."""
        for card in cards.split():
            self.play(self.round.turn, card.strip("?"), sure="?" not in card)
        return self

    @property
    def learned(self):
        examples = self.pipeline.watcher.reader.learned.examples
        return {f"{DECK[one.patch[0, 0, 0]]} {one.name}" for one in examples}


@pytest.fixture
def table(reader):
    return SeenTable(reader, rules="core")


def test_a_card_that_was_played_on_confirms_only_what_it_matched(table):
    assert table.lays("9H 9S?").learned == {"9H H", "5H H"}
    assert table.lays("4S").learned == {"9H H", "5H H", "9S 9"}
    assert table.lays("6S").learned == {"9H H", "5H H", "9S 9", "9S S"}


def test_two_doubtful_cards_do_not_confirm_each_other(table):
    assert table.lays("9H? 9S? 4S? 6S?").learned == {"9H H"}


def test_a_card_that_is_taken_back_confirms_nothing(table):
    table.lays("9H").play("Dee", "9S").take_back()
    assert not any("9S" in one or one == "9H 9" for one in table.lays("2H 3H 4H").learned)


def test_a_correction_is_learned_at_once_and_unlearned_if_it_is_undone(table):
    table.lays("9H?").type("referee the top card is the six of hearts")
    assert table.learned == {"9H 6", "9H H"}
    table.pipeline.commands.obey(Command("undo"))
    assert table.learned == set()


def test_a_lesson_outlasts_many_rounds(table):
    table.lays("9H?").type("referee the top card is the six of hearts")
    for _ in range(4):
        table.type("referee new round").lay(None, "5C").lays("2C")
    assert table.session.evening.log.number > 3 and {"9H 6", "9H H"} <= table.learned


def test_a_correction_that_the_pips_deny_was_of_a_card_that_was_missed(table):
    assert table.lays("9H").type("the top card is the four of hearts").learned == set()


def test_such_a_correction_does_not_vouch_for_the_card_beneath_it(table):
    table.lays("9H? 9S").type("the top card is the nine of clubs")
    assert "9H 9" not in table.lays("4C? 6C?").learned


def test_a_reading_that_was_chosen_for_being_legal_is_no_example(table):
    doubtful = Landed(0, ({C("6S"): 0.6, C("9S"): 0.4},), C("9H"), seats={"Ben": 1})
    table.lays("9H").sense(doubtful).play("Cy", "4S").play("Dee", "7S")
    assert any(getattr(past, "cards", ()) == (C("9S"),) for past in table.round.history)
    assert "6S S" in table.learned and "6S 9" not in table.learned


def test_two_cards_that_land_together_are_no_examples(table):
    both = Landed(0, ({C("9S"): 1.0}, {C("KC"): 1.0}), C("9H"), seats={"Ben": 1})
    table.lays("9H").sense(both).lays("4S 7S 8S")
    assert not any(one.startswith("KC") for one in table.learned)


def test_the_referee_s_own_correction_is_no_example(table):
    table.lays("9H?").session.apply(events.CorrectCard(table.now, C("6H")))
    assert table.round.top_card == C("6H") and table.learned == set()


def test_it_is_kept_with_the_table_and_a_video_leaves_it_alone(reader, tmp_path):
    file = learned_deck_file(tmp_path / "kitchen.toml")
    for may_save, cards in (True, "9H 2H"), (False, "3H 3S 4S"), (True, "KH KS 4S"):
        table = SeenTable(reader, rules="core")
        table.pipeline.deck.load(file, may_save)
        table.lays(cards).pipeline.next_round()
    kept = Counter(example.name for example in LearnedDeck.load(file).examples)
    assert kept == {"H": 4, "K": 2} and reader.learned == LearnedDeck()


@pytest.mark.parametrize("content", [b"", b"no archive", (SAMPLES / "deck-1.npz").read_bytes()])
def test_a_damaged_file_is_named_and_left_and_the_game_goes_on(table, tmp_path, content):
    (file := tmp_path / "table.learned.npz").write_bytes(content)
    table.pipeline.deck.load(file, may_save=True)
    table.lays("9H 2H 3H").pipeline.deck.save()
    assert any(isinstance(one, Notice) and "Delete it" in one.text for one in table.entries)
    assert table.learned and file.read_bytes() == content


def test_any_changed_byte_is_harmless_or_refused(tmp_path):
    whole, refused = (SAMPLES / "learned-deck-1.npz").read_bytes(), 0
    for place in range(0, len(whole), 7):
        changed = whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :]
        (file := tmp_path / "changed.npz").write_bytes(changed)
        try:
            assert [one.name for one in LearnedDeck.load(file).examples] == [*"JJHH"]
        except RefereeError:
            refused += 1
    assert refused


def test_a_file_of_a_later_format_is_refused(tmp_path):
    np.savez(tmp_path / "later.npz", format=2)
    with pytest.raises(RefereeError, match="newer referee"):
        LearnedDeck.load(tmp_path / "later.npz")


def test_only_the_latest_examples_of_each_are_kept():
    examples = [Example(np.zeros(1), name) for name in ["K", *"H" * 20]]
    kept = LearnedDeck().with_examples(examples).examples
    assert kept == (examples[0], *examples[-MOST_OF_EACH:])


def verdicts(reader, deck, names):
    tops = [reader.read(photograph(deck.face(C(name)), turn=2)).top for name in names.split()]
    return " ".join(str(top.card) if top else "?" for top in tops)


def test_one_correction_names_an_unknown_letter_in_every_suit_and_no_other_letter(reader):
    taught = reader.fork()
    taught.learned = LearnedDeck.load(SAMPLES / "learned-deck-1.npz")  # of ODD's jack of hearts
    assert verdicts(reader, ODD, "JS JD QS KS") == "? ? ? ?"
    assert verdicts(taught, ODD, "JS JD QS KS") == "JS JD ? ?"
    assert verdicts(taught, Deck(), "JS QH KD 7S") == "JS QH KD 7S"


def test_a_filmed_game_learns_its_own_cards(reader):
    plays = zip(PLAYERS, ["9H", "9S", "4S", "4D"], strict=True)
    moves = "".join(f"{4 + 2 * n} {who} plays {card}; " for n, (who, card) in enumerate(plays))
    game = script(f"2 flip 5H; {moves} 12 end", rules="core", players=",".join(PLAYERS))
    film = SimulatedGame(game, Appearance(size=(800, 450), card_width=85))
    pipeline = pipeline_for(game, film.scene.profile)
    for capture in film.captures():
        pipeline.feed(capture)
    examples = pipeline.watcher.reader.learned.examples
    assert Counter(one.name for one in examples) == {"H": 4, "9": 4, "S": 4}
