"""Carrying the chance of every state and position forward, round by round.

The dice may change on the way: under a hazard, holding a comrade, or held by one. The two in a grasp roll their own
dice, so each can be walked apart and then weighed by the other's chances.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import count

import numpy as np

from handhold.odds.cp.chain import Chain, chain_of
from handhold.odds.cp.layout import Layout
from handhold.odds.cp.route import Coming, Route
from handhold.odds.dice import Floats, as_chance, grades, keep_possible, mean_halved, mean_total
from handhold.odds.outlook import Horizon, Outlook
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.falling import fall_dice, halves_damage
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Grip
from handhold.rules.cp.tactics import Tactic
from handhold.rules.rolls import is_success

# Reserves are walked side by side while their chances together fit the processor's cache.
_BATCH_CELLS = 30_000
# Dwindling chances are topped up before they underflow, which would be slow and would pass them off as impossible.
_TOP_UP_ROUNDS = 4
_TOP_UP_TO = 1e-100
# What a round of the rescuer's does to one who is still held: the chances of hanging at each of their own positions, of
# being dropped at each, and of being brought to the finish.
_Fate = tuple[Floats, Floats, float]


@dataclass(frozen=True, slots=True)
class Walk:
    """One plan, followed to the end of its rounds. The odds for fewer rounds can be read from it as well."""

    tactic: Tactic
    reserve: int
    on_rope: bool
    # After each round, the totals so far: finishes, falls, their damage, grave falls, exposed rounds, and the rounds
    # of the finishes. Last comes the chance of having neither finished nor fallen.
    running: Floats
    falls_from: Floats  # each position

    def outlook(self, horizon: Horizon) -> Outlook:
        finished, fell, damage, grave, exposed, rounds, unfinished = self.running[horizon.rounds - 1].tolist()
        chances = as_chance(finished), as_chance(fell), as_chance(unfinished if finished or fell else 1)
        means = rounds / finished if finished else None, damage / fell if fell else None
        return Outlook(horizon, *chances, *means, grave, exposed, self.tactic, self.reserve, self.on_rope)


def walk(chains: Sequence[Chain], route: Route, reserves: Sequence[int]) -> Iterator[Walk]:
    """One for each reserve. There is a chain for each leg."""
    batch, climber = max(1, _BATCH_CELLS // (chains[0].states * route.positions)), route.round.climber
    damage = np.array([mean_fall_damage(climber, route.round.obstacle, feet) for feet in route.places_ft])
    for start in range(0, len(reserves), batch):
        yield from _walk_together(Layout(chains, route, reserves[start : start + batch]), damage)


@lru_cache(maxsize=1024)
def mean_fall_damage(climber: CpClimber, obstacle: CpObstacle, progress_ft: int) -> float:
    landings = [(False, 1.0)]
    if climber.landing_skill is not None:
        landings = [(is_success(grade), chance) for grade, chance in grades(climber.landing_skill)]
    total = 0.0
    for landed_well, chance in landings:
        dice = fall_dice(climber, obstacle, progress_ft, landed_well)
        total += chance * (mean_halved(dice) if halves_damage(climber, landed_well) else mean_total(dice))
    return total


def seconds_of_finishes(chains: Sequence[Chain], route: Route, reserve: int) -> float:
    """The time of each climb that finishes, times its chance, all added up.

    Beside each chance travels that chance times the seconds spent so far.
    """
    layout = Layout(chains, route, [reserve])
    seconds = np.repeat([leg.pace.seconds for leg in layout.legs], np.diff(layout.outcome_starts))
    outcomes, timed, total = layout.first_outcomes(), np.zeros(len(seconds)), 0.0
    for number in range(route.rounds):
        timed += seconds * outcomes
        timed_cells = _settle(layout, timed, number)
        total += float(timed_cells[-1])
        layout.roll(timed_cells, timed)
        layout.roll(_settle(layout, outcomes, number), outcomes)
    return total


def _walk_together(layout: Layout, damage: Floats) -> Iterator[Walk]:
    route, count = layout.route, len(layout.reserves)
    # What being at each position, a fall from each, and the finish add to each of the totals.
    counts = np.zeros((2 * route.positions + 1, 7))
    hanging, falls = counts[: route.positions], counts[route.positions : -1]
    hanging[:, 4], hanging[:, 6], counts[-1, 0] = layout.exposed, 1, 1
    falls[:, 1], falls[:, 2], falls[:, 3] = 1, damage, damage >= max(1, route.round.climber.hp_left)
    totals, ever = np.zeros((route.rounds, count, 7)), np.zeros((count, len(counts)))
    for number, cells in zip(range(route.rounds), _play_rounds(layout), strict=False):
        _top_up(layout, cells, number)
        ever += (now := layout.whereabouts(cells))
        totals[number] += now.dot(counts)
        if route.horizon.pursuit:
            totals[number + 1 :, :, 6] += layout.overtake(cells, number + 1)
    totals[:, :, 5] = totals[:, :, 0] * np.arange(1, route.rounds + 1)[:, None]
    totals[:, :, :6] = totals[:, :, :6].cumsum(axis=0)
    for index, reserve in enumerate(layout.reserves):
        falls_from = ever[index, route.positions : -1]
        yield Walk(layout.chains[0].dice.tactic, reserve, route.round.on_rope, totals[:, index], falls_from)


def _settle(layout: Layout, outcomes: Floats, number: int) -> Floats:
    cells = layout.settle(outcomes)
    _top_up(layout, cells, number)
    layout.overtake(cells, number + 1)
    return cells


def _top_up(layout: Layout, cells: Floats, number: int) -> None:
    if number % _TOP_UP_ROUNDS == _TOP_UP_ROUNDS - 1:
        keep_possible(cells[: layout.climbing], _TOP_UP_TO)


def _play_rounds(layout: Layout) -> Iterator[Floats]:
    """The cells after each round, without end. `layout` has the dice of the climber's usual round."""
    own = layout.route.round
    if own.grasp is None:
        return _alone(_layouts(layout))
    comrade = replace(own.comrade(), tactic=layout.chains[0].dice.tactic)
    if own.held:
        return _held(layout, replace(comrade, grip=own.grasp.grip), own.grasp.comrade_first)
    return _holding(_layouts(layout), _layouts(layout, own.grasp.grip), still_held(comrade, own.grasp.comrade_first))


