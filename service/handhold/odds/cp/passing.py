"""The rounds of a climber whose dice change as they go: under a hazard, holding a comrade, or held by one.

The two in a grasp roll their own dice, so each can be walked apart and then weighed by the other's chances.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import count

import numpy as np

from handhold.odds.cp.chain import chain_of
from handhold.odds.cp.layout import Layout
from handhold.odds.cp.route import Coming, Route
from handhold.odds.dice import Floats
from handhold.odds.outlook import Horizon
from handhold.rules.cp.round import Grip

# What a round of the rescuer's does to one who is still held: the chances of hanging at each of their own positions, of
# being dropped at each, and of being brought to the finish.
_Fate = tuple[Floats, Floats, float]


def play_rounds(layout: Layout) -> Iterator[Floats]:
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
