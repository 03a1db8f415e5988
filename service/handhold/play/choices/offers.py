"""The plain buttons that a climb carries in every reply. Its choices have these, and those with odds or inputs."""

from collections.abc import Iterator

from handhold.play.actions import ACTIONS
from handhold.play.actions.turns import TakeTurn
from handhold.play.caller import Caller
from handhold.play.documents import Document
from handhold.play.fast_forward import LABELS, playable
from handhold.play.order import AnyOrder, Button
from handhold.play.permissions import is_own, may_order
from handhold.play.records import ClimbRecord
from handhold.rules.climb.legal import own_rolls
from handhold.rules.climb.party import AnyMember


def legal_orders(
    record: ClimbRecord, member: AnyMember | None, caller: Caller, *, only_offers: bool = False
) -> Iterator[AnyOrder]:
    """What this caller may order on one climber's behalf, or with None, for the climb as a whole."""
    climb = record.climb
    for action in ACTIONS:
        if action.system not in (None, climb.system) or (only_offers and not action.is_offered):
            continue
        if may_order(action, record.version, caller):
            orders = action.candidates(climb, member) if member else action.general_candidates(record)
            yield from (each for each in orders if each.hindrance(climb) is None and is_own(each, climb, caller))


def guarded_body(button: Button, record: ClimbRecord, member: AnyMember | None) -> Document:
    if member is None:
        return button.body | {"expected_version": record.version}
    return {"character_id": member.character_id, "expected_climber_version": member.version} | button.body


def rolls_for(order: AnyOrder, member: AnyMember | None, caller: Caller) -> list[Document]:
    rolls = own_rolls(member, order.action) if member and caller.may_roll else {}
    return [{"name": name, "dice": str(dice)} for name, dice in rolls.items()]


def offers(record: ClimbRecord, member: AnyMember | None, caller: Caller) -> Iterator[Document]:
    for order in legal_orders(record, member, caller, only_offers=True):
        button = order.button(record.climb)
        if not any(each.required for each in button.inputs.values()):
            yield {
                "action": order.action,
                "label": button.label,
                "body": guarded_body(button, record, member),
                "cost_cp": button.cost_cp,
                "rolls": rolls_for(order, member, caller),
                **button.details,
                **({"confirm": button.confirm} if button.confirm else {}),
            }


def fast_forward_offers(record: ClimbRecord, caller: Caller) -> Iterator[Document]:
    if playable(record.climb, caller) and may_order(TakeTurn, record.version, caller):
        for until, label in LABELS[record.climb.system].items():
            body = {"until": until, "expected_version": record.version}
            yield {"action": "rounds", "label": label, "body": body, "cost_cp": 0, "rolls": []}
