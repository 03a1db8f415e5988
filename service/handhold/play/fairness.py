"""Making a stored climb fair to the whole party, at its start or from where its climbers are."""

from dataclasses import dataclass, replace

from handhold import limits
from handhold.odds.cp.designs import EXTRA_MODIFIERS, FAIR_ROUNDS, Design, Designs, find_designs
from handhold.odds.cp.route import coming
from handhold.odds.outlook import (
    FAIR_CHANCE,
    HOPELESS_CHANCE,
    PATIENT_ROUNDS,
    Horizon,
    horizon_for_the_party,
    own_horizon,
)
from handhold.play.documents import Document
from handhold.play.order import find_member, member_named
from handhold.play.prospects.gurps import gurps
from handhold.play.terms import Fair
from handhold.rules.climb.clock import goes_left, has_gone, set_clock
from handhold.rules.climb.party import STILL_ON, AnyClimb, CpClimb, CpMember, is_cp
from handhold.rules.climb.wounds import is_down
from handhold.rules.refusals import Invalid, NotNow
from handhold.text.designs import applied_summary
from handhold.text.odds import cp_percent
from handhold.text.standings import name_of
from handhold.text.words import count

# The others' need depends on the design, and the lead's time on that need. This many tries settle nearly all.
_TRIES = 3


@dataclass(frozen=True, slots=True)
class AppliedDesign:
    was: CpClimb
    fair: Fair
    found: Designs
    design: Design
    is_applied: bool = True

    @property
    def covers(self) -> list[str]:
        """The climbers whose need of help the summary tells of, so that no warning repeats it."""
        results = enumerate(zip(_party(self.was), self.design.results, strict=True))
        followers = [
            member for place, (member, odds) in results if place != self.found.lead and odds.finished < FAIR_CHANCE
        ]
        return [member.character_id for member in followers] if self.is_applied else []

    @property
    def names(self) -> list[str | None]:
        return [member.climber.name for member in _party(self.was)]

    def shown(self, climb: AnyClimb, *, is_start: bool = False) -> Document:
        """Its summary gives the odds of `climb` as it will be played, which the GM's own plans may change."""
        assert is_cp(climb)
        party, aimed = _party(self.was), self.design.results[self.found.lead]
        lead = climb.member(party[self.found.lead].character_id)
        summary = f"No modifier gives {name_of(lead)} a real chance from here, so the climb stays as it is."
        if self.is_applied:
            ahead, rounds = gurps(climb), [coming(self.was, each) for each in party]
            # At a start the others have all the time until the deadline, and not only the lead's share of it.
            pairs = zip(party, self.design.results, strict=True)
            results = tuple((is_start and ahead.own(climb.member(each.character_id))) or odds for each, odds in pairs)
            found = replace(self.found, designs=(replace(self.design, results=results),))
            summary = applied_summary(climb, rounds, found, self.fair.chance, ahead.own(lead) or aimed, is_start)
            if is_start and (plain := gurps(self.was).advised(party[self.found.lead])):
                summary += (
                    f"\nWithout the design, {name_of(lead)} would finish {cp_percent(plain.finished)} of the time."
                )
            if self.fair.lead and ahead.lead and ahead.lead != lead:
                summary += f"\n{name_of(ahead.lead)} does better, and so is the one who is suggested to lead."
        return {"met": self.found.met, "summary": summary, "chance": self.fair.chance, "rounds": aimed.horizon.rounds}


def made_fair(climb: AnyClimb, fair: Fair, has_deadline: bool) -> tuple[CpClimb, AppliedDesign]:
    """The design is for the wall without the GM's own conditions, which stay on top of it."""
    if not is_cp(climb):
        raise Invalid.at("fair", "wrong_system", "Only a CP climb can be made fair. For TGS, the odds say what helps.")
    if not (members := _party(climb)):
        raise NotNow("not_climbing", "Nobody is climbing, so there is nobody to make the climb fair for.")
    dry, lead = _eased(climb, climb.conditions.harder_by), _lead(climb, members, fair.lead)
    party, rounds = [coming(dry, member) for member in members], fair.rounds or (0 if has_deadline else FAIR_ROUNDS)
    # Another scale would move the steps from under those who have taken some.
    has_begun = any(member.state.progress_ft for member in climb.members)
    fairer, horizon = dry if has_deadline else _timed(dry, rounds), None
    for _ in range(_TRIES):
        if horizon == (horizon := _horizon(fairer, rounds, has_deadline)):
            break
        found = find_designs(party, fair.chance, horizon, lead, style=fair.style, keep_scale=has_begun)
        design = _picked(found, fair)
        fairer = replace(dry, obstacle=design.obstacle, defaults=replace(dry.defaults, tactic=design.tactic))
        fairer = fairer if has_deadline else _timed(fairer, rounds)
    return _eased(fairer, -climb.conditions.harder_by), AppliedDesign(dry, fair, found, design)


