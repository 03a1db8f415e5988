"""What a request will cost, worked out before anything is allocated."""

from collections.abc import Mapping, Sequence

from handhold.odds.cp.route import Route
from handhold.rules.cp.round import Round
from handhold.rules.cp.tactics import POINTS_PER_DIE, Tactic
from handhold.rules.refusals import Invalid

# The unit is about one state, at one position, carried through one round.
WORK_LIMIT = 300_000_000
HEAVY_WORK = 16_000_000

Plan = Mapping[Tactic, Sequence[int]]  # the reserves to walk under each tactic

_STATES_PER_UNIT = 100  # Each state draws on all the others, which begins to tell at about this many.
_LEAST_COLUMNS = 8  # The matrix is read once a round, however short the climb.
_LAYOUT_ROUNDS = 10  # Laying out the positions. This bounds their memory when the rounds are few.
_ROUND = 3_000  # The calls of a round, however small its matrix.
_LEG_ROUND = 2_000  # The further calls for each leg of a route.
_LEG_ROUNDS = 30  # Setting a leg up.
_MATRIX_CELL = 180  # Building the matrix. This bounds its memory.
_STRIKE_CELL = 60  # Asking the rules about each strike that a pool can make.
_STALL_STRIDES = 4  # Looking for a stall follows every leg but the last for about this many strides.
_BANK_LANES = POINTS_PER_DIE + 1


def every_reserve(route: Route) -> Plan:
    return {route.round.tactic: route.distinct_reserves()}


def work(route: Route, plan: Plan, paid: set[Round] | None = None) -> int:
    """A chain that is in `paid` costs nothing, and any other is added to it."""
    paid = set() if paid is None else paid
    tables = sum(_tables(route, tactic, paid) for tactic in plan)
    return tables + _walking(route, plan, route.positions, route.rounds)


def check_work(route: Route, plan: Plan) -> None:
    needed = work(route, plan)
    if needed <= WORK_LIMIT:
        return

    room = WORK_LIMIT - needed + _walking(route, plan, route.positions, route.rounds)

    def fits(positions: int, rounds: int) -> bool:
        return _walking(route, plan, positions, rounds) <= room

    too_many = (r for r in range(1, route.rounds) if not fits(min(route.steps, r * route.stride + 1), r))
    if most_rounds := next(too_many, route.rounds) - 1:
        field, remedy = "rounds", f"Lower rounds to at most {most_rounds:,}"
    else:
        field, remedy = "climber", f"Lower the climber's ST, DX or Climbing, which give a cap of {route.cap:,} CP"
    if fits(1, route.rounds):
        remedy += ", or lower the obstacle's height"
    if len(plan) > 1:
        remedy += ", or ask for the odds of one reserve"
    detail = f"That is too much to work out, at {needed / WORK_LIMIT:,.1f} times the limit. {remedy}."
    raise Invalid.at(field, "too_much_work", detail)


def check_party_work(routes: Sequence[Route]) -> int:
    """The work of trying every reserve on each of these routes, which is refused if it is past the limit."""
    paid: set[Round] = set()
    needed = sum(work(route, every_reserve(route), paid) for route in routes)
    if needed > WORK_LIMIT:
        raise too_much_for_a_party()
    return needed


def too_much_for_a_party() -> Invalid:
    detail = (
        "That is too much to work out. Lower the rounds, the number of climbers or the height, "
        "or leave out a climber whose ST, DX or Climbing is very high."
    )
    return Invalid.at("rounds", "too_much_work", detail)


def _tables(route: Route, tactic: Tactic, paid: set[Round]) -> int:
    """Each change of modifier or grip needs chains of its own, and a grasp needs the comrade's walk too."""
    own, wanted = route.round, {leg.dice_of(tactic) for leg in route.legs}
    kinds_of_round = (len({hazard.rounds for hazard in own.hazards}) + 1) * (2 if own.grasp else 1)
    total = (kinds_of_round - 1) * sum(map(_chain_work, wanted))
    if unpaid := wanted - paid:
        stall = _STALL_STRIDES * route.stride * (_ROUND * route.stride + _states(route, tactic) ** 2)
        total += sum(map(_chain_work, unpaid)) + (len(route.legs) - 1) * stall
        paid |= unpaid
    return total + (work(Route(own.comrade(), route.horizon), {tactic: [1]}) if own.grasp else 0)


def _walking(route: Route, plan: Plan, positions: int, rounds: int) -> int:
    total = 0
    for tactic, reserves in plan.items():
        states, walks = _states(route, tactic), len(reserves) + 2 * route.is_uneven  # Timing those takes two more.
        cells = states * max(walks * (positions + 1), _LEAST_COLUMNS) * (rounds + _LAYOUT_ROUNDS)
        calls = _ROUND * rounds + len(route.legs) * _LEG_ROUND * (rounds + _LEG_ROUNDS)
        total += cells * (_STATES_PER_UNIT + states) // _STATES_PER_UNIT + calls
    return total * (2 if route.round.grasp else 1)


def _chain_work(dice: Round) -> int:
    size = dice.climber.cp_cap + 1
    if dice.tactic != "bank":
        return _MATRIX_CELL * size**2
    pools = len(dice.obstacle.cp_dice.sums)
    return _MATRIX_CELL * (size * _BANK_LANES) ** 2 + _STRIKE_CELL * pools * size * min(size, pools)


def _states(route: Route, tactic: Tactic) -> int:
    return (route.cap + 1) * (_BANK_LANES if tactic == "bank" else 1)
