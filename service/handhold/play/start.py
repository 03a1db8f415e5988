"""Starting a climb: gathering its obstacle, its party and its terms."""

from dataclasses import dataclass, field, replace

from handhold import limits
from handhold.play.copies import InPlace, check_defaults, recruit, stranger, values_in
from handhold.play.documents import Document, as_fields, fields_for
from handhold.play.order import find_member
from handhold.play.records import Archive, ClimbRecord, ObstacleRecord, new_id
from handhold.play.terms import Fair, Terms
from handhold.rules.climb.party import (
    DEFAULTS_OF,
    AnyMember,
    Climb,
    Climber,
    Defaults,
    Member,
    Obstacle,
    OwnDefaults,
    System,
)
from handhold.rules.climb.terms import AS_WRITTEN, CARRIED_OVER, scaled
from handhold.rules.climb.wounds import is_lost
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.refusals import Invalid
from handhold.rules.tgs.values import TgsObstacle
from handhold.text.standings import name_of, obstacle_name


@dataclass(frozen=True, kw_only=True)
class NewClimb:
    system: System | None = None
    obstacle_id: str | None = None
    obstacle: InPlace[Obstacle] | None = None
    after: str | None = None
    character_ids: tuple[str, ...] = ()
    climbers: tuple[InPlace[Climber], ...] = ()
    name: str | None = None
    external_id: str | None = None
    channel: str | None = None
    hidden: bool = False
    fair: Fair | None = None
    actor: str | None = None
    as_written: bool | None = None
    terms: Document = field(default_factory=dict)  # the defaults that the request gave, the climb's and the climbers'


@dataclass(frozen=True, slots=True)
class Start:
    record: ClimbRecord
    fair: Fair | None
    left_behind: list[str]  # a sentence for each


def start(new: NewClimb, archive: Archive) -> Start:
    earlier = archive.climb(new.after) if new.after else None
    source = archive.obstacle(new.obstacle_id) if new.obstacle_id else None
    system = new.system or _implied_system(new, earlier, source)
    check_defaults(system, new.terms)
    saved = source.terms if source and source.terms else Terms()
    terms = _terms(new, system, earlier, saved)
    as_written = saved.as_written if new.as_written is None else new.as_written
    defaults, plan = Defaults(**fields_for(Defaults, terms)), OwnDefaults(**fields_for(OwnDefaults, terms))
    obstacle = _obstacle(new, source, system)
    if isinstance(obstacle, CpObstacle):
        obstacle = replace(obstacle, scale=obstacle.scale or 1) if as_written else scaled(obstacle, defaults.combat)
    veterans, others = _veterans(earlier, system, new.character_ids)
    party = (*veterans, *_newcomers(replace(new, character_ids=others), archive, system))
    if not party:
        raise Invalid.at("after", "invalid", "Needed: climbers, since everyone in that climb was lost to the drop.")
    if len({member.character_id for member in party}) < len(party):
        raise Invalid.at("character_ids", "already_entered", "A character can be in a climb only once.")
    if len(party) > limits.PARTY:
        raise Invalid.at("climbers", "invalid", f"Needed: a party of at most {limits.PARTY}, not {len(party)}.")
    members = tuple(replace(member, defaults=plan) for member in party)
    record = ClimbRecord(
        name=new.name or (source.name if source else obstacle_name(obstacle)),
        external_id=new.external_id,
        channel=new.channel,
        started_by=new.actor,
        hidden=new.hidden,
        obstacle_id=source.id if source else new_id(),
        climb=Climb(obstacle, defaults, members, starting_plan=plan),
    )
    lost = [
        name_of(each)
        for each in (earlier.climb.members if earlier else ())
        if is_lost(each) and not record.climb.find(each.character_id)
    ]
    fair = saved.fair if system == "cp" and not new.as_written else None
    if fair and fair.lead and not find_member(record.climb, fair.lead, "fair.lead"):
        fair = replace(fair, lead=None)
    return Start(record, new.fair or fair, [f"{name} was lost to the drop, and stays behind." for name in lost])


def _terms(new: NewClimb, system: System, earlier: ClimbRecord | None, saved: Terms) -> Document:
    """Each source overrules those before it: the earlier climb, the saved obstacle, and the request."""
    terms = {name: getattr(earlier.climb.defaults, name) for name in CARRIED_OVER} if earlier else {}
    terms |= AS_WRITTEN if saved.as_written and new.as_written is None else {}
    terms |= {
        name: value for name, value in as_fields(saved).items() if value is not None and name in DEFAULTS_OF[system]
    }
    terms |= (AS_WRITTEN if new.as_written else {}) | new.terms
    terms.setdefault("advised", "reserve" not in terms)
    terms.setdefault("hurried", system == "tgs" and "deadline" in terms)
    return terms


def _implied_system(new: NewClimb, earlier: ClimbRecord | None, source: ObstacleRecord | None) -> System:
    if earlier:
        return earlier.climb.system
    for given in (*new.climbers, new.obstacle):
        if given and given.likely_system:
            return given.likely_system
    if source and not (source.cp and source.tgs):
        return "cp" if source.cp else "tgs"
    raise Invalid.at("system", "invalid", "Needed: nothing else in the request says whether this is cp or tgs.")


def _obstacle(new: NewClimb, source: ObstacleRecord | None, system: System) -> Obstacle:
    if source:
        return values_in(source, system, "obstacle", "obstacle_id")
    if new.obstacle:
        return new.obstacle.read(system)
    if system == "tgs":
        return TgsObstacle()
    raise Invalid.at("obstacle_id", "invalid", "Needed: an obstacle_id, or an obstacle in its place.")


def _veterans(
    earlier: ClimbRecord | None, system: System, named: tuple[str, ...]
) -> tuple[list[AnyMember], tuple[str, ...]]:
    """Those of an earlier climb who come along, as it left them; and those `named` who were not in it."""
    if earlier is None:
        return [], named
    if earlier.climb.system != system:
        raise Invalid.at("after", "wrong_system", f"That is a {earlier.climb.system.upper()} climb, and this is not.")
    found = [find_member(earlier.climb, each, "character_ids") for each in named]
    coming = [each for each in found if each] or [each for each in earlier.climb.members if not is_lost(each)]
    veterans = [
        Member(each.character_id, each.climber, entered_by=each.entered_by, damage=each.damage, fatigue=each.fatigue)
        for each in coming
    ]
    return veterans, tuple(name for name, member in zip(named, found, strict=True) if member is None)


def _newcomers(new: NewClimb, archive: Archive, system: System) -> list[AnyMember]:
    members = [recruit(archive.character(each), system, "character_ids") for each in new.character_ids]
    members += [stranger(given, system, place) for place, given in enumerate(new.climbers, len(members) + 1)]
    return [replace(member, entered_by=new.actor) for member in members]
