"""Warning of a climber who is hopeless, slow or in danger, and telling the GM what would help."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from handhold.odds.outlook import Outlook
from handhold.play.documents import Document
from handhold.play.prospects.cairn import cairn
from handhold.play.prospects.queries import own_odds
from handhold.play.remedies import remedy
from handhold.rules.climb.checks import check_for, is_rope_up
from handhold.rules.climb.party import AnyClimb, AnyMember, TgsClimb, TgsMember, is_cp, is_tgs
from handhold.rules.climb.pulls import HAULING_STR, strength_of
from handhold.rules.climb.wounds import is_down
from handhold.text import warnings as words
from handhold.text.odds import what_would_help
from handhold.text.preparations import way_up
from handhold.text.warnings import remedy_line

WarningCode = Literal["hopeless", "dangerous", "slow", "guessable_seed", "much_harder", "no_deadline"]

# A player can try every shorter seed that a person would type against one roll, in under a second.
SAFE_SEED_LENGTH = 16
SLOW_ROUNDS = 20
GRAVE_CHANCE = 0.1
# A change is worth a warning if it takes away this much of a climber's chance, and at least half of it.
_SETBACK = 0.25


@dataclass(frozen=True, slots=True)
class Concern:
    code: WarningCode
    character_id: str | None
    fact: str
    remedy: str = ""
    is_for_gm: bool = False  # whether only the GM can act on the remedy

    def text(self, is_gm: bool = True) -> str:
        return f"{self.fact} {self.remedy}".strip() if is_gm or not self.is_for_gm else self.fact

    def shown(self, is_gm: bool = True) -> Document:
        return {"code": self.code, "character_id": self.character_id, "text": self.text(is_gm)}


def own_outlooks(climb: AnyClimb) -> dict[str, Outlook]:
    """By id, for everyone who is fit and under way, under their own plan."""
    found = ((member, own_odds(climb, member)) for member in climb.members if not is_down(member))
    return {member.character_id: odds for member, odds in found if odds}


def concerns(climb: AnyClimb, outlooks: Mapping[str, Outlook]) -> list[Concern]:
    found = []
    for character_id, odds in outlooks.items():
        if facts := list(_facts(climb.member(character_id), odds)):
            if is_cp(climb):
                cure = remedy(climb, climb.member(character_id), odds)
                text, is_for_gm = remedy_line(climb, climb.member(character_id), cure), not cure.ways
            else:
                assert is_tgs(climb)
                text, is_for_gm = _cairn_remedy(climb, climb.member(character_id))
            # One remedy serves all that is wrong, so it is said once.
            *earlier, (code, fact) = facts
            found += [Concern(each, character_id, said) for each, said in earlier]
            found.append(Concern(code, character_id, fact, text, is_for_gm))
    return found


def climb_warnings(climb: AnyClimb, covered: Collection[str] = ()) -> list[Concern]:
    """Of everyone but those who are `covered` by a design's summary."""
    return concerns(climb, {own: odds for own, odds in own_outlooks(climb).items() if own not in covered})


def change_warnings(old: AnyClimb, new: AnyClimb, covered: Collection[str]) -> tuple[list[Document], list[str]]:
    """All that hold after a change, and what the whole table is told of those that are news."""
    before, after = own_outlooks(old), own_outlooks(new)
    heard = {(code, own) for own, odds in before.items() for code, _ in _facts(old.member(own), odds)}
    found = [
        Concern("much_harder", own, words.setback(new.member(own), before[own], now))
        for own, now in after.items()
        if own in before and own not in covered and before[own].finished - now.finished >= max(_SETBACK, now.finished)
    ]
    found += climb_warnings(new, covered)
    news = [each.text(is_gm=False) for each in found if (each.code, each.character_id) not in heard]
    return [each.shown() for each in found], news


def hints(climb: AnyClimb) -> list[str]:
    """What only the GM can put right."""
    return [each.text() for each in climb_warnings(climb) if each.is_for_gm] if not climb.fallers else []


def terms_warnings(climb: AnyClimb) -> Iterator[Concern]:
    terms = climb.defaults
    if terms.seed is not None and len(terms.seed) < SAFE_SEED_LENGTH:
        fact = "A player can guess a seed this short from one roll, and then knows every roll to come."
        yield Concern(
            "guessable_seed", None, fact, f"Leave it out, or use {SAFE_SEED_LENGTH} or more random characters."
        )
    if terms.deadline is None and (terms.threat or terms.pursuit):
        yield Concern("no_deadline", None, "The threat will never come.", "Say in how many rounds it does.")


def _facts(member: AnyMember, odds: Outlook) -> Iterator[tuple[WarningCode, str]]:
    if odds.is_hopeless:
        yield "hopeless", words.hopeless(member, odds)
        return
    if odds.fell > odds.finished or odds.grave_fall >= GRAVE_CHANCE:
        yield "dangerous", words.dangerous(member, odds)
    if (odds.mean_rounds or 0) > SLOW_ROUNDS:
        yield "slow", words.slow(member, odds)


def _cairn_remedy(climb: TgsClimb, member: TgsMember) -> tuple[str, bool]:
    if own := cairn_way_up(climb, member):
        return own, False
    return what_would_help(check_for(climb, member)) or "No change of gear, light or pace would help.", True


def cairn_way_up(climb: TgsClimb, member: TgsMember) -> str | None:
    """What the party itself can do for a climber, if anything."""
    ahead = cairn(climb)
    alone, hands = ahead.best(member), [each for each in climb.members if each != member and each.status != "withdrawn"]
    has_rope = is_rope_up(climb) or ahead.lead not in (None, member)
    roped = ahead.best(member, roped=True) if has_rope and not is_rope_up(climb) else None
    can_haul = has_rope and strength_of(hands) >= HAULING_STR
    return way_up(member, alone.steps if alone else (), roped.steps if roped else None, can_haul)
