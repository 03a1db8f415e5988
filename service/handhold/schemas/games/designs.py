"""Asking for a fair climb, and the designs that answer."""

import re
from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError, fields, post_load, validates_schema

from handhold import limits
from handhold.odds.cp.designs import DEFAULT_CHANCE, FAIR_ROUNDS, Design, Designs, Pick, Style
from handhold.odds.cp.route import SteadyTactic
from handhold.play.documents import Document, fields_for
from handhold.play.terms import Fair
from handhold.rules.cp.round import Round
from handhold.schemas.games.cp import CpObstacleShown
from handhold.schemas.games.odds import CpParty, OutlookSchema, first_rounds
from handhold.schemas.games.rolls import Result
from handhold.schemas.plumbing.base import Loads, Reply, Request
from handhold.schemas.plumbing.inputs import Choice, Whole, key_or_number, whole
from handhold.schemas.plumbing.manner import Rendering
from handhold.schemas.plumbing.outputs import integer, number, one_of, part, several, shows

_TYPED_CHANCE = re.compile(r"\s*([0-9]{0,3}[.,]?[0-9]{1,18})\s*(%?)\s*")


class Chance(fields.Float):
    """Also takes a percentage, and a decimal comma."""

    def __init__(self, description: str) -> None:
        super().__init__(metadata={"description": description, "minimum": 0, "maximum": 1})

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> float:
        if isinstance(value, str) and (match := _TYPED_CHANCE.fullmatch(value)):
            value = float(match[1].replace(",", ".")) / (100 if match[2] else 1)
        if type(value) not in (int, float) or not 0 <= value <= 1:
            raise ValidationError('Must be from 0 to 1, such as 0.7, or a percentage, such as "70%".')
        return float(value)


class Aim(Request):
    chance = Chance(f"How often the lead should finish in time. By default {DEFAULT_CHANCE}.")
    rounds = Whole(
        1, limits.ROUNDS, f"How many rounds to allow. By default {FAIR_ROUNDS}, or what a `deadline` leaves the lead."
    )
    style = Choice(
        Style,
        "`tense`, the default, keeps the lead on the face for 2 rounds or more, as near to your own `extra_modifier` "
        "as it can. `book` keeps nearest to the book's modifier.",
    )


class Picking(Choice):
    def __init__(self) -> None:
        super().__init__(Pick, "")
        self.metadata = {
            "description": "Which design to apply: one of its `picks`, or its place from 0.",
            "type": ["string", "integer"],
            "anyOf": [{"$ref": "#/components/schemas/Pick"}, {"type": "integer", "minimum": 0, "maximum": 2}],
        }

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        is_name = isinstance(value, str) and any(map(str.isalpha, value))
        return super()._deserialize(value, *args, **options) if is_name else whole(value, 0, 2)


class FairSchema(Loads[Fair], Aim):
    model = Fair

    lead = key_or_number(limits.NAME, "Whom it is fair for: an index, a name or an id. By default, the best climber.")
    pick = Picking()


@dataclass(frozen=True, kw_only=True)
class DesignsRequest:
    party: list[Round]
    chance: float = DEFAULT_CHANCE
    rounds: int = FAIR_ROUNDS
    lead: int | None = None
    style: Style = Fair.style


class DesignsRequestSchema(Rendering, Aim, CpParty):
    lead = Whole(0, limits.PARTY - 1, "An index into `climbers`. By default, the best climber.")

    @validates_schema
    def check_lead(self, data: Document, **_options: object) -> None:
        if data.get("lead", 0) > (last := len(data["climbers"]) - 1):
            raise ValidationError(f"Must be an index into climbers, from 0 to {last}.", "lead")

    @post_load
    def make(self, data: Document, **_options: object) -> DesignsRequest:
        return DesignsRequest(party=first_rounds(data), **fields_for(DesignsRequest, data))


@shows(Design)
class DesignSchema(Reply):
    obstacle = part(CpObstacleShown, "The obstacle with this design's `scale` and `extra_modifier`, ready to send.")
    tactic = one_of(SteadyTactic, "The tactic to play it under.")
    results = several(OutlookSchema, "Each climber's odds at their best reserve, in order.")


@shows(Designs)
class DesignsSchema(Result):
    chance = number("The chance that was aimed at.")
    rounds = integer("The rounds that the lead was allowed.")
