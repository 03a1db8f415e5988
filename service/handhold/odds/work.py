"""What a request will cost, worked out before anything is allocated."""

from collections.abc import Mapping, Sequence

from handhold.odds.route import Route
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


def _work(route: Route, tactic: Tactic, reserves: int, positions: int, rounds: int) -> int:
    size = route.cap + 1
    states, tables = size, 0
    if tactic == "bank":
        states *= POINTS_PER_DIE + 1
        pools = len(route.round.obstacle.cp_dice.sums)
        tables = _STRIKE_CELL * pools * size * min(size, pools)
    tables += _MATRIX_CELL * states**2
    cells = states * (positions + _SPARE_POSITIONS) * (rounds + _SPARE_ROUNDS)
    return tables + reserves * (cells * (_STATES_PER_UNIT + states) // _STATES_PER_UNIT + _ROUND * rounds)
