"""What the GM can do for a climber who is hopeless or slow. Each remedy is one that the climb allows."""

from collections.abc import Sequence
from dataclasses import replace

from handhold.odds.party import HOPELESS_CHANCE, Outlook
from handhold.rules.climb.lines import haul_hindrance, haulers_of, lift_of, line_hindrance, on_rope_hindrance
from handhold.rules.climb.party import Climb, CpClimb, CpMember, Defaults, Member, OwnDefaults
from handhold.rules.cp.pitches import is_on_line, is_rope_down
from handhold.rules.cp.round import Round
from handhold.text.party import name_of
from handhold.text.scenes import hauled
from handhold.text.words import called, listed


def remedies(
    party: Sequence[Round],
    outlooks: Sequence[Outlook],
    ids: Sequence[str] | None,
    has_rope: bool,
    climb: CpClimb | None,
) -> list[str]:
    """One for each of the party, whose `ids` are those in the `climb`, if they are in one."""
    if not party:
        return []
    if climb is None or ids is None:
        climb = _as_a_climb(party, has_rope)
        ids = [member.character_id for member in climb.members]
    chances = {own: (each.better or each).finished for own, each in zip(ids, outlooks, strict=True)}
    return [remedy(climb, climb.member(own), chances) for own in ids]


def remedy(climb: CpClimb, member: CpMember, chances: dict[str, float]) -> str:
    """`chances` are those of finishing, by id, for everyone who is under way."""
    if is_on_line(climb.obstacle, member.state.progress_ft, climb.line_ft):
        by_rope = _with_the_line(climb, member)
    else:
        by_rope = (_with_a_line_down if climb.obstacle.is_descent else _with_a_line_up)(climb, member, chances)
    if by_rope:
        return by_rope
    if chances[member.character_id] >= HOPELESS_CHANCE:
        return "A larger scale would take fewer rounds."
    if climb.defaults.combat:
        return "End combat time, or make the surface easier."
    bank = ["have the obstacle bank its points"] if climb.defaults.tactic == "inflict" else []
    is_unplayed = not any(each.state.progress_ft or each.status != "climbing" for each in climb.members)
    if is_unplayed and max(chances.values()) < HOPELESS_CHANCE:
        return f"{listed(['Make the climb fair', 'raise its scale', *bank], 'or')}."
    return f"{listed(['Make the surface easier', *bank], 'or')}."


def _with_the_line(climb: CpClimb, member: CpMember) -> str | None:
    why_not = haul_hindrance(climb, member, haulers_of(climb, member))
    ways = ["take the rope"] if on_rope_hindrance(climb, member) is None and not member.defaults.on_rope else []
    ways += [f"be {hauled(climb)}"] if why_not is None else []
    if ways:
        return f"They can {listed(ways, 'or')}."
    needs_hands = (
        why_not in ("too_heavy", "nobody_at_line") and len(climb.members) > 1 and not climb.obstacle.is_descent
    )
    return "They can be hauled up once more hands are at the line." if needs_hands else None


def _with_a_line_up(climb: CpClimb, member: CpMember, chances: dict[str, float]) -> str | None:
    others = [each for each in climb.members if each is not member]
    hopes = chances | {each.character_id: 1.0 for each in others if each.status == "finished"}
    lead = max(others, key=lambda each: hopes.get(each.character_id, 0), default=None)
    if lead is None or hopes.get(lead.character_id, 0) < max(HOPELESS_CHANCE, chances[member.character_id]):
        return None
    first = "" if lead.status == "finished" else "go first and "
    if climb.defaults.has_rope:
        haul = " or a haul" if member.climber.weight_lb <= lift_of(others) else ""
        return f"Have {name_of(lead)} {first}fix a line, and then use the rope{haul}."
    return f"With a rope, {name_of(lead)} could {first}let it down."


def _with_a_line_down(climb: CpClimb, member: CpMember, _chances: dict[str, float]) -> str | None:
    footed = [
        each
        for each in climb.members
        if each.status == "climbing" and not climb.obstacle.can_fall_from(each.state.progress_ft)
    ]
    above = [each for each in footed if each.state.progress_ft <= member.state.progress_ft]
    ways = [] if is_rope_down(climb.obstacle) else ["climb down it"]
    ways += ["be lowered"] if any(each is not member for each in above) else []
    if not (above and ways):
        return None
    if not climb.defaults.has_rope:
        return f"With a rope, they could {listed(ways, 'or')}."
    return f"Fix a line, so that they can {listed(ways, 'or')}." if line_hindrance(climb, above[0]) is None else None


def _as_a_climb(party: Sequence[Round], has_rope: bool) -> CpClimb:
    members = tuple(
        Member(
            str(place),
            replace(each.climber, name=called(each.climber.name, f"Climber {place}")),
            state=each.state,
            defaults=OwnDefaults(on_rope=each.on_rope),
        )
        for place, each in enumerate(party, 1)
    )
    first, line_ft = party[0], next((each.line_ft for each in party if each.line_ft is not None), None)
    defaults = Defaults(first.tactic, first.combat, has_rope=has_rope or line_ft is not None)
    return Climb(first.obstacle, defaults, members, line_ft)
