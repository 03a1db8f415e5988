"""Time, Gear, Skill: its values, requests and results."""

from dataclasses import replace
from typing import Any, ClassVar

from marshmallow import post_load

from handhold import limits
from handhold.play.documents import Document
from handhold.rules.tgs.check import CheckResult, Consequence
from handhold.rules.tgs.elements import Element
from handhold.rules.tgs.values import DEFAULT_ROWS, Check, Light, Row, Surface, TgsClimber, TgsObstacle, Variant
from handhold.schemas.games.rolls import Result, Rolls, Seeding, ToRoll, WithDice, to_roll
from handhold.schemas.plumbing.base import Reply, Request, Value, shown
from handhold.schemas.plumbing.inputs import Choice, DiceText, Flag, Part, Several, Text, Whole
from handhold.schemas.plumbing.outputs import code, reply_of, several


class TgsClimberSchema(Value[TgsClimber]):
    """A Cairn character."""

    model = TgsClimber
    name = Text(limits.NAME, "For summaries.", blank=True)
    strength = Whole(0, limits.ATTRIBUTE, "Current STR.")
    dexterity = Whole(0, limits.ATTRIBUTE, "Current DEX.")
    empty_slots = Whole(-limits.SLOTS, limits.SLOTS, "Empty inventory slots. Below 0 reads as 0.")
    heavy_armor = Flag("Wears one piece that is worth 3 Armor by itself.")
    climbing_gear = Flag("Has proper shoes, hooks or the like.")
    skilled = Flag("Has a skill or background that helps.")
    carries_rope = Flag("Once this climber is up, those who follow are tethered.")

    @post_load
    def make(self, data: Document, **_options: object) -> TgsClimber:
        climber = TgsClimber(**data)
        return climber if climber.empty_slots >= 0 else replace(climber, empty_slots=0)


class RowSchema(Value[Row]):
    """A row of a table of consequences."""

    model = Row
    code = Text(limits.CODE, "For programs.")
    text = Text(limits.TEXT, "For people.")
    dice = DiceText("Damage, rolled as `fall_damage`, such as `2d6`.", cairn=True)
    ends_climb = Flag("Whether a stored climber is then `fallen`.")
    fatigue = Whole(0, limits.SLOTS, "The slots that it fills. By default 1 for the code `setback`, and otherwise 0.")


class TgsObstacleSchema(Value[TgsObstacle]):
    """A surface, its light, and what a failure costs."""

    model = TgsObstacle
    not_here: ClassVar = {
        **dict.fromkeys(
            ("height_ft", "height", "drop_ft"),
            "A Cairn obstacle has no height, since one check is the whole climb. For a long drop, give a severity.",
        ),
        "sections": "Only a GURPS obstacle has sections. In Cairn, make each stage a climb, started with after.",
        **dict.fromkeys(
            ("preset", "modifier", "extra_modifier"),
            "That is for GURPS. A Cairn obstacle has a surface: easy, normal or hard.",
        ),
    }
    surface = Choice(Surface, "Easy has vines or good holds; hard is icy, wet or smooth.")
    light = Choice(Light, "A lantern is `normal`, and moonlight is `dark`.")
    severity = Whole(-limits.SEVERITY, limits.SEVERITY, "Added to the margin of failure to pick the row.")
    consequences = Several(Part(RowSchema, "A row."), 1, limits.ROWS, "Mildest first. By default, Handhold's table.")


TgsClimberShown = shown(TgsClimberSchema)
TgsObstacleShown = shown(TgsObstacleSchema)


class CheckOptions(Request):
    hurried = Flag("Chased, or under attack. By default false, or the climb's.")
    tethered = Flag("On a rope that is already fixed, whether or not a comrade's is.")
    variant = Choice(Variant, "`simplified` counts a maybe as a yes. By default `standard`, or the climb's.")


class Conditions(CheckOptions):
    obstacle = Part(TgsObstacleSchema, "By default, a plain wall in normal light.")
    rope_holds = Flag("A tethered climber suffers at most the last row that does not end the climb. By default true.")


class CheckRequestSchema(WithDice, Conditions):
    climber = Part(TgsClimberSchema, "Who is climbing.", required=True)

    @post_load
    def make(self, data: Document, **_options: object) -> ToRoll[Check]:
        return to_roll(Check, data)


class PartyClimberSchema(TgsClimberSchema):
    """A Cairn character, with any rolls of their own."""

    dice = Rolls()

    @post_load
    def make(self, data: Document, **_options: object) -> Any:
        return {"dice": data.pop("dice", {}), "climber": super().make(data)}


class PartyCheckRequestSchema(Seeding, Conditions):
    climbers = Several(Part(PartyClimberSchema, "A climber."), 1, limits.PARTY, "In climbing order.", required=True)

    @post_load
    def make(self, data: Document, **_options: object) -> list[ToRoll[Check]]:
        return [to_roll(Check, data | own) for own in data["climbers"]]


class RowReply(Reply):
    code = code([row.code for row in DEFAULT_ROWS], "The row's code; an obstacle may bring its own.")


# A check that was logged in format 1 has no `fatigue`.
ConsequenceSchema = reply_of(Consequence, RowReply, absent=["fatigue"])
ElementSchema = reply_of(Element, growing=["advantages", "disadvantages"])
CheckResultSchema = reply_of(CheckResult, Result)


class PartyCheckResultSchema(Result):
    results = several(CheckResultSchema, "A check for each climber, in order.")
