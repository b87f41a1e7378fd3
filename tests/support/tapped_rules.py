"""Ten unlike rules, each with the taps that make it in the builder. A pair is typed into a box."""

PLAYED = "a card is played"
CONDITION, EFFECT = "Add a condition", "Add an effect"
TAPPED_RULES = {
    "a phrase": (
        [PLAYED, "9", "say …", ("the words", "purple elephant")],
        {"when": "card.rank == 'nine'", "say": "purple elephant"},
    ),
    "two ranks and two effects": (
        [PLAYED, "6", "+ or", "a seven", "reverse", EFFECT, "knock", "once", "twice"],
        {"when": "card.rank in ['six', 'seven']", "reverse": True, "knock": 2},
    ),
    "a refusal": (
        [PLAYED, "Beneath", "on a certain rank", "a five", CONDITION, "over …", ("a number", "5"),
         "it may not be played"],
        {"when": "beneath.rank == 'five' and card.value > 5", "refuse": True},
    ),
    "a run, for everyone": (
        [PLAYED, "Runs", "three or more in a row have the same suit", "slap the pile", "the player",
         "everyone"],
        {"when": "streak(card.suit == beneath.suit) >= 2", "who": "everyone", "slap": 1},
    ),
    "a running total": (
        [PLAYED, "♠", "Memory", "the number “total” goes up by ‹a number›", "the value of the card",
         EFFECT, "say its suit, a number …", "the remembered “total”"],
        {"when": "card.suit == 'spades'", "remember": {"total": "memory('total') + card.value"},
         "say": "{memory('total')}"},
    ),
    "the hand, with a cost": (
        ["a play leaves ‹a number› in the hand", ("a number", "1"), "knock", "+ detail", "Cost",
         "at a cost of ‹so many cards›", "5"],
        {"on": "play-done", "when": "hand == 1", "knock": 1, "cards": 5},
    ),
    "a ban": (
        ["anybody speaks", "ban a word", ("the words", "me"), "+ words", "or", "“‹the words›”",
         ("the words", "my")],
        {"on": "speech", "forbid": "me | my"},
    ),
    "a chosen victim": (
        [PLAYED, "K", CONDITION, "red", "Say and do", "the player must name a player", EFFECT,
         "somebody takes cards", "the chosen player", "2"],
        {"when": "card.rank == 'king' and card.colour == 'red'", "choose": "player",
         "also": [{"when": "card.rank == 'king' and card.colour == 'red'", "who": "chosen",
                   "gift": 2}]},
    ),
    "either of two conditions": (
        [PLAYED, "Combine", "either ‹a condition› or ‹a condition›", "Beneath", "they add up to …",
         "10", "picture", "Cards", "every hand moves one seat left"],
        {"when": "card.value + beneath.value == 10 or card.court", "pass-hands": "left"},
    ),
    "two cases": (
        ["a player draws", "say …", ("the words", "oh well"), "+ Another case", PLAYED, "A",
         "call a suit"],
        {"on": "draw", "say": "oh well",
         "also": [{"when": "card.rank == 'ace'", "call-suit": "player"}]},
    ),
}  # fmt: skip


def tap_out(page, steps, after_each=lambda: None):
    """The open menu is looked in first. Of several boxes with one name, the last is filled."""
    editor = page.locator(".editor")
    editor.get_by_role("group", name="Choices").wait_for()
    for step in steps:
        if isinstance(step, tuple):
            editor.get_by_label(step[0], exact=True).last.fill(step[1])
        else:
            named = {"name": step, "exact": True}
            in_menu = editor.get_by_role("group", name="Choices").get_by_role("button", **named)
            (in_menu if in_menu.count() else editor.get_by_role("button", **named)).last.click()
        after_each()
