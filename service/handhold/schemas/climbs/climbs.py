"""Stored climbs: their defaults, editing one, and how one is shown."""

from handhold import limits
from handhold.rules.climb.party import CatchGrip, Defaults, OwnDefaults, Status, System
from handhold.rules.cp.round import Grip
from handhold.schemas.campaigns.records import ListQuery, Record, RecordPatch
from handhold.schemas.games.cp import (
    SAFETY_LINE,
    ClimberFiguresSchema,
    CpClimberShown,
    CpObstacleShown,
    FallSchema,
    ObstacleFiguresSchema,
    StateShown,
)
from handhold.schemas.games.odds import WarningSchema
from handhold.schemas.games.rolls import RenderedSchema, Seed
from handhold.schemas.games.terms import SceneTerms
from handhold.schemas.games.tgs import ConsequenceSchema, TgsClimberShown, TgsObstacleShown
from handhold.schemas.plumbing.base import Reply, Request, Value, nullable, shown, sometimes
from handhold.schemas.plumbing.inputs import Choice, Either, Flag, Key, Text, Whole
from handhold.schemas.plumbing.manner import Waiting
from handhold.schemas.plumbing.outputs import boolean, integer, number, one_of, part, several, string
from handhold.store.climbs import ClimbsQuery, ClimbStatus


def climber_key(description: str) -> Key:
    return Key(limits.NAME, f"{description} An id, or a name that only one has, in any case.")


class WithActor(Request):
    actor = Text(limits.NAME, "Who is doing this, such as a bot's user. Everyone at the table can read it.", blank=True)


class InChannel(Request):
    channel = Key(limits.EXTERNAL_ID, "Your own label for where it is played. It need not be unique.")


class ClimbWide(SceneTerms):
    roped = Flag("CP: the party is roped together, so that a comrade can be caught by rope.")
    seed = Seed("Makes the server's dice repeatable. Never shown to players.")
    has_rope = Flag("CP: the party has a rope to let down, so that lines and hauls are offered. By default true.")
    uses_luck = Flag("CP: climbers who have `luck` may spend it on `rerolls`. By default true.")
    rope_holds = Flag(
        "TGS: a tethered climber suffers at most the last row that does not end the climb. By default true."
    )


class StartingPlan(Request):
    reserve = Whole(1, limits.CP, "CP: the points that a climber keeps when spending.")
    advised = Flag("CP: the service picks the climber's `reserve` and `on_rope`. By default true, with no `reserve`.")
    safety_line = Flag(f"CP: {SAFETY_LINE[0].lower()}{SAFETY_LINE[1:]}")


class OneClimbers(StartingPlan):
    on_rope = Flag("CP: climb the rope, whenever a line is fixed above.")
    grip = Choice(Grip, "CP: what this climber's hands are doing.")
    skill_modifier = Whole(-limits.MODIFIER, limits.MODIFIER, "CP: added to this climber's skill.")
    tethered = Flag("TGS: on a rope, whether or not a comrade has fixed one.")


class DefaultsSchema(Value[Defaults], ClimbWide):
    """What a climb's actions use unless they say otherwise. Only those of its system are shown."""

    model = Defaults


class OwnDefaultsSchema(Value[OwnDefaults], OneClimbers):
    """What one climber's actions use unless they say otherwise. Only those of the climb's system are shown."""

    model = OwnDefaults


class ClimbsQuerySchema(ListQuery, Waiting):
    model = ClimbsQuery
    status = Choice(ClimbStatus, "Only climbs with this status.")
    channel = Key(limits.EXTERNAL_ID, "Only climbs with this channel.")


class HoldSchema(Reply):
    rescuer_id = string("Who is holding them.")
    grip = one_of(CatchGrip, "How.")


class PitchSchema(Reply):
    """A section in its place on the route, or a fixed rope. An obstacle with no sections is one pitch."""

    index = integer("Of the section, from 0.")
    name = nullable(string("For people."))
    start_ft = integer("The progress at which it starts.")
    end_ft = integer("The progress at which it ends.")
    ledge = boolean("Whether it ends in a ledge.")
    on_rope = boolean("Whether this is the rope, between the foot and the line.")
    figures = part(ObstacleFiguresSchema, "What it fights back with.")
    step_ft = integer("The length of a step, under the climb's defaults.")
    seconds = integer("The length of a round, likewise.")


