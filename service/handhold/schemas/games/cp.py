"""Climbing points: its values, requests and results."""

from dataclasses import replace
from typing import ClassVar

from marshmallow import ValidationError, post_load, validates_schema

from handhold import limits
from handhold.play.documents import DERIVED, Document
from handhold.rules.cp.catching import CatchResult
from handhold.rules.cp.climber import MOST_LUCK, Attribute, CpClimber
from handhold.rules.cp.falling import Fall
from handhold.rules.cp.obstacle import CpObstacle, Ground, ObstacleFigures, Preset, PresetName, Section
from handhold.rules.cp.pitches import pitches
from handhold.rules.cp.round import Grip, Round, RoundResult
from handhold.rules.cp.state import State
from handhold.rules.cp.tactics import MOST_POOL, Tactic
from handhold.schemas.games.gurps_inputs import A_LOAD, RelativeLevel, SkillLevel, load_level
from handhold.schemas.games.rolls import Result, ToRoll, WithDice, to_roll
from handhold.schemas.plumbing.base import Reply, Request, Value, shown
from handhold.schemas.plumbing.inputs import Choice, DiceText, Flag, Part, Several, Text, Whole
from handhold.schemas.plumbing.measures import Feet, Lift, Pounds
from handhold.schemas.plumbing.outputs import reply_of, shows, string

# An obstacle has either these or sections.
SURFACE_FIELDS = ("preset", "modifier", "step_ft", "combat_step_ft", "combat_seconds")
SAFETY_LINE = "A rope that stops a fall, unless the round's `climb` roll was a critical failure."


class CpClimberSchema(Value[CpClimber]):
    """A GURPS character."""

    model = CpClimber
    name = Text(limits.NAME, "For summaries.", blank=True)
    st = Whole(0, limits.ATTRIBUTE, "Strength.")
    dx = Whole(
        0, limits.ATTRIBUTE, "Dexterity. Beside a `climbing` that is a number and is based on DX, it is by default ST."
    )
    hp = Whole(0, limits.ATTRIBUTE, "Full hit points, for falling damage. By default, ST.")
    climbing = SkillLevel("The Climbing level before encumbrance. None is the default at -5.")
    climbing_based_on = Choice(Attribute, "The attribute that the Climbing level was worked out from.")
    thrust = DiceText("Thrust damage, such as `1d+1`. By default, that of ST.", cairn=False)
    encumbrance = Whole(0, 4, "From 0 (none) to 4 (extra-heavy). Its name will do.", A_LOAD, pre_load=load_level)
    unarmed = SkillLevel("The best unarmed combat skill, for catches.")
    catfall = Flag("Has Catfall: a fall counts as 15 ft shorter, and a `landing` roll against DX halves the damage.")
    acrobatics = SkillLevel("The Acrobatics level. A `landing` roll against it takes 15 ft off a fall.")
    weight_lb = Pounds(0, limits.WEIGHT_LB, "With gear, for being hauled up.")
    luck = Whole(0, MOST_LUCK, "Uses of Luck in one climb: 1 for Luck, 2 for Extraordinary and 6 for Ridiculous.")
    injury = Whole(0, limits.DAMAGE, "The HP that they had lost before the climb.")
    tired = Flag("Has under a third of their FP, which halves ST for their level and their lift.")
    basic_lift = Lift("Basic Lift in pounds when rested, with any Lifting ST. By default, that of ST.")

    @post_load
    def make(self, data: Document, **_options: object) -> CpClimber:
        relative = {name: level for name, level in data.items() if isinstance(level, RelativeLevel)}
        if climbing := relative.get("climbing"):
            based_on = data.setdefault("climbing_based_on", climbing.attribute)
            if based_on != climbing.attribute:
                fault = f"Is '{based_on}', but climbing is relative to {climbing.attribute.upper()}. Leave this out."
                raise ValidationError(fault, "climbing_based_on")
        if isinstance(data.get("climbing"), int) and data.get("climbing_based_on") != "st":
            data.setdefault("dx", data["st"])
        climber = CpClimber(**data)
        levels: Document = {name: level.of(climber, name) for name, level in relative.items()}
        return replace(climber, **levels) if levels else climber


class SurfaceFields(Request):
    preset = Choice(PresetName, "A surface from the Basic Set.")
    modifier = Whole(-limits.MODIFIER, limits.MODIFIER, "The surface's Climbing modifier: -3 for a stone wall.")
    step_ft = Feet(1, limits.STEP_FT, "The distance that 4 CP buy.")
    combat_step_ft = Feet(
        1, limits.STEP_FT, "The distance that 8 CP buy in combat time. By default the preset's, or 1."
    )
    combat_seconds = Whole(1, limits.COMBAT_SECONDS, "A round in combat time. By default the preset's, or 1.")
    descending = Flag("Whether the climb starts at the top. By default the preset's, or false.")
    extra_modifier = Whole(-limits.MODIFIER, limits.MODIFIER, "For gear (a bonus) or rain (a penalty).")


class SectionSchema(Value[Section], SurfaceFields):
    """One surface of a route: a `preset`, or a `modifier` with a `step_ft`."""

    model = Section
    name = Text(limits.NAME, "For summaries.", blank=True)
    height_ft = Feet(1, limits.HEIGHT_FT, "The length of this section.")
    ledge = Flag("Whether it ends in firm footing, which also stops a fall from above.")

    @validates_schema
    def check_whole(self, data: Document, **_options: object) -> None:
        _check_surface(data)


