"""The results of actions, and the log of them."""

from dataclasses import dataclass
from typing import get_args

from handhold import limits
from handhold.play.actions import ACTION_NAMES
from handhold.play.caller import Role
from handhold.rules.cp.catching import CatchOutcome
from handhold.rules.cp.round import Outcome
from handhold.schemas.campaigns.records import Paging
from handhold.schemas.campaigns.waiting import Waiting, Waits
from handhold.schemas.climbs.climbs import AppliedDesignSchema, ClimbSchema
from handhold.schemas.games.cp import FallSchema, TurnResultSchema
from handhold.schemas.games.odds import WarningSchema
from handhold.schemas.games.rolls import EffectSchema, Result
from handhold.schemas.games.tgs import CheckResultSchema
from handhold.schemas.plumbing.base import Loads, Reply, nullable, sometimes
from handhold.schemas.plumbing.inputs import Whole
from handhold.schemas.plumbing.outputs import code, integer, moment, one_of, part, several, string
from handhold.store.log import EventsQuery


class AnyResult(Result):
    effects = several(EffectSchema, "Each change, with whom it happened to.")
    falls = several(FallSchema, "The landings that this action caused.")
    outcome = sometimes(
        code((*get_args(Outcome), *get_args(CatchOutcome)), "Of a turn, a catch or a hazard's hold contest.")
    )
    warnings = sometimes(
        several(WarningSchema, "Of an adjustment: who is now hopeless or slow, or has lost much of their chance.")
    )
    design = sometimes(part(AppliedDesignSchema, "Of an adjustment with `fair`."))


_OWN_FIELDS = {**TurnResultSchema().fields, **CheckResultSchema().fields}
ActionResultSchema = type(
    "ActionResultSchema",
    (AnyResult,),
    {name: sometimes(field) for name, field in _OWN_FIELDS.items() if name not in AnyResult().fields}
    | {"__doc__": "Turns, checks and catches add the fields of their stateless replies."},
)


AFTERWARDS = "The climb afterwards. With `Prefer: return=minimal` it is left out."
MINIMAL = "The climb's version afterwards. Only with `Prefer: return=minimal`."


class PlayedSchema(Reply):
    result = part(ActionResultSchema, "What happened.")
    climb = part(ClimbSchema, AFTERWARDS)
    version = sometimes(integer(MINIMAL))


@dataclass(frozen=True, kw_only=True)
class WaitingEventsQuery(Waits, EventsQuery):
    pass


class EventQuery(Loads[WaitingEventsQuery], Paging, Waiting):
    model = WaitingEventsQuery
    after = Whole(0, limits.VERSION, "Only events with a higher version than this.")


class EventSchema(Reply):
    version = integer("The climb's version after this action.")
    action = code(ACTION_NAMES, "What was done.")
    character_id = nullable(string("Who acted, or was acted upon."))
    role = one_of(Role, "Of the token that did it.")
    actor = nullable(string("The request's `actor`, or else the name of its token."))
    at = moment("In UTC.")
    result = part(ActionResultSchema, "As it was returned.")
    undoes = nullable(integer("For an undo, the earliest version that it took back. No later action still stands."))
    reason = sometimes(nullable(string("The GM's reason. Left out for players.")))
    seed = sometimes(nullable(string("The seed of its dice. Left out for players.")))
