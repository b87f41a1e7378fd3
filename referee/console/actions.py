"""Every action that the page may ask for, told apart by its `action` field."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from referee.console import (
    evening_actions,
    practice_actions,
    rule_actions,
    secret_actions,
    setup_actions,
    taps,
    tradition_actions,
)
from referee.console.action import Action
from referee.errors import RefereeError

_MODULES = (
    evening_actions,
    practice_actions,
    rule_actions,
    secret_actions,
    setup_actions,
    taps,
    tradition_actions,
)
_KINDS = {
    kind
    for module in _MODULES
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, Action) and not kind.__subclasses__()
}
_UNION: Any = Annotated[reduce(or_, _KINDS), Field(discriminator="action")]
_ANY_ACTION: TypeAdapter[Action] = TypeAdapter(_UNION)


def parse_action(body: bytes) -> Action:
    try:
        return _ANY_ACTION.validate_json(body)
    except ValidationError as error:
        problem = error.errors()[0]
        field = next(
            (part for part in reversed(problem["loc"]) if isinstance(part, str)), "request"
        )
        raise RefereeError(f"That will not do for the {field}. {problem['msg']}.") from None