def _layouts(usual: Layout, grip: Grip | None = None) -> Iterator[Layout]:
    """One for each round. Their cells are laid out alike, since only the obstacle's dice decide the states."""
    own, build = usual.route.round, cache(chain_of)
    layout, laid_for = usual, (0, own.grip)
    for number in count():
        if (wanted := (own.hazard_modifier(number), grip or own.grip)) != laid_for:
            laid_for, modifier = wanted, own.skill_modifier + wanted[0]
            dice = [replace(each.dice, skill_modifier=modifier, grip=wanted[1]) for each in usual.chains]
            layout = Layout(list(map(build, dice)), usual.route, usual.reserves)
        yield layout


def _alone(layouts: Iterator[Layout]) -> Iterator[Floats]:
    cells = None
    for layout in layouts:
        cells = layout.play(cells)
        yield cells


def still_held(held: Coming, is_first: bool) -> Iterator[float]:
    """The chance that they are still held at each of their rescuer's rounds."""
    if not is_first:
        yield 1.0
    dice, build, states = Route(held).legs[0].dice_of(held.tactic), cache(chain_of), None
    width = held.climber.cp_cap + 2
    for number in count():
        chain = build(replace(dice, skill_modifier=dice.skill_modifier + held.hazard_modifier(number)))
        outcomes = chain.first if states is None else chain.rolls @ states
        states = np.bincount(chain.state, outcomes * (chain.state % width == width - 1), chain.states)
        yield float(states.sum())


