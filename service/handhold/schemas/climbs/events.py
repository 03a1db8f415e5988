"""The results of actions, and the log of them."""

from typing import get_args

from handhold import limits
from handhold.play.actions import ACTION_NAMES
from handhold.play.records import Event
from handhold.rules.cp.catching import CatchOutcome
from handhold.rules.cp.round import Outcome
from handhold.schemas.campaigns.records import Paging
from handhold.schemas.climbs.climbs import AppliedDesignSchema, ClimbSchema
from handhold.schemas.games.cp import FallSchema, TurnResultSchema
from handhold.schemas.games.odds import WarningSchema
from handhold.schemas.games.rolls import EffectSchema, RenderedSchema, Result
from handhold.schemas.games.tgs import CheckResultSchema
from handhold.schemas.plumbing.base import Loads, Reply, any_of, nullable, sometimes
from handhold.schemas.plumbing.inputs import Whole
from handhold.schemas.plumbing.manner import Waiting
from handhold.schemas.plumbing.outputs import code, integer, part, several, shows, string
from handhold.store.log import EventsQuery
from handhold.text.digest import Stopped


class WoundSchema(Reply):
    character_id = string("Who was hurt.")
    damage = integer("Before armour.")


_WOUNDS = several(WoundSchema, "The damage that it did. A reroll's take the place of those of the action played again.")


class DigestSchema(Reply):
    """A whole fast-forward. The log has each turn in full."""

    summary = string("A short digest, to read aloud.")
    rendered = sometimes(part(RenderedSchema, "The texts that `render` asked for."))
    turns = integer("How many turns or checks were played.")
    stopped = code(get_args(Stopped), "Why play stopped.")
    back_to = integer("The climb's version before these turns. An `undo` with it takes them all back.")
    wounds = _WOUNDS


class AnyResult(Result):
    wounds = sometimes(_WOUNDS)
    effects = several(EffectSchema, "Each change, with whom it happened to.")
    falls = several(FallSchema, "The landings that this action caused.")
    outcome = sometimes(
        code((*get_args(Outcome), *get_args(CatchOutcome)), "Of a turn, a catch or a hazard's hold contest.")
    )
    warnings = sometimes(
        several(WarningSchema, "Of an adjustment: for the GM, who is now hopeless, slow or in danger, or is set back.")
    )
    design = sometimes(part(AppliedDesignSchema, "Of an adjustment with `fair`."))


ActionResultSchema = any_of(
    "ActionResult",
    "Turns, checks and catches add the fields of their stateless replies.",
    AnyResult,
    TurnResultSchema,
    CheckResultSchema,
)


class PlayedSchema(Reply):
    result = part(ActionResultSchema, "What happened.")
    version = integer("The climb's, afterwards.")
    climb = part(ClimbSchema, "Afterwards.")


class PlayedRoundsSchema(PlayedSchema):
    result = part(DigestSchema, "What happened.")


class EventQuery(Loads[EventsQuery], Paging, Waiting):
    model = EventsQuery
    after = Whole(0, limits.VERSION, "Only events with a higher version than this.")


@shows(Event)
class EventSchema(Reply):
    action = code(ACTION_NAMES, "What was done.")
    result = part(ActionResultSchema, "As it was returned.")
    digest = nullable(part(DigestSchema, "On a fast-forward's last turn, to show in place of all its turns."))
    reason = sometimes(nullable(string("The GM's reason. Left out for players.")))
    seed = sometimes(nullable(string("The seed of its dice. Left out for players.")))
