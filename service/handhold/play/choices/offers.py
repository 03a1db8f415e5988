"""What a caller may do now. Each action says what its own choices are, and this is the one list of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from handhold.play.actions import ACTIONS
from handhold.play.actions.turns import TakeTurn
from handhold.play.caller import Caller
from handhold.play.choices.rounds import round_buttons
from handhold.play.documents import Document
from handhold.play.fast_forward import FastForward
from handhold.play.order import AnyOrder, Button, choice_id
from handhold.play.permissions import is_for_the_gm, is_own, may_order
from handhold.play.records import ClimbRecord
from handhold.rules.climb.clock import passed_over
from handhold.rules.climb.party import AnyClimb, AnyMember
from handhold.text.choices import costs_a_go, plays_one_who_is_down


@dataclass
class Offer:
    action: str
    member: AnyMember | None
    button: Button
    order: AnyOrder | None = None  # None for a fast-forward
    for_gm: bool = False

    @cached_property
    def id(self) -> str:
        return choice_id(self.action, self.member.character_id if self.member else None, self.button.key)

    def body(self, version: int) -> Document:
        """With a guard, so that a double click plays once."""
        if self.member is None or self.order is None:
            return self.button.body | {"expected_version": version}
        guard = {"character_id": self.member.character_id, "expected_climber_version": self.member.version}
        return guard | self.button.body


def offers(record: ClimbRecord, member: AnyMember | None, caller: Caller, only: str | None = None) -> Iterator[Offer]:
    """On one climber's behalf, or with None, for the climb as a whole. `only` is the name of an action."""
    climb = record.climb
    for action in ACTIONS:
        is_wanted = action.system in (None, climb.system) and only in (None, action.action)
        if is_wanted and may_order(action, record.version, caller):
            for order in action.candidates(climb, member) if member else action.general_candidates(record):
                yield from _offers_of(order, climb, member, caller)
    if only in (None, FastForward.action) and may_order(TakeTurn, record.version, caller):
        yield from (Offer(FastForward.action, member, button) for button in round_buttons(climb, member, caller))


def _offers_of(order: AnyOrder, climb: AnyClimb, member: AnyMember | None, caller: Caller) -> Iterator[Offer]:
    for_gm = is_for_the_gm(order, member)
    if (for_gm and not caller.is_gm) or order.hindrance(climb) or not is_own(order, climb, caller):
        return
    if not order.is_worth_listing(climb):
        return
    button = order.button(climb)
    if member and for_gm and not order.for_gm:
        button = replace(button, confirm=plays_one_who_is_down(member))
    elif (go := order.go(climb)) and (waiting := passed_over(climb, go)):
        button = replace(button, confirm=costs_a_go(waiting))
    yield Offer(order.action, member, button, order, for_gm)
    if caller.is_gm and (inputs := order.gm_inputs(climb)):
        key = f"{button.key}.gm".lstrip(".")
        special = Button(f"{button.title}, on special terms", button.body, key, button.confirm, inputs)
        yield Offer(order.action, member, special, order, for_gm=True)