def made_fair_again(climb: AnyClimb, fair: Fair, has_deadline: bool) -> tuple[AnyClimb, AppliedDesign]:
    """In mid-climb. Where even the nearest design is hopeless, it is no reason to change the wall under them."""
    fairer, applied = made_fair(climb, fair, has_deadline or (not fair.rounds and _is_running(climb)))
    if applied.found.met or not applied.design.results[applied.found.lead].is_hopeless:
        return fairer, applied
    return climb, replace(applied, is_applied=False)


def can_be_made_fair(climb: CpClimb) -> bool:
    """Whether the easiest design would give the lead a real chance. Until someone sets off, a larger scale may."""
    ahead = gurps(climb)
    if ahead.lead is None:
        return False
    horizon = ahead.horizon(ahead.lead) if _is_running(climb) else Horizon(FAIR_ROUNDS, True)
    # The odds that are in hand already settle most cases.
    now = ahead.advised(ahead.lead)
    is_quick = now is not None and now.finished >= FAIR_CHANCE and (now.mean_rounds or 0) <= horizon.rounds
    if is_quick or ahead.chance(ahead.lead, horizon) >= HOPELESS_CHANCE:
        return True
    easiest = replace(climb.obstacle, extra_modifier=EXTRA_MODIFIERS[-1])
    if not any(member.state.progress_ft for member in climb.members):
        easiest = replace(easiest, scale=limits.SCALE)
    return gurps(replace(climb, obstacle=easiest)).chance(ahead.lead, horizon) >= HOPELESS_CHANCE


def _party(climb: CpClimb) -> list[CpMember]:
    return [member for member in climb.members if member.status in STILL_ON and not is_down(member)]


def _is_running(climb: AnyClimb) -> bool:
    return any((goes_left(climb, each) or 0) > 0 for each in climb.members if each.status in STILL_ON)


def _eased(climb: CpClimb, by: int) -> CpClimb:
    extra_modifier = min(max(climb.obstacle.extra_modifier + by, -limits.MODIFIER), limits.MODIFIER)
    return replace(climb, obstacle=replace(climb.obstacle, extra_modifier=extra_modifier))


def _timed(climb: CpClimb, rounds: int) -> CpClimb:
    """With a deadline that leaves the lead so many rounds. Who needs their rope depends a little on the deadline."""
    lead, need = gurps(climb).lead, 0
    rounds -= lead is not None and not has_gone(climb, lead)
    for _ in range(2):
        need = gurps(set_clock(climb, rounds + need)).need
    return set_clock(climb, min(rounds + need, limits.ROUNDS))


def _horizon(climb: CpClimb, rounds: int, has_deadline: bool) -> Horizon:
    """The lead's time: the `rounds` that were asked for, or with none, what the deadline leaves them."""
    ahead = gurps(climb)
    if rounds:
        pursuit = 0 if has_deadline or ahead.need else climb.defaults.pursuit
        return Horizon(rounds + pursuit, True, pursuit)
    lead = ahead.lead or _party(climb)[0]
    left = replace(horizon_for_the_party(climb, lead, ahead.need) or own_horizon(climb, lead), need=0)
    # No design takes longer than this, and a search over a far deadline would be too much work.
    return left if left.rounds <= PATIENT_ROUNDS else Horizon(PATIENT_ROUNDS, True)


def _picked(found: Designs, fair: Fair) -> Design:
    if isinstance(fair.pick, str):
        return next(design for design in found.designs if fair.pick in design.picks)
    if fair.pick >= (most := len(found.designs)):
        raise Invalid.at(
            "fair.pick", "invalid", f"Needed: at most {most - 1}, since this climb has {count(most, 'design')}."
        )
    return found.designs[fair.pick]


def _lead(climb: CpClimb, members: list[CpMember], given: str | None) -> int | None:
    """An id or a name, or else an index into the party."""
    if given is None:
        return None
    by_index = {str(place): member for place, member in enumerate(climb.members)}
    lead = find_member(climb, given, "fair.lead") or by_index.get(given) or member_named(climb, given, "fair.lead")
    if lead not in members:
        raise NotNow(
            "not_climbing", f"{name_of(lead)} is {'down' if is_down(lead) else lead.status}, and so cannot lead."
        )
    return members.index(lead)
