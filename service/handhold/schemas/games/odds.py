"""Asking for odds and advice, and the answers."""

from typing import get_args

from marshmallow import ValidationError, post_load, validates_schema

from handhold import limits
from handhold.odds.cp.climber import CpOdds
from handhold.odds.cp.route import Route, SteadyTactic
from handhold.odds.outlook import PATIENT_ROUNDS, Horizon, Outlook
from handhold.odds.tgs.checks import Combination, Improvement
from handhold.odds.tgs.party import ConsequenceChance, TgsOdds
from handhold.play.documents import Document, fields_for
from handhold.play.warnings import WarningCode
from handhold.rules.cp.round import Round
from handhold.rules.tgs.values import Check
from handhold.schemas.games.cp import SAFETY_LINE, CpClimberSchema, CpObstacleSchema, RoundOptions, Situation
from handhold.schemas.games.rolls import Result
from handhold.schemas.games.tgs import Conditions, RowReply, TgsClimberSchema
from handhold.schemas.plumbing.base import Reply, Request, nullable
from handhold.schemas.plumbing.inputs import Choice, Flag, Part, Several, Whole
from handhold.schemas.plumbing.manner import Rendering
from handhold.schemas.plumbing.outputs import code, integer, number, one_of, part, reply_of, several, shows, string


class Allowance(Rendering):
    tactic = Choice(SteadyTactic, "The obstacle's tactic in every round. By default `inflict`, or the climb's.")
    rounds = Whole(1, limits.ROUNDS, f"How many rounds to allow. By default {PATIENT_ROUNDS}.")


class CpOddsRequestSchema(Allowance, RoundOptions, Situation):
    @post_load
    def make(self, data: Document, **_options: object) -> Route:
        return Route(Round(**fields_for(Round, data)), Horizon(**fields_for(Horizon, data)))


class CpParty(Request):
    climbers = Several(Part(CpClimberSchema, "A climber."), 1, limits.PARTY, "Who is climbing.", required=True)
    obstacle = Part(CpObstacleSchema, "What they are climbing. It needs a height, or sections.", required=True)
    combat = Flag("Combat time: -2 to skill, and short steps at 8 CP.")
    safety_line = Flag(SAFETY_LINE)


def first_rounds(data: Document) -> list[Round]:
    """Of a loaded `CpParty`."""
    return [Round(climber, **fields_for(Round, data)) for climber in data["climbers"]]


class CpPartyOddsRequestSchema(Allowance, CpParty):
    @post_load
    def make(self, data: Document, **_options: object) -> list[Route]:
        return [Route(round_, Horizon(**fields_for(Horizon, data))) for round_ in first_rounds(data)]


class OneOrParty(Request):
    climber = Part(TgsClimberSchema, "One climber.")
    climbers = Several(Part(TgsClimberSchema, "A climber."), 1, limits.PARTY, "Or a party, in climbing order.")


class TgsOddsRequestSchema(Rendering, Conditions, OneOrParty):
    """Takes either `climber` or `climbers`."""

    @validates_schema
    def check_one_or_party(self, data: Document, **_options: object) -> None:
        if ("climber" in data) == ("climbers" in data):
            raise ValidationError("Needed: either climber or climbers, and not both.", "climber")

    @post_load
    def make(self, data: Document, **_options: object) -> list[Check]:
        climbers = data.get("climbers") or [data["climber"]]
        return [Check(**fields_for(Check, data | {"climber": climber})) for climber in climbers]


@shows(Outlook)
class Chances(Reply):
    rounds = integer("The rounds allowed: against a clock, the most that this climber has.")


class PlanSchema(Chances):
    tactic = one_of(SteadyTactic, "The obstacle's tactic.")
    reserve = integer("The climber's reserve.")
    exposed_rounds = number("How many of the rounds, on average, end with them still climbing and off firm footing.")


@shows(CpOdds)
class CpOddsSchema(PlanSchema, Result):
    mean_damage = nullable(number("Given a fall."))
    better = nullable(part(PlanSchema, "The best reserve and tactic found, if it beats this one."))


class BestReserveSchema(Reply):
    inflict = integer("Under `inflict`.")
    bank = integer("Under `bank`.")


class AdviceSchema(Result):
    rounds = integer("The rounds allowed.")
    options = several(PlanSchema, "Every reserve from 1 to the cap, under each tactic.")
    best_reserve = part(BestReserveSchema, "Most finishes, then fewest falls, then lowest.")


class OutlookSchema(PlanSchema):
    """One CP climber's odds, at their best reserve, or in a stored climb at their own."""

    name = nullable(string("The climber's name."))
    better = nullable(part(PlanSchema, "In a stored climb, the best reserve, if it beats their own."))


class WarningSchema(Reply):
    code = code(get_args(WarningCode), "For programs.")
    character_id = nullable(string("Whom it is about. Null in stateless replies, and if it is about everyone."))
    text = string("What is wrong, and what to do about it.")


class CpPartyOddsSchema(Result):
    rounds = integer("The rounds allowed.")
    results = several(OutlookSchema, "Each climber's odds, in order.")
    warnings = several(WarningSchema, "Who is hopeless, slow or in danger.")


ConsequenceChanceSchema = reply_of(ConsequenceChance, RowReply)
ImprovementSchema = reply_of(Improvement, growing=["code"])
CombinationSchema = reply_of(Combination, growing=["codes"])
TgsOddsSchema = reply_of(TgsOdds, Result)
