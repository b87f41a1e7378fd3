"""The steps by which a rule is made in the browser."""

from tests.support.console import enter, press


def make_rule(page, sentence):
    """In the editor that is open on the page, from the sentence to the confirmation."""
    enter(page, "Your rule", sentence)
    press(page, "That is my rule")
