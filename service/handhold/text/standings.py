"""Where everyone in a climb is, in a few lines."""

from collections import Counter
from collections.abc import Iterator

from handhold.rules.climb.checks import check_for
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
from handhold.rules.climb.wounds import full_health, health_left, is_down, is_lost
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.tgs.elements import assess
from handhold.rules.tgs.values import TgsClimber
from handhold.text.clock import countdown_lines, threat_name
from handhold.text.cp import position
from handhold.text.odds import rough_percent
from handhold.text.words import called, count, listed, lowered, plain, times

_NOUNS = {"tree": "tree", "mountain": "slope", "stone_wall": "stone wall", "modern_building": "building"}
_COUNTED: tuple[Status, ...] = ("finished", "climbing", "held", "falling", "fallen", "withdrawn")


def name_of(member: AnyMember) -> str:
    return called(member.climber.name)


def health_words(member: AnyMember) -> str:
    """`4 of 11 HP left`, or for one who is unhurt, `11 HP`."""
    left, full = health_left(member), full_health(member)
    figure = "STR" if isinstance(member.climber, TgsClimber) else "HP"
    return f"{full:,} {figure}" if left == full else f"{left:,} of {full:,} {figure} left"


def line_place(climb: AnyClimb) -> str:
    assert is_cp(climb)
    assert climb.line_ft is not None
    altitude_ft = climb.obstacle.altitude_ft(climb.line_ft)
    return "the top" if altitude_ft == climb.obstacle.height_ft else f"the ledge {altitude_ft:,} ft up"


def obstacle_name(obstacle: Obstacle) -> str:
    """For an obstacle that has no record, and so no name."""
    if not isinstance(obstacle, CpObstacle):
        return "The climb"
    surface = "route" if obstacle.sections else _NOUNS.get(obstacle.preset or "", "climb")
    return f"The {obstacle.height_ft:,} ft {surface}"


def standings(name: str, climb: AnyClimb) -> str:
    return "\n".join([*_lines(name, climb), *countdown_lines(climb)])


def house_rules(climb: AnyClimb) -> str | None:
    """Which of its terms are not the article's."""
    defaults = climb.defaults
    terms = {"a rope stops the worst falls": defaults.rope_holds}
    if is_cp(climb):
        scale = climb.obstacle.scale or 1
        terms = {
            "the obstacle banks its points": defaults.tactic == "bank",
            f"steps and rounds are {times(scale)} as long": scale > 1,
            "climbers follow advice": any(each.defaults.advised for each in climb.members),
            "there is a rope to let down": defaults.has_rope,
            "Luck may be spent": defaults.uses_luck,
        }
    used = [term for term, applies in terms.items() if applies]
    return f"On Handhold's terms, which are not the article's, {listed(used)}." if used else None


def conditions(climb: AnyClimb) -> list[str]:
    """What everyone should keep in mind, in a word or two each."""
    if is_tgs(climb):
        return list(filter(None, ["Dark" * (climb.obstacle.light == "dark"), "Hurried" * climb.defaults.hurried]))
    return list(filter(None, ["Combat time" * climb.defaults.combat, weather(climb)]))


def weather(climb: AnyClimb) -> str:
    harder_by, names = climb.conditions.harder_by, ", ".join(plain(each).rstrip(".") for each in climb.conditions.names)
    change = f"{abs(harder_by)} {'harder' if harder_by > 0 else 'easier'}"
    return "" if not harder_by else f"{names}: {change}" if names else change


def standing(climb: AnyClimb, member: AnyMember) -> str:
    """Where one climber is, and all that bears on what they do next."""
    name, where = name_of(member), whereabouts(climb, member)
    notes = list(_cp_notes(climb, climb.member(member.character_id))) if is_cp(climb) else []
    if health_left(member) != full_health(member):
        notes.append(f"{'is down, with' if is_down(member) else 'has'} {health_words(member)}")
    if member.overtaken and member.status != "finished":
        notes.append(f"has been overtaken by {threat_name(climb)}" if threat_name(climb) else "is out of time")
    sentences = [f"{name} {where}.", *([f"{name} {listed(notes)}."] if notes else [])]
    if is_tgs(climb) and member.status == "climbing" and not is_down(member):
        sentences.append(_tgs_prospect(climb, climb.member(member.character_id)))
    return " ".join(sentences)


def _cp_notes(climb: CpClimb, member: CpMember) -> Iterator[str]:
    if comrade := climb.held_by(member.character_id):
        yield f"is holding {name_of(comrade)}"
    if member.status in UNDER_WAY:
        if member.climber.tired:
            yield "is very tired"
        if member.status != "falling" and member.defaults.reserve > 1:
            yield f"keeps {member.defaults.reserve:,} CP in reserve"
        if is_on_safety_line(climb, member) and not coming_pitch(climb, member).on_rope:
            yield "has a safety line"
        if member.hazards:
            spells = (f"{each.skill_modifier:+} for {count(each.rounds, 'round')}" for each in member.hazards)
            yield f"is at {' with '.join(spells)}"
        if left := luck_left(climb, member):
            yield f"has {count(left, 'use')} of Luck (not in the odds)"


def _tgs_prospect(climb: TgsClimb, member: TgsMember) -> str:
    check = check_for(climb, member)
    chance, rope = assess(check).chance, " on the rope" if check.tethered else ""
    if not chance:
        return "It is impossible as things stand."
    return f"It takes no roll{rope}." if chance == 1 else f"A check{rope} succeeds {rough_percent(chance)} of the time."


def whereabouts(climb: AnyClimb, member: AnyMember) -> str:
    """What follows a climber's name: `is 12 ft up, with 8 ft to go, on 5 CP`."""
    if member.status == "withdrawn":
        return "has withdrawn"
    if not is_cp(climb):
        return _tgs_whereabouts(member)
    obstacle, progress_ft = climb.obstacle, member.state.progress_ft
    if member.status == "finished":
        return f"is at the {'bottom' if obstacle.is_descent else 'top'}"
    if member.status == "falling":
        return f"is falling from {obstacle.altitude_ft(progress_ft):,} ft up, and may still be caught"
    if member.status == "fallen":
        return f"has fallen{fall_words(climb, member)}"
    where = position(obstacle, progress_ft)
    if member.held_by:
        return f"is {where}, held by {name_of(climb.member(member.held_by.rescuer_id))}"
    return f"is {where}, {'taking the rope, ' * coming_pitch(climb, member).on_rope}on {member.state.cp} CP"


def fall_words(climb: CpClimb, member: AnyMember) -> str:
    """What follows `falls`: how far, on to what, and for how much damage. An old climb may have no record of it."""
    fall, altitude_ft = member.last_fall, climb.obstacle.altitude_ft(standing_ft(climb, member))
    ledge = f" on to the ledge {altitude_ft:,} ft up" if is_on_ledge(climb, member) else ""
    return f" {fall.distance_ft:,} ft{ledge}, for {fall.damage} damage" if fall else ledge


def _lines(name: str, climb: AnyClimb) -> Iterator[str]:
    statuses = Counter(member.status for member in climb.members)
    tally = listed(f"{statuses[status]} {status}" for status in _COUNTED if statuses[status])
    yield f"{called(name)}: {'over, with ' * (climb.status == 'ended')}{tally}."
    for member in climb.members:
        yield f"{name_of(member)} {whereabouts(climb, member)}."
    if climb.line_ft is not None and climb.status == "active":
        yield f"A line hangs from {line_place(climb)}."


def _tgs_whereabouts(member: AnyMember) -> str:
    if member.status == "finished":
        return "is up"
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
