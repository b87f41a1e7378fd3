"""The rule builder: a rule as a form of choices, which a player fills in by tapping.

Each choice is a line of a .toml file here: English on the left, and the rule language on the right.

    "{card} {in} {suit+or}" = "{0}.suit {1} [{2}]"

Each {slot} takes a choice of the kind that it names. So that line with "the card", "is" and "a
heart" is `card.suit == 'hearts'`. The same lines serve both ways: `to_rule.py` fills their code in,
and `to_form.py` matches a rule against it. That is how a sentence fills the builder in, and how
`explaining.py` puts any rule into English. `menus.py` lists the choices for the page.
"""