def _holding(free: Iterator[Layout], gripping: Iterator[Layout], shares: Iterator[float]) -> Iterator[Floats]:
    """`burdened` are the rescuer's cells if the grasp never ended. Each round, a share of them joins `freed`."""
    share, layout = next(shares), next(free)
    burdened, freed = next(gripping).play(None), (1 - share) * layout.play(None)
    for rounds_gone in count(1):
        yield share * burdened + freed
        for cells in (burdened, freed):
            layout.overtake(cells, rounds_gone)
        was, share = share, next(shares)
        freed = next(free).play(freed + max(0, was - share) * burdened)
        burdened = next(gripping).play(burdened)


def _held(usual: Layout, rescuer: Coming, rescuer_first: bool) -> Iterator[Floats]:
    """While they hang there, each of the rescuer's rounds may move them, finish them or drop them."""
    fates, cells = _fates(usual.route, rescuer), None
    for layout in _layouts(usual):
        if rescuer_first:
            cells = _after_the_rescuer(layout, cells, next(fates))
        else:
            cells = layout.play(cells)
            _move_held(layout, cells, next(fates))
        yield cells


def _after_the_rescuer(layout: Layout, cells: Floats | None, fate: _Fate) -> Floats:
    before, after = np.zeros((2, layout.size))
    if cells is None:
        # The first round has dice of its own, for the pool that they start with.
        hanging, width = fate[0], layout.widths[0]
        after = layout.settle(layout.first_outcomes(hanging[:width]))
        hanging[:width] = 0
    else:
        before[: layout.climbing] = cells[: layout.climbing]
    _move_held(layout, before, fate, 1.0 if cells is None else None)
    layout.ends(after)[:] += layout.ends(before)
    return np.asarray(after + layout.play(before))


def _fates(route: Route, rescuer: Coming) -> Iterator[_Fate]:
    is_carried = route.round.is_carried
    # The threat reaches a rescuer together with one whom they carry. It does not make them let go of a rope.
    theirs = Route(rescuer, route.horizon if is_carried else Horizon(route.rounds))
    layout = Layout(theirs.chains(rescuer.tactic, {}), theirs, [rescuer.reserve])
    own_position = np.zeros(theirs.positions, dtype=np.intp)
    if is_carried:
        own_position = np.searchsorted(route.places_ft, theirs.places_ft, side="right") - 1
    at_the_finish = 0.0  # A rope is held from there for good.
    for rounds_gone, cells in enumerate(_alone(_layouts(layout)), 1):
        places, (*falls, finished) = np.split(layout.whereabouts(cells)[0], [theirs.positions])
        hanging = np.asarray(np.bincount(own_position, places, route.positions), dtype=np.float64)
        dropped = np.asarray(np.bincount(own_position, falls, route.positions), dtype=np.float64)
        if not is_carried:
            at_the_finish, finished = at_the_finish + finished, 0.0
            hanging[0] += at_the_finish
        whole = hanging.sum() + dropped.sum() + finished or 1.0
        yield hanging / whole, dropped / whole, finished / whole
        layout.overtake(cells, rounds_gone)


def _move_held(layout: Layout, cells: Floats, fate: _Fate, held: float | None = None) -> None:
    """Share out the chance of being held, by default the one that is in `cells`."""
    hanging, dropped, finished = fate
    width = layout.route.cap + 2
    holdable = zip(layout.legs, layout.chains, layout.by_leg(cells), strict=True)
    legs = [(leg, chain, states) for leg, chain, states in holdable if leg.round.held]
    if held is None:
        held = sum(float(states[width - 1 :: width, 0].sum()) for _, _, states in legs)
    falls = dropped * (layout.exposed & ~layout.on_line)
    layout.ends(cells)[:] += held * np.append(falls, finished)
    for leg, chain, states in legs:
        # One who is carried into a new section meets an empty pool there.
        lanes = states[width - 1 :: width, 0].sum(axis=1)
        lanes = lanes / lanes.sum() if lanes.any() else np.eye(len(lanes))[chain.fresh // width]
        here = slice(leg.start, leg.start + states.shape[2])
        states[width - 1 :: width] = held * lanes[:, None, None] * hanging[here]
        states[::width] += held * lanes[:, None, None] * (dropped - falls)[here]
