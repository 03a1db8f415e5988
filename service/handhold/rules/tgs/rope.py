"""A party climbing one after another: once a rope's carrier is up, the rest are tethered."""

from collections.abc import Sequence
from dataclasses import replace

from handhold.rules.rolls import Roller
from handhold.rules.tgs.check import CheckResult, foresee, resolve_check
from handhold.rules.tgs.values import Check, TgsClimber


def fixes_rope(climber: TgsClimber, success: bool) -> bool:
    return success and climber.carries_rope


def on_rope(check: Check, rope_fixed: bool) -> Check:
    return replace(check, tethered=True) if rope_fixed else check


def resolve_party(checks: Sequence[Check], rollers: Sequence[Roller]) -> list[tuple[Check, CheckResult]]:
    """Each check as it was made, with its result."""
    _foresee_party(checks, rollers)
    made = []
    rope_fixed = False
    for planned, roller in zip(checks, rollers, strict=True):
        check = on_rope(planned, rope_fixed)
        result = resolve_check(check, roller)
        rope_fixed = rope_fixed or fixes_rope(check.climber, result.success)
        made.append((check, result))
    return made


def _foresee_party(checks: Sequence[Check], rollers: Sequence[Roller]) -> None:
    """A follower's supplied rolls must fit however the server's dice go for those ahead."""
    ropes = {False}
    for check, roller in zip(checks, rollers, strict=True):
        ropes = {
            rope_fixed or fixes_rope(check.climber, success)
            for rope_fixed in sorted(ropes)
            for success in foresee(on_rope(check, rope_fixed), roller)
        }
