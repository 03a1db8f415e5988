"""Asking for odds and advice, and the answers."""

from typing import get_args

from marshmallow import ValidationError, post_load, validates_schema

from handhold import limits
from handhold.odds.cp.route import Route, SteadyTactic
from handhold.odds.outlook import PATIENT_ROUNDS, Horizon
from handhold.play.documents import Document, fields_for
from handhold.play.warnings import WarningCode
from handhold.rules.cp.round import Round
from handhold.rules.tgs.changes import Change
from handhold.rules.tgs.values import Check
from handhold.schemas.games.cp import SAFETY_LINE, CpClimberSchema, CpObstacleSchema, RoundOptions, Situation
from handhold.schemas.games.rolls import Result
from handhold.schemas.games.tgs import Assessed, Conditions, RowReply, TgsClimberSchema
from handhold.schemas.plumbing.base import Reply, Request, nullable
from handhold.schemas.plumbing.inputs import Choice, Flag, Part, Several, Whole
from handhold.schemas.plumbing.manner import Rendering
from handhold.schemas.plumbing.outputs import boolean, code, integer, number, one_of, part, several, string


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


class Chances(Reply):
    rounds = integer("The rounds allowed: against a clock, the most that this climber has.")
    finished = number("The chance of reaching the end in time.")
    fell = number("The chance of falling first.")
    unfinished = number("The chance of neither, which against a clock is that of being too late. The three sum to 1.")
    mean_rounds = nullable(number("Given a finish."))
    fall_damage = nullable(number("The mean damage of a fall. Null if there can be none."))


class PlanSchema(Chances):
    tactic = one_of(SteadyTactic, "The obstacle's tactic.")
    reserve = integer("The climber's reserve.")
    exposed_rounds = number("How many of the rounds, on average, end with them still climbing and off firm footing.")


class ByRoundSchema(Reply):
    round = integer("From 1.")
    finished = number("The chance of having finished by the end of this round.")
    fell = number("The chance of having fallen by then.")


class FallChanceSchema(Reply):
    distance_ft = integer("The height fallen.")
    chance = number("Of a fall from there.")
    dice = string("Its damage dice, if any `landing` roll fails.")
    mean_damage = number("The average damage, counting the `landing` roll.")


class CpOddsSchema(PlanSchema, Result):
    by_round = several(ByRoundSchema, "Cumulative chances.")
    falls_by_distance = several(FallChanceSchema, "Shortest first. The chances sum to `fell`.")
    mean_seconds = nullable(number("Given a finish."))
    mean_damage = nullable(number("Given a fall."))
    stalls = boolean("Whether the climber can never finish, however long they try.")
    better = nullable(part(PlanSchema, "The best reserve and tactic found, if it beats this one."))
    searched_all = boolean("False when the request was too large to try every reserve for `better`.")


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


class ConsequenceChanceSchema(RowReply):
    chance = number("Of suffering this row.")


class ImprovementSchema(Reply):
    code = code(get_args(Change), "For programs.")
    text = string("The one change to make.")
    chance = number("Of getting up after it.")
    gain = number("How much higher that is.")


class CombinationSchema(Reply):
    codes = several(code(get_args(Change), "A change."), "For programs.")
    text = string("The changes to make.")
    chance = number("Of getting up after all of them.")
    gain = number("How much higher that is.")


class ClimberOddsSchema(Assessed):
    """The verdicts are those without a comrade's rope. The chances count the rope that may be up by then."""

    name = nullable(string("The climber's name."))
    not_attempted = number("The chance that the climb is impossible for them.")
    consequences = several(ConsequenceChanceSchema, "What a failure may cost.")
    improvements = several(ImprovementSchema, "Single changes that help, best first.")
    combined = several(CombinationSchema, "If no single change helps: the smallest sets that do, best first.")


class PartyChances(Reply):
    all_up = number("The chance that everyone gets up.")
    mean_up = number("How many get up, on average.")


class BestOrderSchema(PartyChances):
    order = several(integer("An index into `results`."), "The leader first.")
    names = several(nullable(string("A name.")), "The same, by name.")


class TgsOddsSchema(PartyChances, Result):
    results = several(ClimberOddsSchema, "Each climber's odds, in the order given.")
    best_order = part(BestOrderSchema, "The order that gets most up.")
