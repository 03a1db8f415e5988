"""Every leg, state, reserve and position of a walk, laid out flat so that a round is a few NumPy calls."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from handhold.odds.cp.chain import Chain
from handhold.odds.cp.route import Route
from handhold.odds.dice import Flags, Floats, Ints
from handhold.rules.climb.clock import is_reached
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.pitches import is_on_line


class Layout:
    """A round turns `outcomes` into `cells`, and the dice turn those into the next round's `outcomes`.

    Outcomes run by leg, outcome, reserve and position. Cells run by leg, state, reserve and position. After them come
    the ends of the climb, by reserve: a fall from each position, and then the finish.
    """

    def __init__(self, chains: Sequence[Chain], route: Route, reserves: Sequence[int]) -> None:
        self.route, own = route, route.round
        self.reserves = reserves
        self.legs = [leg for leg in route.legs if leg.start < route.positions]
        self.chains = chains[: len(self.legs)]
        self.widths = [min(leg.steps, route.positions - leg.start) for leg in self.legs]
        self.rolls = [_with_hold_contest(chain, chain.rolls) for chain in self.chains]
        sizes = list(zip(self.widths, self.chains, self.rolls, strict=True))
        self.cell_starts = [0, *accumulate(len(reserves) * width * chain.states for width, chain, _ in sizes)]
        self.outcome_starts = [0, *accumulate(len(reserves) * width * len(rolls) for width, _, rolls in sizes)]
        self.climbing = self.cell_starts[-1]  # So many cells are for those still on the climb.
        self.size = self.climbing + len(reserves) * (route.positions + 1)
        # By position: whether there is a fall from it, and whether there is a safety line to stop one.
        self.exposed, self.on_line = _dangers(own.obstacle, own.line_ft, own.safety_line, tuple(route.places_ft))
        self.targets = np.concatenate([self._targets(index).ravel() for index in range(len(self.legs))])
        self._spots = self._spot_of_each_cell()

    def first_outcomes(self, places: Floats | None = None) -> Floats:
        """`places` is the chance of playing the first round at each position of the first leg, if not at its start."""
        outcomes, width = np.zeros(len(self.targets)), self.widths[0]
        first = _with_hold_contest(self.chains[0], self.chains[0].first)
        places = np.eye(1, width)[0] if places is None else places
        outcomes[: self.outcome_starts[1]].reshape(len(first), -1, width)[:] = first[:, None, None] * places
        return outcomes

    def play(self, cells: Floats | None) -> Floats:
        """The cells one round later. None stands for the start."""
        if cells is None:
            return self.settle(self.first_outcomes())
        outcomes = np.empty(len(self.targets))
        self.roll(cells, outcomes)
        return self.settle(outcomes)

    def by_leg(self, cells: Floats) -> list[Floats]:
        """A view of each leg's cells, by state, reserve and position."""
        spans = zip(self.cell_starts, self.cell_starts[1:], self.widths, strict=False)
        return [cells[start:end].reshape(-1, len(self.reserves), width) for start, end, width in spans]

    def overtake(self, cells: Floats, rounds_gone: int) -> Floats:
        """Take out those whom the threat has reached, and give their chance by reserve."""
        route, taken = self.route, np.zeros(len(self.reserves))
        pursuit, height_ft = route.horizon.pursuit, route.round.obstacle.height_ft or 1
        if pursuit and (late := rounds_gone - route.rounds + pursuit) >= 0:
            reached = bisect(route.places_ft, False, key=lambda feet: not is_reached(late, pursuit, feet, height_ft))
            for leg, states in zip(self.legs, self.by_leg(cells), strict=True):
                behind = states[:, :, : max(0, reached - leg.start)]
                taken += behind.sum(axis=(0, 2))
                behind[:] = 0
        return taken

    def whereabouts(self, cells: Floats) -> Floats:
        """By reserve: the chance of being at each position, then of falling from each, and then of finishing."""
        return np.asarray(np.bincount(self._spots, cells), dtype=np.float64).reshape(len(self.reserves), -1)

    def ends(self, cells: Floats) -> Floats:
        """A view, by reserve, of the falls from each position and then the finish."""
        return cells[self.climbing :].reshape(len(self.reserves), -1)

    def settle(self, outcomes: Floats) -> Floats:
        """The cells, once everyone has held on, fallen or spent."""
        return np.asarray(np.bincount(self.targets, outcomes, self.size), dtype=np.float64)

    def roll(self, cells: Floats, outcomes: Floats) -> None:
        for index, rolls in enumerate(self.rolls):
            states = cells[self.cell_starts[index] : self.cell_starts[index + 1]].reshape(rolls.shape[1], -1)
            rolled = outcomes[self.outcome_starts[index] : self.outcome_starts[index + 1]].reshape(len(rolls), -1)
            rolls.dot(states, out=rolled)

    def _spot_of_each_cell(self) -> Ints:
        spots = np.empty(self.size)
        table = np.arange(len(self.reserves) * (2 * self.route.positions + 1)).reshape(len(self.reserves), -1)
        for leg, states in zip(self.legs, self.by_leg(spots), strict=True):
            states[:] = table[:, leg.start : leg.start + states.shape[2]]
        self.ends(spots)[:] = table[:, self.route.positions :]
        return spots.astype(np.intp)

    def _targets(self, index: int) -> Ints:
        """The cell that each outcome of a leg leads to, by outcome, reserve and position."""
        leg, chain, width, route = self.legs[index], self.chains[index], self.widths[index], self.route
        reserve, here = np.arange(len(self.reserves))[:, None], np.arange(width)
        ends = self.climbing + reserve * (route.positions + 1)

        steps = route.steps_taken(chain, self.reserves, range(leg.steps, leg.steps - width, -1), leg)
        spent, reached = steps * leg.pace.step_cp, here + steps
        # Nobody has the rounds to pass the last position, so what is clipped here has no chance in it.
        targets = self._cell(index, chain.state[:, None, None] - spent, np.minimum(reached, width - 1))
        if index + 1 < len(self.legs):
            arrival = self._cell(index + 1, self.chains[index + 1].fresh + chain.cp[:, None, None] - spent, here[:1])
        else:
            arrival = ends + route.positions
        targets = np.where(reached == leg.steps, arrival, targets)

        exposed, on_line = self.exposed[leg.start + here], self.on_line[leg.start + here]
        falls = exposed & ~(on_line & chain.line_holds[: chain.holds, None, None])
        return np.concatenate([targets, np.where(falls, ends + leg.start + here, targets[: chain.holds])])

    def _cell(self, index: int, state: Ints, step: Ints) -> Ints:
        count, width = len(self.reserves), self.widths[index]
        return np.asarray(
            state * (count * width) + step + (self.cell_starts[index] + np.arange(count)[:, None] * width)
        )


def _with_hold_contest(chain: Chain, chances: Floats) -> Floats:
    """Each outcome that calls for the contest becomes two: keeping hold in its place, and losing it at the end."""
    at_risk = chances[: chain.holds]
    return np.concatenate([at_risk * (1 - chain.lose_hold), chances[chain.holds :], at_risk * chain.lose_hold])


@lru_cache(maxsize=128)
def _dangers(obstacle: CpObstacle, line_ft: int | None, safety_line: bool, places_ft: tuple[int, ...]) -> Flags:
    exposed = [obstacle.can_fall_from(feet) for feet in places_ft]
    return np.array([exposed, [safety_line or is_on_line(obstacle, feet, line_ft) for feet in places_ft]])
