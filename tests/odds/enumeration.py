"""A second opinion: the same chain as a plain dictionary of states, with each state's transitions cached."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from handhold.rules.cp.round import climb_rolls, cp_after_climb, line_holds, must_hold
from handhold.rules.cp.spending import steps_left, steps_to_take, take_steps
from handhold.rules.cp.state import State
from handhold.rules.cp.success import THREE_DICE, grade, holds
from handhold.rules.cp.tactics import after_move, obstacle_move, points_on_failure, strike_dice
from handhold.rules.rolls import is_success


def tally(pairs):
    chances = defaultdict(float)
    for result, chance in pairs:
        chances[result] += chance
    return chances


def roll(dice, times=1):
    sums = {0: 1.0}
    for _ in range(dice.count):
        sums = tally((pips + face, p / dice.sides) for pips, p in sums.items() for face in range(1, dice.sides + 1))
    totals = {0: 1.0}
    for _ in range(times):
        totals = tally((total + dice.total(pips), p * q) for total, p in totals.items() for pips, q in sums.items())
    return totals


class Enumeration:
    """A state is (cp, pool, progress_ft, held), or else "finished" or "fell"."""

    def __init__(self, round_):
        self.round = round_
        self.roll = cache(roll)
        self.moves = cache(self._moves)
        self.after_dice = cache(self._after_dice)
        self.start = (round_.state.cp, round_.state.obstacle_cp, round_.state.progress_ft, round_.held)
        three = roll(THREE_DICE).items()
        self.climbs = tally((grade(pips, round_.skill), p) for pips, p in three)
        self.obstacle_rolls = cache(lambda skill: tally((is_success(grade(pips, skill)), p) for pips, p in three))
        self.holds = cache(
            lambda skill: tally(
                (holds(own, round_.skill, other, skill), p * q) for own, p in three for other, q in three
            )
        )
        self.fall_ft = cache(round_.obstacle.fall_ft)
        self.place = cache(self._place)

    def run(self, rounds):
        """The running (finished, fell) after each round, and the falls by distance."""
        states, finished, falls, by_round = {self.start: 1.0}, 0.0, defaultdict(float), []
        for _ in range(rounds):
            after = defaultdict(float)
            for state, p in states.items():
                moves = self.moves(state)
                for target, q in moves.items():
                    after[target] += p * q
                if "fell" in moves:
                    falls[self.fall_ft(state[2])] += p * moves["fell"]
            finished += after.pop("finished", 0.0)
            after.pop("fell", None)
            by_round.append((finished, sum(falls.values())))
            states = after
        return by_round, dict(falls)

    def can_finish(self):
        seen, waiting = {self.start, "fell"}, [self.start]
        while waiting:
            fresh = self.moves(waiting.pop()).keys() - seen
            if "finished" in fresh:
                return True
            seen |= fresh
            waiting += fresh
        return False

    def _place(self, progress_ft):
        here = replace(self.round, state=State(progress_ft=progress_ft))
        return here.pitch, here.on_safety_line

    def _after_dice(self, cp, pool, obstacle, on_line):
        climber = self.round.climber
        climbs = tally(
            ((cp_after_climb(cp, climb, self.round.grip, climber.cp_cap, rolled), how), p * q)
            for climb, p in self.climbs.items()
            for how in [(is_success(climb), on_line and line_holds(climb))]
            for rolled, q in self.roll(
                (climber if is_success(climb) else obstacle).cp_dice, len(climb_rolls(climb))
            ).items()
        )
        move = obstacle_move(self.round.tactic, pool)
        if move == "strike":
            points = self.roll(strike_dice(pool))
        else:
            succeeds = self.obstacle_rolls(obstacle.skill)
            points = tally((got, succeeds[True] * q) for got, q in self.roll(obstacle.cp_dice).items())
            points[points_on_failure(obstacle.cp_dice)] += succeeds[False]
        return tally(
            ((*after_move(move, new_cp, pool, got), *how), p * q)
            for (new_cp, how), p in climbs.items()
            for got, q in points.items()
        )

    def _moves(self, state):
        round_, obstacle = self.round, self.round.obstacle
        *_, progress_ft, held = state
        pitch, on_line = self.place(progress_ft)
        pace = pitch.pace(round_.combat)
        left = steps_left(pitch, pace, progress_ft)
        moves = defaultdict(float)
        for (cp, pool, climbed, arrests), p in self.after_dice(*state[:2], pitch.surface, on_line).items():
            if must_hold(cp, held):
                for kept, q in self.holds(pitch.surface.skill).items():
                    safe = kept or arrests or not obstacle.can_fall_from(progress_ft)
                    moves[(cp, pool, progress_ft, False) if safe else "fell"] += p * q
                continue
            choices = (round_.reserve, round_.max_steps, pitch.ends_in_footing)
            steps = steps_to_take(cp, pace.step_cp, left, *choices) if climbed else 0
            moved = take_steps(State(cp, pool, progress_ft), steps, obstacle, pace, pitch)
            after = (moved.cp, moved.obstacle_cp, moved.progress_ft, held and cp == 0)
            moves["finished" if obstacle.is_end(moved.progress_ft) else after] += p
        return dict(moves)
