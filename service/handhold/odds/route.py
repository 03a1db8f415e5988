"""The places along a climb, and what a climber spends at each."""

import numpy as np

from handhold.odds.chain import Chain
from handhold.odds.chances import Ints
from handhold.rules.cp.round import Round
from handhold.rules.cp.spending import steps_left, steps_to_take, take_steps
from handhold.rules.cp.state import State, check_state
from handhold.rules.refusals import Invalid


class Route:
    """A position is a count of steps from where the climber starts."""

    def __init__(self, round_: Round, rounds: int) -> None:
        check_state(round_.state, round_.climber, round_.obstacle)
        self.round = round_
        self.rounds = rounds
        self.cap = round_.climber.cp_cap
        self.pace = round_.obstacle.pace(round_.combat)
        steps = steps_left(round_.obstacle, self.pace, round_.state.progress_ft)
        if steps is None:
            detail = "Odds need a climb with an end: give the obstacle's height_ft."
            raise Invalid.at("obstacle.height_ft", "height_needed", detail)
        self.steps = steps
        self.stride = self._most_steps(reserve=1)
        # Only as far as the rounds can take the climber, however tall the obstacle is.
        self.positions = min(steps, rounds * self.stride + 1)

    def progress_ft(self, position: int) -> int:
        return take_steps(self.round.state, position, self.round.obstacle, self.pace).progress_ft

    def distinct_reserves(self) -> range:
        """Up to the first that allows no step short of the finish. All higher ones play as it does."""
        return range(1, next((r for r in range(1, self.cap) if not self._most_steps(r)), self.cap) + 1)

    def spend(self, chain: Chain, reserve: int, lefts: range | None = None) -> tuple[Ints, Ints]:
        """The steps taken and the state after them, by outcome (rows) and steps left (columns).

        With no `lefts` there is one column, for anywhere that the end is out of reach.
        """
        # Whatever is more than a stride from the end plays alike, so the rules are asked about it only once.
        far = self.stride + 1
        asked, column = np.unique([far] if lefts is None else np.minimum(lefts, far), return_inverse=True)
        step_cp, most = self.pace.step_cp, self.round.max_steps
        by_cp = [[steps_to_take(cp, step_cp, n, reserve, most) for n in asked.tolist()] for cp in range(self.cap + 1)]
        steps = np.array(by_cp)[chain.cp] * chain.may_spend[:, None]
        changes = [take_steps(State(), n, self.round.obstacle, self.pace).cp for n in range(far)]
        return steps[:, column], (chain.state[:, None] + np.array(changes)[steps])[:, column]

    def _most_steps(self, reserve: int) -> int:
        return steps_to_take(self.cap, self.pace.step_cp, None, reserve, self.round.max_steps)
