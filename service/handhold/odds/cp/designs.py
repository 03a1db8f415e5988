"""Fair climbs: the scales, modifiers and tactics at which the lead has the chance that the GM asks for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

from handhold.odds.cp.plans import best_plan, reserve_outlooks
from handhold.odds.cp.route import TACTICS, Chains, Route
from handhold.odds.cp.work import WORK_LIMIT, every_reserve, too_much_for_a_party, work
from handhold.odds.outlook import FAIR_CHANCE, Horizon, Outlook
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.pitches import is_rope_down, pitches
from handhold.rules.cp.round import Round
from handhold.rules.cp.tactics import Tactic

Style = Literal["book", "tense"]
Pick = Literal["usual", "most_falls", "fewest_falls"]

DEFAULT_CHANCE = 0.7
FAIR_ROUNDS = 12
SCALES = range(1, 101)
EXTRA_MODIFIERS = range(-5, 11)
FEWEST_STEPS = 2
TOLERANCE = 0.05
# The rounds that a tense design keeps the lead on the face for, on average.
TENSE_ROUNDS = 2
# A section that is less than this share of its route is too short to decide the whole route's scale.
_MINOR_SHARE = 0.2


@dataclass(frozen=True, slots=True)
class Design:
    obstacle: CpObstacle
    tactic: Tactic
    results: tuple[Outlook, ...]
    rope_chances: Annotated[tuple[float | None, ...], "On a rope from the top, for each follower who needs one."]
    picks: Annotated[tuple[Pick, ...], "The values of `fair.pick` that give this design."]


@dataclass(frozen=True, slots=True)
class Designs:
    lead: Annotated[int, "An index into `climbers`."]
    met: Annotated[bool, "Whether the designs are within 0.05 of the chance. If not, the one design is the nearest."]
    designs: Annotated[tuple[Design, ...], "One to three: the best for the `style`, most falls, and fewest falls."]


@dataclass(frozen=True, slots=True)
class Candidate:
    """The lead's round on a changed obstacle, and how they fare."""

    round: Round
    outlook: Outlook

    def miss(self, chance: float) -> float:
        return round(abs(self.outlook.finished - chance), 9)


class Search:
    """Odds within one limit on work. A search cannot know its cost beforehand, so it pays before each walk."""

    def __init__(self, horizon: Horizon) -> None:
        self.horizon = horizon
        self.work = 0
        self._paid_for: set[Round] = set()
        self._chains: Chains = {}

    def outlook(self, round_: Round) -> Outlook:
        route = Route(round_, self.horizon)
        self.work += work(route, every_reserve(route), self._paid_for)
        if self.work > WORK_LIMIT:
            raise too_much_for_a_party()
        return best_plan(reserve_outlooks(route, self._chains))


def find_designs(
    party: Sequence[Round],
    chance: float,
    horizon: Horizon,
    lead: int | None = None,
    *,
    style: Style = "tense",
    keep_scale: bool = False,
) -> Designs:
    """`party` is each climber's next round on one obstacle. Their tactic and reserve are ignored."""
    search, own = Search(horizon), party[0].obstacle
    scales = [own.scale or 1] if keep_scale else distinct_scales(party[0])
    if lead is None:
        lead = _best_climber(party, scales, search)
    tried = [each for tactic in TACTICS for each in _near(replace(party[lead], tactic=tactic), scales, chance, search)]
    met, chosen = choose(tried, chance, own.extra_modifier if style == "tense" else None)
    met, picks = met and bool(scales), dict[Candidate, tuple[Pick, ...]]()
    for pick, candidate in zip(get_args(Pick), chosen if met else chosen[:1] * 3, strict=True):
        picks[candidate] = (*picks.get(candidate, ()), pick)
    return Designs(lead, met, tuple(_design(party, lead, *each, search) for each in picks.items()))


def distinct_scales(round_: Round) -> list[int]:
    """The smallest scale for each way of dividing the climb into enough steps, the largest scale first."""
    scales: dict[tuple[int, ...], int] = {}
    for scale in SCALES:
        route = Route(changed(round_, scale, 0))
        if route.steps < FEWEST_STEPS:
            break
        scales.setdefault(tuple(leg.steps for leg in route.legs), scale)
    return sorted(scales.values(), reverse=True)


