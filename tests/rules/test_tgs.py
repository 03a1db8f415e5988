import pytest

from handhold.rules.refusals import Invalid
from handhold.rules.rolls import Roller, seeded
from handhold.rules.tgs.check import resolve_check
from handhold.rules.tgs.elements import assess
from handhold.rules.tgs.rope import resolve_party
from handhold.rules.tgs.values import Check, Row, TgsClimber, TgsObstacle

BORIS = Check(TgsClimber(16, 12, "Boris", empty_slots=1, heavy_armor=True), TgsObstacle("hard", "dark"))
AVERAGE = TgsClimber(10, 10)


def test_boris_has_time_no_gear_and_maybe_skill():
    result = resolve_check(BORIS, Roller({"check": 2}, None))
    elements = result.elements
    assert (elements.time.verdict, elements.gear.verdict, elements.skill.verdict) == ("yes", "no", "maybe")
    assert elements.gear.disadvantages == ("hard_surface", "dark", "heavy_armor", "heavy_load")
    assert (result.target, result.chance, result.failed_by, result.consequence.code) == (4, 0.5, 2, "lost_item")


@pytest.mark.parametrize(
    ("strength", "dexterity", "standard", "simplified"),
    [
        (6, 6, "impossible", "impossible"),
        (6, 7, 5, 4),
        (6, 15, 4, 4),
        (7, 14, 4, "automatic"),
        (15, 14, 3, "automatic"),
        (15, 15, "automatic", "automatic"),
    ],
)
def test_verdicts_set_the_target(strength, dexterity, standard, simplified):
    odds = [assess(Check(TgsClimber(strength, dexterity), variant=variant)) for variant in ("standard", "simplified")]
    assert [each.target or each.resolution for each in odds] == [standard, simplified]


@pytest.mark.parametrize(("severity", "code"), [(-9, "setback"), (0, "setback"), (2, "fall"), (9, "deadly_fall")])
def test_severity_moves_the_row_within_the_table(severity, code):
    check = Check(AVERAGE, TgsObstacle(severity=severity))
    assert resolve_check(check, Roller({"check": 3}, seeded("s"))).consequence.code == code


def test_an_obstacle_brings_its_own_rows():
    obstacle = TgsObstacle(consequences=(Row("wet", "Splash."), Row("eels", "Eels.", "1d8+1", ends_climb=True)))
    consequence = resolve_check(Check(AVERAGE, obstacle), Roller({"check": 1, "fall_damage": 8}, None)).consequence
    assert (consequence.code, consequence.damage, consequence.ends_climb) == ("eels", 9, True)


def test_damage_is_taken_only_beside_its_check():
    roller = Roller({"fall_damage": 3}, seeded("s"))
    with pytest.raises(Invalid, match="only beside its 'check'"):
        resolve_check(BORIS, roller)
    assert roller.rolls == []


@pytest.mark.parametrize(("leaders_roll", "targets"), [(4, [4, 4, 3, 3]), (3, [4, 4, 4, 4])])
def test_the_rope_helps_only_those_who_follow_a_carrier_who_is_up(leaders_roll, targets):
    checks = [Check(TgsClimber(10, 10, carries_rope=place == 1)) for place in range(4)]
    rollers = [Roller({"check": roll}, seeded("s")) for roll in (6, leaders_roll, 1, 6)]
    assert [result.target for _, result in resolve_party(checks, rollers)] == targets


@pytest.mark.parametrize("seed", range(8))
def test_a_followers_damage_must_fit_however_the_leader_rolls(seed):
    # Without the rope this is a long fall at 2d6, and with it a fall at 1d6.
    checks = [Check(TgsClimber(10, 10, carries_rope=True)), Check(AVERAGE, TgsObstacle(severity=1), rope_holds=False)]
    rollers = [Roller({}, seeded(str(seed))), Roller({"check": 1, "fall_damage": 12}, None)]
    with pytest.raises(Invalid, match="A d6 shows"):
        resolve_party(checks, rollers)
    assert rollers[0].rolls == []
