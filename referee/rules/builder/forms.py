"""A rule as the builder holds it, and as the page sends it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from referee.rules.schema import MOST_CLAUSES

MOST_PARTS = 400
WRITTEN = "{written}"  # an expression from a rule file that no choice fits. No menu offers it


class Part(BaseModel):
    """A choice with what fills its slots, or else what was typed."""

    choice: str = ""
    slots: list[list["Part | None"]] = []  # None is a gap, still to be filled
    text: Annotated[str, Field(max_length=4000)] = ""


Parts = list[Part | None]


class Statement(BaseModel):
    """When, if and then. It becomes as many clauses as its effects need."""

    moment: Annotated[Parts, Field(min_length=1, max_length=1)]
    tests: Parts
    effects: Annotated[Parts, Field(min_length=1)]


def every_part(parts: Sequence[Part | None]) -> Iterator[Part | None]:
    for part in parts:
        yield part
        for slot in part.slots if part else ():
            yield from every_part(slot)


def parts_of(form: Sequence[Statement]) -> list[Part | None]:
    return [part for one in form for part in every_part([*one.moment, *one.tests, *one.effects])]


def _within_the_limit(form: list[Statement]) -> list[Statement]:
    if len(parts_of(form)) > MOST_PARTS:
        raise ValueError(f"It has over {MOST_PARTS} choices. Make it two rules")
    return form


Form = Annotated[
    list[Statement], Field(min_length=1, max_length=MOST_CLAUSES), AfterValidator(_within_the_limit)
]
