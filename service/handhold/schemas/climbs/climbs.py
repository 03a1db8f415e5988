"""Stored climbs: their defaults, editing one, and how one is shown."""

from handhold import limits
from handhold.play.records import ClimbRecord
from handhold.rules.climb.party import Climb, Defaults, Member, OwnDefaults, System
from handhold.rules.cp.climber import ClimberFigures
from handhold.rules.cp.obstacle import ObstacleFigures
from handhold.rules.cp.pitches import Pitch
from handhold.rules.cp.round import Grip
from handhold.schemas.campaigns.records import ListQuery, RecordPatch
from handhold.schemas.games.cp import SAFETY_LINE, CpClimberShown, CpObstacleShown, StateShown
from handhold.schemas.games.odds import WarningSchema
from handhold.schemas.games.rolls import SEED, RenderedSchema
from handhold.schemas.games.terms import SceneTerms
from handhold.schemas.games.tgs import TgsClimberShown, TgsObstacleShown
from handhold.schemas.plumbing.base import Reply, Request, Value, nullable, shown, sometimes
from handhold.schemas.plumbing.inputs import Choice, Either, Flag, Key, Text, Whole
from handhold.schemas.plumbing.manner import Waiting
from handhold.schemas.plumbing.outputs import boolean, integer, number, one_of, part, reply_of, several, shows, string
from handhold.store.climbs import ClimbsQuery, ClimbStatus


def climber_key(description: str) -> Key:
    return Key(limits.NAME, f"{description} An id, or a name that only one has, in any case.")


class WithActor(Request):
    actor = Text(limits.NAME, "Who is doing this, such as a bot's user. Everyone at the table can read it.", blank=True)


class InChannel(Request):
    channel = Key(limits.EXTERNAL_ID, "Your own label for where it is played. It need not be unique.")


class ClimbWide(SceneTerms):
    roped = Flag("CP: the party is roped together, so that a comrade can be caught by rope.")
    seed = SEED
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


@shows(Pitch)
class PitchSchema(Reply):
    """A section in its place on the route, or a fixed rope. An obstacle with no sections is one pitch."""

    end_ft = integer("The progress at which it ends.")
    figures = part(reply_of(ObstacleFigures), "What it fights back with.")
    step_ft = integer("The length of a step, under the climb's defaults.")
    seconds = integer("The length of a round, likewise.")


class AppliedDesignSchema(Reply):
    met = boolean("Whether it is within 0.05 of the chance. If not, it is the nearest.")
    summary = string("What was changed, and who will need the rope or a haul.")
    # A design that was logged before format 4 has neither of these.
    chance = sometimes(number("The chance that was aimed at."))
    rounds = sometimes(integer("The rounds that the lead was allowed."))


@shows(Member)
class ClimberSchema(Reply):
    name = string("For people.")
    climber = Either([CpClimberShown, TgsClimberShown], "Their copy of the character, in the climb's system.")
    state = nullable(part(StateShown, "Null in TGS."))
    altitude_ft = nullable(integer("Their height above the ground. Null in TGS."))
    figures = nullable(part(reply_of(ClimberFigures), "Under the defaults. Null in TGS."))
    section = nullable(part(PitchSchema, "What their next round is against. Null in TGS, at the end or withdrawn."))
    safety_line = nullable(boolean("Whether they are on one now, their own or a fixed line. Null in TGS."))
    luck_left = integer("The uses of Luck that they may still spend in this climb.")
    health_left = integer("Their HP less `injury` and `damage`, or in TGS their STR less `damage`.")
    down = boolean("Whether their wounds have put them out of the scene.")
    tethered = nullable(boolean("Whether their next check would be on a rope. Null in CP."))
    holding = nullable(string("The `character_id` of the comrade whom they hold."))
    defaults = part(shown(OwnDefaultsSchema, *OwnDefaultsSchema().fields), "Their own.")


@shows(ClimbRecord)
@shows(Climb)
class ClimbSchema(Reply):
    summary = string("Where everyone is, in a few lines.")
    rendered = sometimes(part(RenderedSchema, "The texts that `render` asked for."))
    system = one_of(System, "Which rules it is played by.")
    status = one_of(ClimbStatus, "It has ended when nobody is climbing, falling or held.")
    defaults = part(shown(DefaultsSchema, *DefaultsSchema().fields), "For its actions.")
    obstacle = Either([CpObstacleShown, TgsObstacleShown], "The copy, in the climb's system.")
    house_rules = nullable(string("Which of its terms are Handhold's, and not the article's."))
    threat_ft = nullable(integer("The threat's progress at the end of this round. Null until it has come."))
    sections = several(PitchSchema, "In the order climbed. Empty in TGS.")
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
