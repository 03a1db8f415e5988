"""What a request will cost, worked out before anything is allocated."""

from collections.abc import Mapping, Sequence

from handhold.odds.route import Route
from handhold.rules.cp.round import Round
from handhold.rules.cp.tactics import POINTS_PER_DIE, Tactic
from handhold.rules.refusals import Invalid

# The unit is about one state, at one position, carried through one round.
WORK_LIMIT = 300_000_000
HEAVY_WORK = 16_000_000

Plan = Mapping[Tactic, Sequence[int]]  # the reserves to walk under each tactic

_STATES_PER_UNIT = 100  # Each state draws on all the others, which begins to tell at about this many.
_SPARE_POSITIONS = 8  # The matrix is read once a round, however short the climb.
_SPARE_ROUNDS = 30  # Laying out the positions. This bounds their memory when the rounds are few.
_ROUND = 3_000  # The calls of a round, however small its matrix.
_MATRIX_CELL = 180  # Building the matrix. This bounds its memory.
_STRIKE_CELL = 60  # Asking the rules about each strike that a pool can make.
_LAYOUT_ROUNDS = 10  # Laying out the positions, for reserves that are walked side by side.
_LEG_ROUND = 2_000  # The further calls for each leg of a route.
_STALL_STRIDES = 4  # Looking for a stall follows every leg but the last for about this many strides.
_BANK_LANES = POINTS_PER_DIE + 1


def work(route: Route, plan: Plan) -> int:
    return sum(_work(route, tactic, len(reserves), route.positions, route.rounds) for tactic, reserves in plan.items())


def check_work(route: Route, plan: Plan) -> None:
    needed = work(route, plan)
    if needed <= WORK_LIMIT:
        return

    def fits(positions: int, rounds: int) -> bool:
        return sum(_work(route, t, len(reserves), positions, rounds) for t, reserves in plan.items()) <= WORK_LIMIT

    too_many = (r for r in range(1, route.rounds) if not fits(min(route.steps, r * route.stride + 1), r))
    if most_rounds := next(too_many, route.rounds) - 1:
        field, remedy = "rounds", f"Lower rounds to at most {most_rounds:,}"
    else:
        field, remedy = "climber", f"Lower the climber's ST, DX or Climbing, which give a cap of {route.cap:,} CP"
    if fits(1, route.rounds):
        remedy += ", or lower the obstacle's height_ft"
    if len(plan) > 1:
        remedy += ", or ask for the odds of one reserve"
    detail = f"That is too much to work out: {needed:,} units of work, against a limit of {WORK_LIMIT:,}. {remedy}."
    raise Invalid.at(field, "too_much_work", detail)


def check_party_work(routes: Sequence[Route]) -> int:
    """The work of trying every reserve on each of these routes, which is refused if it is past the limit."""
    built: set[Round] = set()
    needed = sum(reserves_work(route, built) for route in routes)
    if needed > WORK_LIMIT:
        raise too_much_for_a_party("rounds")
    return needed


def too_much_for_a_party(field: str) -> Invalid:
    detail = (
        f"That is too much to work out: more than the limit of {WORK_LIMIT:,} units of work. Lower the rounds, "
        "the number of climbers or the height, or leave out a climber whose ST, DX or Climbing is very high."
    )
    return Invalid.at(field, "too_much_work", detail)


def reserves_work(route: Route, built: set[Round]) -> int:
    """The work of walking every reserve side by side, under the round's tactic.

    A chain that is in `built` costs nothing, and any other is added to it.
    """
    tactic = route.round.tactic
    wanted = {leg.dice_of(tactic) for leg in route.legs} - built
    built |= wanted
    states, legs = _states(route, tactic), len(route.legs)
    cells = len(route.distinct_reserves()) * states * (route.positions + 1) * (route.rounds + _LAYOUT_ROUNDS)
    calls = _ROUND * route.rounds + legs * _LEG_ROUND * (route.rounds + _SPARE_ROUNDS)
    walking = cells * (_STATES_PER_UNIT + states) // _STATES_PER_UNIT + calls
    return sum(map(_chain_work, wanted)) + walking + _passing_work(route, tactic, walking)


def _work(route: Route, tactic: Tactic, reserves: int, positions: int, rounds: int) -> int:
    states, legs = _states(route, tactic), len(route.legs)
    tables = sum(map(_chain_work, {leg.dice_of(tactic) for leg in route.legs}))
    tables += (legs - 1) * _STALL_STRIDES * route.stride * (_ROUND * route.stride + states**2)
    walks = reserves + 2 * route.is_uneven  # Timing uneven rounds takes two more.
    cells = states * (positions + _SPARE_POSITIONS * legs) * (rounds + _SPARE_ROUNDS)
    walking = walks * (cells * (_STATES_PER_UNIT + states) // _STATES_PER_UNIT + _ROUND * rounds)
    return tables + walking + _passing_work(route, tactic, walking)


def _passing_work(route: Route, tactic: Tactic, walking: int) -> int:
    """Each change of modifier or grip needs chains of its own, and a grasp needs a second walk and the comrade's."""
    own = route.round
    if not own.hazards and own.grasp is None:
        return 0
    kinds_of_round = (len({hazard.rounds for hazard in own.hazards}) + 1) * (2 if own.grasp else 1)
    tables = (kinds_of_round - 1) * sum(map(_chain_work, {leg.dice_of(tactic) for leg in route.legs}))
    return tables + (walking + work(Route(own.comrade(), route.rounds), {tactic: [1]}) if own.grasp else 0)


def _chain_work(dice: Round) -> int:
    size = dice.climber.cp_cap + 1
    if dice.tactic != "bank":
        return _MATRIX_CELL * size**2
    pools = len(dice.obstacle.cp_dice.sums)
    return _MATRIX_CELL * (size * _BANK_LANES) ** 2 + _STRIKE_CELL * pools * size * min(size, pools)


def _states(route: Route, tactic: Tactic) -> int:
    return (route.cap + 1) * (_BANK_LANES if tactic == "bank" else 1)
