"""Making a stored climb fair, at its start or from where its climbers are."""

from dataclasses import dataclass, replace
from itertools import compress

from handhold.odds.coming import coming
from handhold.odds.designs import DEFAULT_CHANCE, FAIR_CHANCE, Design, Style, find_designs
from handhold.odds.party import HOPELESS_CHANCE, Outlook
from handhold.play.documents import Document
from handhold.play.order import find_member, member_named
from handhold.rules.climb.party import STILL_ON, AnyClimb, CpClimb, CpMember, is_cp
from handhold.rules.refusals import Invalid, NotNow
from handhold.text.designs import designs_summary
from handhold.text.party import name_of
from handhold.text.words import called, count


@dataclass(frozen=True, kw_only=True)
class Fair:
    chance: float = DEFAULT_CHANCE
    rounds: int | None = None
    style: Style = "book"
    lead: str | None = None
    pick: int = 0


@dataclass(frozen=True, slots=True)
class AppliedDesign:
    met: bool
    summary: str
    covers: tuple[str, ...]  # the climbers whose need of help the summary tells of, so that no warning repeats it
    among: tuple[Design, ...]
    lead: Outlook

    @property
    def shown(self) -> Document:
        return {"met": self.met, "summary": self.summary}


def made_fair(climb: AnyClimb, fair: Fair, rounds: int) -> tuple[CpClimb, AppliedDesign]:
    if not is_cp(climb):
        raise Invalid.at("fair", "wrong_system", "Only a CP climb can be made fair. For TGS, the odds say what helps.")
    members = [member for member in climb.members if member.status in STILL_ON]
    if not members:
        raise NotNow("not_climbing", "Nobody is climbing, so there is nobody to make the climb fair for.")
    party, lead = [coming(climb, member) for member in members], _lead(climb, members, fair.lead)
    # Another scale would move the steps from under those who have taken some.
    has_begun = any(member.state.progress_ft for member in climb.members)
    found = find_designs(party, fair.chance, rounds, lead, style=fair.style, keep_scale=has_begun)
    if fair.pick >= len(found.designs):
        detail = (
            f"Needed: at most {len(found.designs) - 1}, since this climb has {count(len(found.designs), 'design')}."
        )
        raise Invalid.at("fair.pick", "invalid", detail)
    design = found.designs[fair.pick]
    picked = replace(found, designs=(design,))
    summary = designs_summary(party, picked, fair.chance, rounds, style=fair.style, has_rope=climb.defaults.has_rope)
    told = [
        found.met if place == found.lead else each.finished < FAIR_CHANCE for place, each in enumerate(design.results)
    ]
    covers = tuple(member.character_id for member in compress(members, told))
    fairer = replace(climb, obstacle=design.obstacle, defaults=replace(climb.defaults, tactic=design.tactic))
    return fairer, AppliedDesign(found.met, summary, covers, found.designs, design.results[found.lead])


def made_fair_again(climb: AnyClimb, fair: Fair) -> tuple[AnyClimb, AppliedDesign]:
    """In mid-climb. Where even the nearest design is hopeless, it is no reason to change the wall under them."""
    fairer, design = made_fair(climb, fair, fair.rounds or climb.defaults.deadline)
    if design.met or design.lead.finished >= HOPELESS_CHANCE:
        return fairer, design
    summary = f"No modifier gives {called(design.lead.name)} a real chance from here, so the climb stays as it is."
    return climb, replace(design, summary=summary, covers=())


def _lead(climb: CpClimb, members: list[CpMember], given: str | None) -> int | None:
    """An id or a name, or else an index into the party."""
    if given is None:
        return None
    by_index = {str(place): member for place, member in enumerate(climb.members)}
    lead = find_member(climb, given, "fair.lead") or by_index.get(given) or member_named(climb, given, "fair.lead")
    if lead not in members:
        raise NotNow("not_climbing", f"{name_of(lead)} is {lead.status}, and so cannot lead.")
    return members.index(lead)
