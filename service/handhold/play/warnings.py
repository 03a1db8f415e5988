"""Warning the GM of a climb that is hopeless, endless or ruined."""

from collections.abc import Collection
from contextlib import suppress

from handhold.odds.coming import as_steady, coming
from handhold.odds.order import Prospect, rope_chances
from handhold.odds.party import HOPELESS_CHANCE, Outlook, party_odds
from handhold.play.prospects import DEFAULT_ROUNDS
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.party import STILL_ON, AnyClimb, CpClimb, TgsClimb, is_cp, is_tgs
from handhold.rules.cp.round import Round
from handhold.rules.refusals import Invalid
from handhold.text.odds import what_would_help
from handhold.text.party import name_of
from handhold.text.party_odds import ClimbWarning, party_warnings, setback_warning

# A player can try every shorter seed that a person would type against one roll, in under a second.
SAFE_SEED_LENGTH = 16
# A change is worth a warning if it takes away this much of a climber's chance, and at least half of it.
_SETBACK = 0.25


def climb_warnings(climb: AnyClimb, covered: Collection[str] = ()) -> list[ClimbWarning]:
    """Of everyone but those who are `covered` by a design's summary."""
    found = _tgs_warnings(climb) if is_tgs(climb) else []
    if is_cp(climb):
        # A warning is never worth refusing a request for, so past the limit on work it is left out.
        with suppress(Invalid):
            party, rounds = judged_by(climb)
            outlooks = party_odds(list(party.values()), rounds, own_reserve=True)
            found = party_warnings(list(party.values()), outlooks, rounds, list(party), climb=climb)
    return [warning for warning in found if warning.character_id not in covered]


def change_warnings(old: AnyClimb, new: AnyClimb, covered: Collection[str]) -> tuple[list[ClimbWarning], list[str]]:
    """All that hold after a change, and the texts of those that the table has not heard already."""
    found = climb_warnings(new, covered)
    heard = {(warning.code, warning.character_id) for warning in (climb_warnings(old) if found else ())}
    if is_cp(old) and is_cp(new):
        with suppress(Invalid):
            found = _setbacks(old, new, covered) + found
    return found, [each.text for each in found if (each.code, each.character_id) not in heard]


def judged_by(climb: CpClimb) -> tuple[dict[str, Round], int]:
    """The rounds of those who are under way, and how many to allow. A deadline ends nothing, so it may be overrun."""
    members = (member for member in climb.members if member.status in STILL_ON)
    party: dict[str, Round] = {
        each.character_id: coming(climb, each, as_steady(climb.defaults.tactic)) for each in members
    }
    return party, max(climb.defaults.deadline, DEFAULT_ROUNDS)


def seed_warnings(climb: AnyClimb) -> list[ClimbWarning]:
    if climb.defaults.seed is None or len(climb.defaults.seed) >= SAFE_SEED_LENGTH:
        return []
    text = (
        "A player can guess a seed this short from one roll, and then knows every roll to come. "
        f"Leave the seed out, or use {SAFE_SEED_LENGTH} or more random characters."
    )
    return [ClimbWarning("guessable_seed", None, text)]


def _setbacks(old: CpClimb, new: CpClimb, covered: Collection[str]) -> list[ClimbWarning]:
    rounds = new.defaults.deadline
    before, after = _outlooks(old, rounds), _outlooks(new, rounds)
    return [
        setback_warning(name_of(new.member(own)), own, before[own], now, rounds)
        for own, now in after.items()
        if own in before and own not in covered and before[own].finished - now.finished >= max(_SETBACK, now.finished)
    ]


def _outlooks(climb: CpClimb, rounds: int) -> dict[str, Outlook]:
    party, _ = judged_by(climb)
    return dict(zip(party, party_odds(list(party.values()), rounds, own_reserve=True), strict=True))


def _tgs_warnings(climb: TgsClimb) -> list[ClimbWarning]:
    """Each is judged as the last to climb, when a comrade's rope is likeliest to be up."""
    members = [member for member in climb.members if member.status == "climbing"]
    party, warnings = [Prospect.of(check_for(climb, member)) for member in members], []
    for place, member in enumerate(members):
        *_, rope = rope_chances([*party[:place], *party[place + 1 :], party[place]])
        if party[place].chance(rope) < HOPELESS_CHANCE:
            help_ = what_would_help(check_for(climb, member)) or "No change would help."
            warnings.append(
                ClimbWarning("hopeless", member.character_id, f"{name_of(member)} cannot make this climb. {help_}")
            )
    return warnings
