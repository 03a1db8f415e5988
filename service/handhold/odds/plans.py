"""A climber's plans: the one that the service picks for them, and the paces that they may pick among."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from handhold.odds.coming import as_steady
from handhold.odds.deferral import deferrable
from handhold.odds.party import HOPELESS_CHANCE, Outlook, best_outlook, reserve_outlooks
from handhold.odds.route import Route
from handhold.odds.work import HEAVY_WORK, check_party_work
from handhold.rules.cp.pitches import may_take_rope
from handhold.rules.cp.round import Round

PaceName = Literal["careful", "steady", "bold"]

# A deadline ends nothing, so a climber with no hope of meeting it is advised for this many rounds instead.
PATIENT_ROUNDS = 60
# A plan with less than this share of the best one's chance is no real choice.
SOUND_SHARE = 0.75
# A pace that gains less than this, in falls or in rounds, looks and plays the same as the steady one.
_LEAST_GAIN = 0.001


@dataclass(frozen=True, slots=True)
class AdvisedPlan:
    reserve: int
    on_rope: bool


@dataclass(frozen=True, slots=True)
class Hope:
    """A climber's advised plan, and how it fares within `rounds`."""

    plan: AdvisedPlan
    outlook: Outlook
    rounds: int


def advised_plans(party: Sequence[Round], rounds: int) -> tuple[AdvisedPlan, ...]:
    """For each climber, the plan that most often finishes within `rounds`."""
    return tuple(hope.plan for hope in hopes(party, rounds))


@deferrable
def hopes(party: Sequence[Round], rounds: int) -> tuple[Hope, ...]:
    _check_work(party, rounds)
    return tuple(_hope(round_, rounds) for round_ in party)


def is_heavy_plans(party: Sequence[Round], rounds: int) -> bool:
    """Refuses what `advised_plans` would."""
    return _check_work(party, rounds) > HEAVY_WORK


def paces(outlooks: Sequence[Outlook]) -> dict[PaceName, Outlook]:
    """`outlooks` has every reserve. Among the sound ones, `careful` falls least and `bold` is quickest."""
    steady = best_outlook(outlooks)
    if steady.finished < HOPELESS_CHANCE:
        return {"steady": steady}
    sound = sorted(outlooks, key=lambda each: -each.finished)
    sound = [each for each in sound if each.finished >= SOUND_SHARE * steady.finished]
    careful = min(sound, key=lambda each: round(each.fell, 12))
    bold = min(sound, key=lambda each: round(each.mean_rounds or 0, 12))
    found: dict[PaceName, Outlook] = {"careful": careful, "steady": steady, "bold": bold}
    if steady.fell - careful.fell < _LEAST_GAIN:
        del found["careful"]
    if bold is careful or (steady.mean_rounds or 0) - (bold.mean_rounds or 0) < _LEAST_GAIN:
        del found["bold"]
    return found


def _hope(round_: Round, rounds: int) -> Hope:
    for horizon in _horizons(rounds):
        options = [
            Hope(AdvisedPlan(outlook.reserve, way.on_rope), outlook, horizon)
            for way in _ways(round_)
            for outlook in reserve_outlooks(way, horizon)
        ]
        best = best_outlook([each.outlook for each in options])
        if best.finished >= HOPELESS_CHANCE:
            return next(each for each in options if each.outlook is best)
    # A remote chance is not worth a likely fall. This keeps the climber safe until a rope or a haul comes.
    return max(options, key=lambda each: round(each.outlook.finished - each.outlook.fell, 12))


def _ways(round_: Round) -> list[Round]:
    choices = (False, True) if may_take_rope(round_.obstacle, round_.state.progress_ft, round_.line_ft) else (False,)
    return [replace(round_, tactic=as_steady(round_.tactic), on_rope=on_rope) for on_rope in choices]


def _horizons(rounds: int) -> list[int]:
    return [rounds, PATIENT_ROUNDS] if rounds < PATIENT_ROUNDS else [rounds]


def _check_work(party: Sequence[Round], rounds: int) -> int:
    routes = [Route(way, horizon) for round_ in party for horizon in _horizons(rounds) for way in _ways(round_)]
    return check_party_work(routes)