class CpObstacleSchema(Value[CpObstacle], SurfaceFields):
    """A `preset`, a `modifier` with a `step_ft`, or `sections`. Figures given beside a preset override its own."""

    model = CpObstacle
    not_here: ClassVar = {
        "surface": "That is for Cairn. A GURPS obstacle has a 'preset', or else 'sections' that each have their own.",
        **dict.fromkeys(("light", "severity"), "That is for Cairn. For darkness or rain, give an 'extra_modifier'."),
    }
    height_ft = Feet(1, limits.HEIGHT_FT, "None is a climb with no end. Needed to descend, store or ask for odds.")
    ground = Choice(Ground, "Hard ground doubles falling damage.")
    scale = Whole(
        1,
        limits.SCALE,
        "A step is so many times as long, and a round takes so many times as long. By default 1, or in a stored "
        "climb what cuts it to about five steps.",
    )
    sections = Several(
        Part(SectionSchema, "A section."),
        1,
        limits.SECTIONS,
        "A route, in the order climbed, in place of one surface. `height_ft` is then their sum, and `extra_modifier` "
        "is added to each one's.",
    )
    drop_ft = Feet(0, limits.HEIGHT_FT, "A chasm under the foot, added to any fall that no ledge stops.")

    @validates_schema
    def check_whole(self, data: Document, **_options: object) -> None:
        obstacle = CpObstacle(**data)
        if obstacle.sections:
            _check_route(obstacle, data)
            return
        _check_surface(data)
        if obstacle.is_descent and obstacle.height_ft is None:
            raise ValidationError("Needed for a descent, to know how far there is to fall.", "height_ft")


class StoredCpObstacleSchema(CpObstacleSchema):
    """A CP obstacle with a height, or with sections."""

    height_ft = Feet(1, limits.HEIGHT_FT, "The length of the climb. Needed, unless there are `sections`.")

    @validates_schema
    def check_whole(self, data: Document, **_options: object) -> None:
        if "height_ft" not in data and "sections" not in data:
            raise ValidationError("Needed: a height, unless there are sections.", "height_ft")
        super().check_whole(data)


def _check_surface(data: Document) -> None:
    if "preset" not in data and not ("modifier" in data and "step_ft" in data):
        missing = "step_ft" if "modifier" in data else "modifier" if "step_ft" in data else "preset"
        raise ValidationError("Needed: give a preset, or a modifier with a step_ft.", missing)


def _check_route(route: CpObstacle, data: Document) -> None:
    if own := [name for name in SURFACE_FIELDS if name in data]:
        raise ValidationError(f"A route has no {own[0]} of its own. Give it in each section, or drop sections.", own[0])
    total_ft = route.section_ends_ft[-1]
    if total_ft > limits.HEIGHT_FT:
        raise ValidationError(f"Must add up to at most {limits.HEIGHT_FT:,} ft, not {total_ft:,}.", "sections")
    if data.get("height_ft", total_ft) != total_ft:
        raise ValidationError(f"The sections add up to {total_ft:,} ft. Give that, or leave this out.", "height_ft")
    descends = [pitch.surface.is_descent for pitch in pitches(route)]
    if len(set(descends)) > 1:
        raise ValidationError(
            f"Section {descends.index(False) + 1} goes up and section {descends.index(True) + 1} goes down, but a "
            "route must go all one way. Make two climbs of it, or set descending.",
            "sections",
        )


class StateSchema(Value[State]):
    """Where a climber stands."""

    model = State
    cp = Whole(0, limits.CP, "The climber's climbing points, up to their cap.")
    obstacle_cp = Whole(0, MOST_POOL, "The pool that the obstacle has built against this climber.")
    progress_ft = Feet(0, limits.PROGRESS_FT, "The distance from the start, up or down.")


CpClimberShown = shown(CpClimberSchema, *DERIVED)
CpObstacleShown = shown(CpObstacleSchema, *DERIVED)
StateShown = shown(StateSchema)


class Circumstances(Request):
    combat = Flag("Combat time: -2 to skill, and short steps at 8 CP. By default false, or the climb's.")
    skill_modifier = Whole(-limits.MODIFIER, limits.MODIFIER, "Added to the climber's skill, as for shock.")


class RoundOptions(Circumstances):
    tactic = Choice(Tactic, "What the obstacle does with its points. By default `inflict`, or the climb's.")
    reserve = Whole(1, limits.CP, "CP to keep when spending, unless the end is in reach. Never 0, which is a fall.")
    max_steps = Whole(0, limits.HEIGHT_FT, "The most steps to take. By default, as many as can be paid for.")
    grip = Choice(Grip, "`one_hand` halves the CP gained, and holding a `rope` leaves a quarter.")


class Situation(Request):
    climber = Part(CpClimberSchema, "Who is climbing.", required=True)
    obstacle = Part(CpObstacleSchema, "What they are climbing.", required=True)
    state = Part(StateSchema, "The `state` of the last result. By default, the start.")
    safety_line = Flag(SAFETY_LINE)


class CatchRequestSchema(WithDice, Circumstances, Situation):
    """The climber is the rescuer."""

    @post_load
    def make(self, data: Document, **_options: object) -> ToRoll[Round]:
        return to_roll(Round, data)


class TurnRequestSchema(CatchRequestSchema, RoundOptions):
    """One round, from any `state`."""


# A fall that was logged in format 1 has none of these.
FallSchema = reply_of(Fall, absent=["on_ledge", "landing", "shortened_ft", "halved"])


@shows(RoundResult)
class TurnResultSchema(Result):
    pass


CatchResultSchema = reply_of(CatchResult, Result)


@shows(Preset)
class PresetSchema(Reply):
    preset = string("The value to send as `preset`.")
    name = string("For people.")
    skill, st, cp_dice = reply_of(ObstacleFigures)().fields.values()
