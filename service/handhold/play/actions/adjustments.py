"""The GM overrules something in mid-climb."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from handhold import limits
from handhold.play.advice import advise
from handhold.play.choices.rulings import climb_rulings, climber_rulings
from handhold.play.copies import check_defaults
from handhold.play.fairness import made_fair_again
from handhold.play.order import AnyOrder, Context, Narration, Patch, T
from handhold.play.records import ClimbRecord
from handhold.play.terms import Fair
from handhold.play.warnings import change_warnings
from handhold.rules.climb import clock
from handhold.rules.climb.adjustments import adjust
from handhold.rules.climb.party import AnyClimb, AnyMember, Conditions, CpClimb, is_cp
from handhold.rules.climb.scene import AnyScene
from handhold.rules.climb.terms import scaled
from handhold.rules.cp.state import State
from handhold.rules.refusals import Invalid
from handhold.text.party import THE_GM_RULES, adjustment_lines

_CONDITIONS_NAMED = 3


@dataclass(kw_only=True)
class Adjust(AnyOrder):
    """Overrule something in mid-climb.

    CP over a lowered cap drop to it. Progress at the end is `finished`, and a finished climber who is no longer at the
    end is `climbing` again. Advised plans are picked again, and the result has `warnings`, as a start does.
    """

    action, operation_id, for_gm = "adjustments", "adjust", True
    replans = True

    state: Patch | None = None
    climber: Patch | None = None
    own_defaults: Patch | None = None
    obstacle: Patch | None = None
    defaults: Patch | None = None
    fair: Fair | None = None
    text: str | None = None
    harder_by: int = 0
    damage: int | None = None

    @classmethod
    def candidates(cls, climb: AnyClimb, member: AnyMember) -> Iterator[Self]:
        return (cls(character_id=member.character_id, ready_made=each) for each in climber_rulings(climb, member))

    @classmethod
    def general_candidates(cls, record: ClimbRecord) -> Iterator[Self]:
        return (cls(ready_made=button) for button in climb_rulings(record.climb))

    def subject(self, climb: AnyClimb) -> AnyMember | None:
        parts = (self.state, self.climber, self.own_defaults, self.damage)
        is_general = all(each is None for each in (self.character_id, self.expected_climber_version, *parts))
        return None if is_general else self.member(climb)

    def play(self, scene: AnyScene, context: Context) -> Narration:
        old, member = scene.climb, self.subject(scene.climb)
        self._check(old)
        edited = self._with_the_clock(old, replace(old, defaults=_patched(old.defaults, self.defaults)))
        edited = replace(edited, obstacle=_patched(old.obstacle, self.obstacle))
        if is_cp(old) and is_cp(edited):
            edited = self._with_the_weather(old, edited)
        if member is None:
            adjust(scene, edited, None, {})
        else:
            own = self._edited(edited.member(member.character_id))
            adjust(scene, edited.with_member(own), member.character_id, self._state(old))
        design = None
        if self.fair:
            has_deadline = self.defaults is not None and self.defaults.changes.get("deadline") is not None
            scene.climb, design = made_fair_again(scene.climb, self.fair, has_deadline)
        lines = tuple(adjustment_lines(old, scene.climb, self.text))
        advise(scene)
        warnings, news = change_warnings(old, scene.climb, design.covers if design else ())
        if design is None:
            return Narration(lines, {"warnings": warnings}, closing=tuple(news))
        shown = design.shown(scene.climb)
        return Narration((*lines, shown["summary"]), {"warnings": warnings, "design": shown}, closing=tuple(news))

    def _with_the_clock(self, old: AnyClimb, edited: AnyClimb) -> AnyClimb:
        given, deadline = self.defaults.changes if self.defaults else {}, edited.defaults.deadline
        # A form may send back the figure that it was shown, which is no new threat.
        if "deadline" not in given or deadline == clock.rounds_left(old):
            return replace(edited, defaults=replace(edited.defaults, deadline=old.defaults.deadline))
        if old.system == "tgs" and "hurried" not in given and None in (deadline, old.defaults.deadline):
            edited = replace(edited, defaults=replace(edited.defaults, hurried=deadline is not None))
        return clock.set_clock(edited, deadline)

    def _with_the_weather(self, old: CpClimb, edited: CpClimb) -> CpClimb:
        """What the GM adds to the modifier is remembered, to be shown and to outlast a new design."""
        extra_modifier = edited.obstacle.extra_modifier - self.harder_by
        if abs(extra_modifier) > limits.MODIFIER:
            raise Invalid.at("harder_by", "invalid", f"Must leave the extra modifier within {limits.MODIFIER} of 0.")
        obstacle = scaled(replace(edited.obstacle, extra_modifier=extra_modifier), edited.defaults.combat)
        conditions, change = old.conditions, old.obstacle.extra_modifier - extra_modifier
        if change:
            named = [self.text] if self.text not in (None, THE_GM_RULES) and change * conditions.harder_by >= 0 else []
            names = tuple(dict.fromkeys([*conditions.names, *filter(None, named)]))[-_CONDITIONS_NAMED:]
            harder_by = conditions.harder_by + change
            conditions = Conditions(harder_by, names if harder_by * conditions.harder_by >= 0 and harder_by else ())
        return replace(edited, obstacle=obstacle, conditions=conditions)

    def _check(self, climb: AnyClimb) -> None:
        patches = (self.state, self.climber, self.own_defaults, self.obstacle, self.defaults)
        asks = self.fair or self.harder_by or self.damage is not None or any(each and each.changes for each in patches)
        if not (asks or self.reason or self.text):
            detail = "Needed: a state, climber, obstacle or defaults to change, fair, or a text or reason to log."
            raise Invalid.at("body", "invalid", detail)
        if self.harder_by and not is_cp(climb):
            detail = "A Cairn climb has no modifier. Change its surface or its light."
            raise Invalid.at("harder_by", "wrong_system", detail)
        for patch in (self.defaults, self.own_defaults):
            check_defaults(climb.system, patch.changes if patch else (), "defaults.")
        if self.defaults and self.character_id and len(climb.members) > 1:
            name = next(iter(self.defaults.changes))
            detail = f"Needed: no character_id. '{name}' belongs to the whole climb, not to one climber."
            raise Invalid.at(f"defaults.{name}", "invalid", detail)

    def _edited(self, member: AnyMember) -> AnyMember:
        climber = _patched(member.climber, self.climber)
        named = replace(climber, name=climber.name or member.climber.name)
        defaults, given = (
            _patched(member.defaults, self.own_defaults),
            self.own_defaults.changes if self.own_defaults else {},
        )
        # As with a plan, making a choice for a climber stops the service from making it.
        if given.keys() & {"reserve", "on_rope"} and "advised" not in given:
            defaults = replace(defaults, advised=False)
        damage = member.damage if self.damage is None else self.damage
        return replace(member, climber=named, defaults=defaults, damage=damage)

    def _state(self, climb: AnyClimb) -> dict[str, int]:
        """The parts of the state that the GM sets."""
        if self.state is None:
            return {}
        if climb.system != "cp":
            raise Invalid.at("state", "wrong_system", "A TGS climber has no state. Adjust their 'climber' instead.")
        state = self.state.apply(State())
        return {name: getattr(state, name) for name in self.state.changes}


def _patched(value: T, patch: Patch | None) -> T:
    return patch.apply(value) if patch and patch.changes else value
