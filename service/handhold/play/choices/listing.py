"""Everything that a caller may do now, with what it risks and what to do next. Each action says what its own are."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from handhold.odds.moments import CatchChances, ClimbChances, check_chances
from handhold.play import fast_forward
from handhold.play.actions.turns import TakeTurn
from handhold.play.caller import Caller
from handhold.play.choices.offers import guarded_body, legal_orders, rolls_for
from handhold.play.choices.outlooks import chances_of
from handhold.play.choices.suggestions import suggest
from handhold.play.documents import Document, as_fields
from handhold.play.order import AnyOrder, Button, Input, choice_id
from handhold.play.permissions import may_order
from handhold.play.records import ClimbRecord
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.party import AnyClimb, AnyMember, is_cp, is_tgs
from handhold.text.odds import rough_percent
from handhold.text.party import name_of
from handhold.text.standings import standing, standings

# Gives the JSON Schema of some of an action's fields.
FormOf = Callable[[str, Mapping[str, Input]], Document]


def show_choices(record: ClimbRecord, caller: Caller, form_of: FormOf) -> Document:
    climb = record.climb
    choices: dict[str, Document] = {}
    for member in (*climb.members, None):
        own = list(_choices_of(record, member, caller, form_of))
        # Those that open a form or ask a question come last.
        for choice in sorted(own, key=lambda each: bool(each["inputs"] or each["confirm"])):
            choices.setdefault(choice["id"], choice)
    step, why_none = suggest(climb, choices.keys())
    shown: Document = {
        "name": record.name,
        "version": record.version,
        "status": climb.status,
        "summary": "\n".join(filter(None, [standings(record.name, climb), why_none])),
        "climbers": [
            {
                "character_id": each.character_id,
                "name": name_of(each),
                "standing": standing(climb, each),
                "odds": _odds_of(climb, each),
            }
            for each in climb.members
        ],
        "choices": list(choices.values()),
        "suggested": step,
    }
    if caller.character_ids is not None:
        for each in (*shown["climbers"], *shown["choices"]):
            each["odds"] = each["odds"] and _rounded(each["odds"])
    return shown


def _rounded(odds: ClimbChances | CatchChances) -> Document:
    """A phone asks after every turn, and the digits that nobody reads are a tenth of its reply."""
    return {
        name: value and float(f"{value:.6g}") if name != "rounds" else value for name, value in as_fields(odds).items()
    }


def _choices_of(record: ClimbRecord, member: AnyMember | None, caller: Caller, form_of: FormOf) -> Iterator[Document]:
    climb = record.climb
    if member is None:
        yield from _fast_forwards(record, None, caller)
    for order in legal_orders(record, member, caller):
        button = order.button(climb)
        yield _order_choice(order, button, record, member, caller, form_of) | _priced(button, order.odds(climb), climb)
        if caller.is_gm and (inputs := order.gm_inputs(climb)):
            special = replace(
                button,
                label=f"{button.label}, on special terms",
                key=f"{button.key}.gm".lstrip("."),
                inputs=inputs,
            )
            yield _order_choice(order, special, record, member, caller, form_of) | {"role": "gm"}
    if member:
        yield from _fast_forwards(record, member, caller)


def _fast_forwards(record: ClimbRecord, member: AnyMember | None, caller: Caller) -> Iterator[Document]:
    if may_order(TakeTurn, record.version, caller):
        for button in fast_forward.buttons(record.climb, member, caller):
            yield _choice(fast_forward.ACTION, button, member, guarded_body(button, record, None))


def _order_choice(
    order: AnyOrder, button: Button, record: ClimbRecord, member: AnyMember | None, caller: Caller, form_of: FormOf
) -> Document:
    choice = _choice(order.action, button, member, guarded_body(button, record, member))
    if button.inputs:
        choice["inputs"] = form_of(order.action, button.inputs)
    if order.for_gm:
        choice["role"] = "gm"
    if rolls := rolls_for(order, member, caller):
        choice["rolls"] = rolls
    if member and caller.is_gm and len(agents := order.agents(record.climb)) > 1:
        choice["agent_ids"] = [each.character_id for each in agents]
    return choice


def _choice(action: str, button: Button, member: AnyMember | None, body: Document) -> Document:
    character_id = member.character_id if member else None
    return {
        "id": choice_id(action, character_id, button.key),
        "label": button.label,
        "character_id": character_id,
        "action": action,
        "body": body,
        "inputs": None,
        "role": "player",
        "confirm": button.confirm,
        "odds": None,
        "pace": None,
        **button.details,
    }


def _priced(button: Button, odds: ClimbChances | CatchChances | None, climb: AnyClimb) -> Document:
    if odds is None:
        return {}
    if isinstance(odds, ClimbChances) and is_tgs(climb) and odds.finished in (0, 1):
        return {"label": button.label + ", with no roll" * (odds.finished == 1), "odds": odds}
    if isinstance(odds, CatchChances):
        price = f"{rough_percent(odds.caught)} caught, {rough_percent(odds.both_fell)} both fall"
    else:
        way = "down" if is_cp(climb) and climb.obstacle.is_descent else "up"
        price = f"{rough_percent(odds.finished)} {way}, {rough_percent(odds.fell)} fall"
    return {"label": f"{button.label}: {price}{button.aside}", "odds": odds}


def _odds_of(climb: AnyClimb, member: AnyMember) -> ClimbChances | None:
    if is_cp(climb):
        return chances_of(climb, climb.member(member.character_id))
    assert is_tgs(climb)
    return check_chances(check_for(climb, climb.member(member.character_id))) if member.status == "climbing" else None
