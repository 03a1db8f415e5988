"""The GM overrules something in mid-climb."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from handhold import limits
from handhold.play.advice import advise
from handhold.play.choices.rulings import climb_inputs, climber_inputs, helpful_changes
from handhold.play.copies import check_defaults
from handhold.play.fairness import Fair, made_fair_again
from handhold.play.order import AnyOrder, Button, Context, Narration, Patch, T
from handhold.play.records import ClimbRecord
from handhold.play.warnings import change_warnings
from handhold.rules.climb.adjustments import adjust
from handhold.rules.climb.party import STILL_ON, AnyClimb, AnyMember, is_cp
from handhold.rules.climb.scene import AnyScene
from handhold.rules.cp.state import State
from handhold.rules.refusals import Invalid
from handhold.text.party import THE_GM_RULES, adjustment_lines


@dataclass(frozen=True, kw_only=True)
class Adjust(AnyOrder):
    """Overrule something in mid-climb.

    CP over a lowered cap drop to it. Progress at the end is `finished`, and a finished climber who is no longer at the
    end is `climbing` again. Advised plans are picked again, and the result has `warnings`, as a start does.
    """

    action, operation_id, for_gm = "adjustments", "adjust", True
    is_offered = False

    state: Patch | None = None
    climber: Patch | None = None
    own_defaults: Patch | None = None
    obstacle: Patch | None = None
    defaults: Patch | None = None
    fair: Fair | None = None
    text: str | None = None
    harder_by: int = 0
    ready_made: Button | None = field(default=None, repr=False)  # in a choice, which the request then spells out

    @classmethod
    def candidates(cls, climb: AnyClimb, member: AnyMember) -> Iterator[Self]:
        form = Button("Change this climber", body={"text": THE_GM_RULES}, inputs=climber_inputs(climb, member))
        for button in (*helpful_changes(climb, member), form):
            yield cls(character_id=member.character_id, ready_made=button)

    @classmethod
    def general_candidates(cls, record: ClimbRecord) -> Iterator[Self]:
        climb = record.climb
        yield cls(ready_made=Button("Change the conditions", body={"text": THE_GM_RULES}, inputs=climb_inputs(climb)))
        if is_cp(climb) and any(member.status in STILL_ON for member in climb.members):
            question = "Change how hard the climb is, so that the best climber has a fair chance from here?"
            button = Button("Make the climb fair", body={"fair": {"style": "tense"}}, key="fair", confirm=question)
            yield cls(ready_made=button)

    def button(self, climb: AnyClimb) -> Button:
        assert self.ready_made is not None
        return self.ready_made

    def subject(self, climb: AnyClimb) -> AnyMember | None:
        about_one = (self.character_id, self.expected_climber_version, self.state, self.climber, self.own_defaults)
        return None if all(part is None for part in about_one) else self.member(climb)

    def play(self, scene: AnyScene, context: Context) -> Narration:
        old, member = scene.climb, self.subject(scene.climb)
        self._check(old)
        edited = replace(
            old, obstacle=_patched(old.obstacle, self.obstacle), defaults=_patched(old.defaults, self.defaults)
        )
        if self.harder_by:
            edited = _harder(edited, self.harder_by)
        if member is None:
            adjust(scene, edited, None, {})
        else:
            adjust(scene, edited.with_member(self._edited(member)), member.character_id, self._state(old))
        design = None
        if self.fair:
            scene.climb, design = made_fair_again(scene.climb, self.fair)
        lines = (*adjustment_lines(old, scene.climb, self.text), *([design.summary] if design else []))
        advise(scene)
        warnings, news = change_warnings(old, scene.climb, design.covers if design else ())
        details = {"warnings": warnings, **({"design": design.shown} if design else {})}
        return Narration(lines, details, closing=tuple(news))

    def _check(self, climb: AnyClimb) -> None:
        patches = (self.state, self.climber, self.own_defaults, self.obstacle, self.defaults)
        if not (
            self.reason or self.text or self.fair or self.harder_by or any(patch and patch.changes for patch in patches)
        ):
            detail = "Needed: a state, climber, obstacle or defaults to change, fair, or a text or reason to log."
            raise Invalid.at("body", "invalid", detail)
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
        return replace(member, climber=named, defaults=defaults)

    def _state(self, climb: AnyClimb) -> dict[str, int]:
        """The parts of the state that the GM sets."""
        if self.state is None:
            return {}
        if climb.system != "cp":
            raise Invalid.at("state", "wrong_system", "A TGS climber has no state. Adjust their 'climber' instead.")
        state = self.state.apply(State())
        return {name: getattr(state, name) for name in self.state.changes}


def _harder(climb: AnyClimb, by: int) -> AnyClimb:
    if not is_cp(climb):
        raise Invalid.at("harder_by", "wrong_system", "A Cairn climb has no modifier. Change its surface or its light.")
    extra_modifier = climb.obstacle.extra_modifier - by
    if abs(extra_modifier) > limits.MODIFIER:
        raise Invalid.at("harder_by", "invalid", f"Must leave the extra modifier within {limits.MODIFIER} of 0.")
    return replace(climb, obstacle=replace(climb.obstacle, extra_modifier=extra_modifier))


def _patched(value: T, patch: Patch | None) -> T:
    return patch.apply(value) if patch and patch.changes else value
