"""Every action that the page may ask for, told apart by its `action` field."""

from collections.abc import Callable
from functools import partial, reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from referee.console import (
    evening_actions,
    phone_actions,
    practice_actions,
    rule_actions,
    secret_actions,
    setup_actions,
    taps,
    tradition_actions,
)
from referee.console.action import Action, ForPlayers, Slow
from referee.console.main_loop import MainLoop
from referee.errors import RefereeError

_MODULES = (
    evening_actions,
    phone_actions,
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


def do_for_a_phone(action: ForPlayers, phone: str, loop: MainLoop) -> Any:
    """Like `action.do`, under the name that the phone holds, whichever it has given."""
    if not action.name_field:
        return action.sent_by(phone, "").do(loop)
    name = loop.phones.name_of(phone, loop.table)

    def while_it_holds_the_name(work: Callable[[Any], Any], given: Any) -> Any:
        if not name or loop.phones.name_of(phone, loop.table) != name:
            raise RefereeError("This phone holds no player's name. Tap yours first.")
        answer = work(given)
        loop.phones.note_rules(phone, loop.table)
        if isinstance(answer, Slow):
            return Slow(answer.work, partial(while_it_holds_the_name, answer.finish))
        return answer

    return while_it_holds_the_name(action.sent_by(phone, name).do, loop)