def _outsteps_a_section(round_: Round) -> bool:
    """Whether a step is longer than a section, so that a round there would take far longer than the book's speed."""
    least_ft = _MINOR_SHARE * (round_.obstacle.height_ft or 0)
    lengths = ((pitch.surface.height_ft or 0, pitch.pace(round_.combat).step_ft) for pitch in pitches(round_.obstacle))
    return (round_.obstacle.scale or 1) > 1 and any(least_ft <= height_ft < step_ft for height_ft, step_ft in lengths)


def changed(round_: Round, scale: int, extra_modifier: int) -> Round:
    return replace(round_, obstacle=replace(round_.obstacle, scale=scale, extra_modifier=extra_modifier))


def choose(tried: Sequence[Candidate], chance: float, tense_at: int | None = None) -> tuple[bool, list[Candidate]]:
    """Whether any is near enough. Then the first, the one with the most falls and the one with the fewest.

    The first is the nearest to the book's modifier; or given `tense_at`, the tense one that is nearest to that.
    """
    aim = tense_at or 0
    ranked = sorted(tried, key=lambda each: (abs(each.round.obstacle.extra_modifier - aim), each.miss(chance)))
    near = [each for each in ranked if each.miss(chance) <= TOLERANCE]
    if not near:
        return False, [min(ranked, key=lambda each: each.miss(chance))]
    near = [each for each in near if not _outsteps_a_section(each.round)] or near
    tensest = max(near, key=lambda each: round(min(each.outlook.exposed_rounds, TENSE_ROUNDS), 9))
    most, fewest = (pick(near, key=lambda each: round(each.outlook.fell, 9)) for pick in (max, min))
    return True, [near[0] if tense_at is None else tensest, most, fewest]


def _near(round_: Round, scales: Sequence[int], chance: float, search: Search) -> Iterator[Candidate]:
    """For every modifier, the scales that come near the chance, and one more on each side.

    More steps make a climb harder, so only those need be tried. Each modifier starts where the one before it left off.
    None is skipped, since a better modifier is not always easier: 1d+2 never rolls as low as 2d-1 can.
    """
    scales, start = scales or [1], 0
    for extra_modifier in EXTRA_MODIFIERS:
        tried: dict[int, Candidate] = {}
        # Towards fewer steps until the climb is too easy, and then towards more until it is too hard.
        for places, sign in ((range(start, -1, -1), 1), (range(start, len(scales)), -1)):
            for place in places:
                if place not in tried:
                    candidate = changed(round_, scales[place], extra_modifier)
                    tried[place] = Candidate(candidate, search.outlook(candidate))
                finished = tried[place].outlook.finished
                if sign * (finished - chance) > TOLERANCE or (sign < 0 and not finished):
                    break
        yield from (tried[place] for place in sorted(tried, reverse=True))
        start = max(tried)


def _best_climber(party: Sequence[Round], scales: Sequence[int], search: Search) -> int:
    """The one who most often finishes this climb under `bank`, when it has about a step for every two rounds."""
    if len(party) == 1:
        return 0
    steps = {scale: Route(changed(party[0], scale, 0)).steps for scale in scales or [1]}
    scale = min(steps, key=lambda each: abs(2 * steps[each] - search.horizon.rounds))
    chances = [search.outlook(replace(changed(round_, scale, 0), tactic="bank")).finished for round_ in party]
    return max(range(len(party)), key=lambda index: (round(chances[index], 9), party[index].skill))


def _design(party: Sequence[Round], lead: int, candidate: Candidate, picks: tuple[Pick, ...], search: Search) -> Design:
    obstacle, tactic = candidate.round.obstacle, candidate.round.tactic
    results, rope_chances = [], []
    for index, own in enumerate(party):
        round_ = replace(own, obstacle=obstacle, tactic=tactic)
        results.append(candidate.outlook if index == lead else search.outlook(round_))
        needs_help = index != lead and results[-1].finished < FAIR_CHANCE and not is_rope_down(obstacle)
        roped = replace(round_, line_ft=obstacle.top_ft, on_rope=True)
        rope_chances.append(search.outlook(roped).finished if needs_help else None)
    return Design(obstacle, tactic, tuple(results), tuple(rope_chances), picks)
