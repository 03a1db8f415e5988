"""Where everyone in a climb is, in a few lines."""

from collections import Counter
from collections.abc import Iterator

from handhold.odds.moments import check_chances
from handhold.odds.order import next_up
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.damage import is_lost
from handhold.rules.climb.luck import luck_left
from handhold.rules.climb.party import (
    UNDER_WAY,
    AnyClimb,
    AnyMember,
    CpClimb,
    CpMember,
    Obstacle,
    Status,
    TgsClimb,
    TgsMember,
    is_cp,
    is_tgs,
)
from handhold.rules.climb.places import coming_pitch, is_on_ledge, is_on_safety_line, standing_ft
from handhold.rules.cp.obstacle import CpObstacle
from handhold.text.cp import position
from handhold.text.odds import rough_percent, what_would_help
from handhold.text.party import damage_words, line_place, name_of
from handhold.text.words import called, count, listed, lowered, plain

_NOUNS = {"tree": "tree", "mountain": "slope", "stone_wall": "stone wall", "modern_building": "building"}
_COUNTED: tuple[Status, ...] = ("finished", "climbing", "held", "falling", "fallen", "withdrawn")


def obstacle_name(obstacle: Obstacle) -> str:
    """For an obstacle that has no record, and so no name."""
    if not isinstance(obstacle, CpObstacle):
        return "The climb"
    surface = "route" if obstacle.sections else _NOUNS.get(obstacle.preset or "", "climb")
    return f"The {obstacle.height_ft:,} ft {surface}"


def standings(name: str, climb: AnyClimb) -> str:
    return "\n".join(_lines(name, climb))


def standing(climb: AnyClimb, member: AnyMember) -> str:
    """Where one climber is, and all that bears on what they do next."""
    name, notes = name_of(member), []
    if is_cp(climb):
        where, notes = whereabouts(climb, member), list(_cp_notes(climb, climb.member(member.character_id)))
    else:
        where = _tgs_whereabouts(member)
    if member.damage and (member.status != "fallen" or member.damage != _last_damage(member)):
        notes.append(f"has taken {damage_words(member)}")
    sentences = [f"{name} {where}.", *([f"{name} {listed(notes)}."] if notes else [])]
    if is_tgs(climb) and member.status == "climbing":
        sentences.append(_tgs_prospect(climb, climb.member(member.character_id)))
    return " ".join(sentences)


def _cp_notes(climb: CpClimb, member: CpMember) -> Iterator[str]:
    if comrade := climb.held_by(member.character_id):
        yield f"is holding {name_of(comrade)}"
    if member.status in UNDER_WAY:
        if member.status != "falling" and member.defaults.reserve > 1:
            yield f"keeps {member.defaults.reserve:,} CP in reserve"
        if is_on_safety_line(climb, member) and not coming_pitch(climb, member).on_rope:
            yield "has a safety line"
        if member.hazards:
            spells = (f"{each.skill_modifier:+} for {count(each.rounds, 'round')}" for each in member.hazards)
            yield f"is at {' with '.join(spells)}"
        if left := luck_left(climb, member):
            yield f"has {count(left, 'use')} of Luck (not in the odds)"


def _last_damage(member: AnyMember) -> int | None:
    last = member.last_fall or member.last_consequence
    return last.damage if last else None


def _tgs_prospect(climb: TgsClimb, member: TgsMember) -> str:
    check = check_for(climb, member)
    chance, rope = check_chances(check).finished, " on the rope" if check.tethered else ""
    if not chance:
        return f"It is impossible as things stand. {what_would_help(check) or 'No change would help.'}"
    return f"It takes no roll{rope}." if chance == 1 else f"A check{rope} succeeds {rough_percent(chance)} of the time."


def whereabouts(climb: CpClimb, member: AnyMember) -> str:
    """What follows a climber's name: `is 12 ft up, with 8 ft to go, on 5 CP`."""
    obstacle, progress_ft = climb.obstacle, member.state.progress_ft
    if member.status == "finished":
        return f"is at the {'bottom' if obstacle.is_descent else 'top'}"
    if member.status == "withdrawn":
        return "has withdrawn"
    if member.status == "falling":
        return f"is falling from {obstacle.altitude_ft(progress_ft):,} ft up, and may still be caught"
    if member.status == "fallen":
        return f"has fallen{fall_words(climb, member)}"
    where = position(obstacle, progress_ft)
    if member.held_by:
        return f"is {where}, held by {name_of(climb.member(member.held_by.rescuer_id))}"
    return f"is {where}, {'taking the rope, ' * coming_pitch(climb, member).on_rope}on {member.state.cp} CP"


def fall_words(climb: CpClimb, member: AnyMember) -> str:
    """What follows `falls`: how far, on to what, and for how much damage. 1.0.0 kept no record of a last fall."""
    fall, altitude_ft = member.last_fall, climb.obstacle.altitude_ft(standing_ft(climb, member))
    ledge = f" on to the ledge {altitude_ft:,} ft up" if is_on_ledge(climb, member) else ""
    return f" {fall.distance_ft:,} ft{ledge}, for {fall.damage} damage" if fall else ledge


def _lines(name: str, climb: AnyClimb) -> Iterator[str]:
    statuses = Counter(member.status for member in climb.members)
    tally = listed(f"{statuses[status]} {status}" for status in _COUNTED if statuses[status])
    yield f"{called(name)}: {'over, with ' * (climb.status == 'ended')}{tally}."
    for member in climb.members:
        yield f"{name_of(member)} {whereabouts(climb, member) if is_cp(climb) else _tgs_whereabouts(member)}."
    if climb.line_ft is not None and climb.status == "active":
        yield f"A line hangs from {line_place(climb)}."
    if len(climb.members) > 1 and (whose_turn := next_up(climb)):
        if not is_cp(climb):
            yield f"{name_of(whose_turn)} is next."
        elif any(member.last_turn for member in climb.members):
            yield f"{name_of(whose_turn)} has waited longest for a turn."


def _tgs_whereabouts(member: AnyMember) -> str:
    if member.status == "finished":
        return "is up"
    if member.status == "withdrawn":
        return "has withdrawn"
    if is_lost(member):
        return "is lost to the drop"
    state = "has fallen" if member.status == "fallen" else "has yet to get up"
    consequence = member.last_consequence
    # One who has started again has put that fall behind them.
    if consequence is None or consequence.ends_climb != (member.status == "fallen"):
        return state
    if consequence.damage is not None:
        return f"{state}, {'for' if consequence.ends_climb else 'after a failure that did'} {consequence.damage} damage"
    return f"{state} (last time: {lowered(plain(consequence.text))})"
