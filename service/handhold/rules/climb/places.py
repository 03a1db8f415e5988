"""Where a member of a CP party is, and what they face there."""

from handhold.rules.climb.party import AnyMember, CpClimb
from handhold.rules.cp.pitches import Pitch, is_on_line, pitch_at


def standing_ft(climb: CpClimb, member: AnyMember) -> int:
    """Their progress; but a fallen climber's state keeps the place that they fell from, and this is where they lie."""
    progress_ft = member.state.progress_ft
    return climb.obstacle.landing_ft(progress_ft) if member.status == "fallen" else progress_ft


def restart_ft(climb: CpClimb, member: AnyMember) -> int:
    """One who fell on to a ledge starts again from it."""
    return (climb.obstacle.ledge_below(member.state.progress_ft) or 0) if member.status == "fallen" else 0


def is_on_ledge(climb: CpClimb, member: AnyMember) -> bool:
    return standing_ft(climb, member) in climb.obstacle.ledges_ft


def is_on_safety_line(climb: CpClimb, member: AnyMember) -> bool:
    return member.defaults.safety_line or is_on_line(climb.obstacle, member.state.progress_ft, climb.line_ft)


def present_pitch(climb: CpClimb, member: AnyMember) -> Pitch:
    """What they are holding on to: the rope, if their last round was on it."""
    return pitch_at(climb.obstacle, member.state.progress_ft, climb.line_ft, member.on_rope)


def coming_pitch(climb: CpClimb, member: AnyMember) -> Pitch:
    """What their next round would be against."""
    return pitch_at(climb.obstacle, standing_ft(climb, member), climb.line_ft, member.defaults.on_rope)


def has_anchor(climb: CpClimb) -> bool:
    """Whether the line is at a place where one could be fixed."""
    obstacle = climb.obstacle
    return climb.defaults.has_rope and climb.line_ft in (*obstacle.ledges_ft, obstacle.top_ft)