class HazardSchema(Reply):
    skill_modifier = integer("It is counted in `figures`.")
    rounds = integer("How many of the climber's rounds it has left.")


class AppliedDesignSchema(Reply):
    met = boolean("Whether it is within 0.05 of the chance. If not, it is the nearest.")
    summary = string("What was changed, and who will need the rope or a haul.")
    # A design that was logged before format 4 has neither of these.
    chance = sometimes(number("The chance that was aimed at."))
    rounds = sometimes(integer("The rounds that the lead was allowed."))


class ClimberSchema(Reply):
    character_id = string("The character that this is a copy of, or the climb's own id for one given in place.")
    name = string("For people.")
    climber = Either([CpClimberShown, TgsClimberShown], "Their copy of the character, in the climb's system.")
    version = integer("The climb's version when they last changed.")
    status = one_of(Status, "Where they stand.")
    state = nullable(part(StateShown, "Null in TGS."))
    altitude_ft = nullable(integer("Their height above the ground. Null in TGS."))
    figures = nullable(part(ClimberFiguresSchema, "Under the defaults. Null in TGS."))
    section = nullable(part(PitchSchema, "What their next round is against. Null in TGS, at the end or withdrawn."))
    safety_line = nullable(boolean("Whether they are on one now, their own or a fixed line. Null in TGS."))
    hazards = several(HazardSchema, "What hazards have left on them.")
    luck_left = integer("The uses of Luck that they may still spend in this climb.")
    last_fall = nullable(part(FallSchema, "Their latest landing in this climb."))
    last_consequence = nullable(part(ConsequenceSchema, "Of their latest failed check in this climb."))
    entered_by = nullable(string("The `actor` of the start or the entry that brought them."))
    damage = integer("From falls and hazards in this climb, and in those that it came `after`.")
    fatigue = integer("TGS: the Fatigue that they have gained, likewise.")
    health_left = integer("Their HP less `injury` and `damage`, or in TGS their STR less `damage`.")
    down = boolean("Whether their wounds have put them out of the scene.")
    overtaken = boolean("Whether the threat has reached them.")
    tethered = nullable(boolean("Whether their next check would be on a rope. Null in CP."))
    held_by = nullable(part(HoldSchema, "While they are `held`."))
    holding = nullable(string("The `character_id` of the comrade whom they hold."))
    rounds = integer("The rounds or checks that they have played in this climb.")
    seconds = integer("The game time of those rounds. TGS keeps none.")
    defaults = part(shown(OwnDefaultsSchema, *OwnDefaultsSchema().fields), "Their own.")


class ClimbSchema(Record):
    summary = string("Where everyone is, in a few lines.")
    rendered = sometimes(part(RenderedSchema, "The texts that `render` asked for."))
    channel = nullable(string("Your own label for where it is played."))
    started_by = nullable(string("The `actor` of the request that started it."))
    system = one_of(System, "Which rules it is played by.")
    status = one_of(ClimbStatus, "It has ended when nobody is climbing, falling or held.")
    hidden = boolean("Whether it is kept from players' tokens.")
    defaults = part(shown(DefaultsSchema, *DefaultsSchema().fields), "For its actions.")
    obstacle_id = string("The obstacle that this has a copy of, or the climb's own id for one given in place.")
    obstacle = Either([CpObstacleShown, TgsObstacleShown], "The copy, in the climb's system.")
    house_rules = nullable(string("Which of its terms are Handhold's, and not the article's."))
    round = integer("How many rounds have begun.")
    threat_ft = nullable(integer("The threat's progress at the end of this round. Null until it has come."))
    sections = several(PitchSchema, "In the order climbed. Empty in TGS.")
    line_ft = nullable(integer("The progress at the highest fixed line: 0 at the top of a descent."))
    next_up = nullable(
        string("The `character_id` of whoever has waited longest, or in TGS is first in the best order.")
    )
    descending = boolean("Whether progress is downwards.")
    climbers = several(ClimberSchema, "The party, in order of entry.")
    warnings = sometimes(several(WarningSchema, "Only in the reply that starts it."))
    design = sometimes(part(AppliedDesignSchema, "Only in the reply that starts it with `fair`."))


class ClimbPatchSchema(RecordPatch, InChannel):
    ignores = frozenset(ClimbSchema().fields)
    hidden = Flag("Keeps the climb from players' tokens.")
