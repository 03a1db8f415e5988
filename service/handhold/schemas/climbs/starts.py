"""Starting a climb."""

from marshmallow import ValidationError, post_load, validates_schema

from handhold import limits
from handhold.odds.tgs.party import ClimberOdds
from handhold.play.documents import Document, fields_for
from handhold.play.start import NewClimb
from handhold.rules.climb.party import Defaults, OwnDefaults, System
from handhold.schemas.campaigns.records import ByExternalId
from handhold.schemas.climbs.climbs import ClimbSchema, ClimbWide, InChannel, StartingPlan, WithActor, climber_key
from handhold.schemas.climbs.odds import ClimberOutlookSchema
from handhold.schemas.games.designs import DesignSchema
from handhold.schemas.games.in_place import CLIMBERS, OBSTACLES, Given, in_place
from handhold.schemas.games.odds import WarningSchema
from handhold.schemas.games.rolls import Result
from handhold.schemas.games.terms import StartingTerms
from handhold.schemas.plumbing.base import sometimes
from handhold.schemas.plumbing.inputs import Choice, Either, Flag, Key, Several, Text
from handhold.schemas.plumbing.manner import Rendering
from handhold.schemas.plumbing.outputs import one_of, reply_of, several


class NewClimbSchema(Rendering, WithActor, StartingPlan, StartingTerms, ClimbWide, InChannel, ByExternalId):
    """Needs an obstacle and a party. The party is those of `after`, then `character_ids`, and then `climbers`."""

    system = Choice(System, "Which rules to play by. Needed only if nothing else in the request tells.")
    obstacle_id = Key(limits.ID, "An obstacle that has this system.")
    obstacle = in_place(OBSTACLES, "In place of `obstacle_id`, as in a stateless call. No record is made.")
    character_ids = Several(climber_key("A character."), 1, limits.PARTY, "The party, from the campaign's characters.")
    climbers = Several(
        in_place(CLIMBERS, "A climber."), 1, limits.PARTY, "The party, as in a stateless call. No records are made."
    )
    after = Key(
        limits.ID,
        "An earlier climb, whose party comes as it left them, with their Fatigue, damage and rope. If "
        "`character_ids` names any of them, only those come. Otherwise all do, but for those lost to the drop.",
    )
    name = Text(limits.NAME, "By default, the obstacle's.", blank=True)
    hidden = Flag("Keeps the climb from players' tokens.")

    @validates_schema
    def check_whole(self, data: Document, **_options: object) -> None:
        if not data.keys() & {"character_ids", "climbers", "after"}:
            raise ValidationError("Needed: character_ids, or climbers or after in their place.", "character_ids")
        if "obstacle" in data and "obstacle_id" in data:
            raise ValidationError("Needed: either obstacle or obstacle_id, and not both.", "obstacle")

    @post_load
    def make(self, data: Document, **_options: object) -> NewClimb:
        if "obstacle" in data:
            data["obstacle"] = Given(data["obstacle"], OBSTACLES, "obstacle")
        climbers = enumerate(data.get("climbers", ()))
        data["climbers"] = tuple(Given(each, CLIMBERS, f"climbers.{place}") for place, each in climbers)
        terms = fields_for(Defaults, data) | fields_for(OwnDefaults, data)
        return NewClimb(terms=terms, **fields_for(NewClimb, data))


_STARTED = ClimbSchema().fields


class PreviewSchema(Result):
    """The climb that the same body would start."""

    system = one_of(System, "Which rules it is played by.")
    results = several(Either([ClimberOutlookSchema, reply_of(ClimberOdds)], "By its system."), "Each climber's odds.")
    warnings = several(WarningSchema, "Those of its start.")
    obstacle, defaults, design = (_STARTED[name] for name in ("obstacle", "defaults", "design"))
    climbers, house_rules = _STARTED["climbers"], _STARTED["house_rules"]
    designs = sometimes(several(DesignSchema, "With `fair`: those that its `pick` chooses among."))
