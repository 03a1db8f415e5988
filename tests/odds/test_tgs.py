from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from handhold.odds.tgs.party import tgs_odds
from handhold.rules.rolls import Roller
from handhold.rules.tgs.elements import assess
from handhold.rules.tgs.rope import fixes_rope, on_rope, resolve_party
from handhold.rules.tgs.values import Check, Row, TgsClimber, TgsObstacle
from tests.support.dice import drawn_from


def party(seed, size):
    pick = Random(seed)
    obstacle = TgsObstacle(pick.choice(["normal", "hard"]), pick.choice(["daylight", "normal"]), pick.randint(0, 2))
    variant = pick.choice(["standard", "standard", "simplified"])

    def climber(name):
        strength, dexterity = pick.choices([5, 10, 10, 16], k=2)
        return TgsClimber(strength, dexterity, name, pick.choice([2, 5, 5, 8]), carries_rope=pick.random() < 0.6)

    return [Check(climber(f"C{place}"), obstacle, variant=variant) for place in range(size)]


def expected_up(checks, rope_fixed=False):
    if not checks:
        return 0
    check, *rest = checks
    chance = assess(on_rope(check, rope_fixed)).chance
    roped = rope_fixed or fixes_rope(check.climber, True)
    if roped == rope_fixed:
        return chance + expected_up(rest, roped)
    return chance * (1 + expected_up(rest, roped)) + (1 - chance) * expected_up(rest, rope_fixed)


@pytest.mark.parametrize("seed", range(15))
def test_playing_every_face_agrees(seed):
    checks, seen, source = party(seed, 3), Counter(), drawn_from(Random(0))
    for faces in product(range(1, 7), repeat=3):
        made = [result for _, result in resolve_party(checks, [Roller({"check": face}, source) for face in faces])]
        seen["all"] += all(result.success for result in made) / 216
        for place, result in enumerate(made):
            seen[place, result.consequence.code if result.consequence else result.success] += 1 / 216
    odds = tgs_odds(checks)
    assert odds.all_up == pytest.approx(seen["all"])
    assert odds.mean_up == pytest.approx(sum(seen[place, True] for place in range(3)))
    for place, result in enumerate(odds.results):
        ends = {True: result.chance, False: result.not_attempted} | {r.code: r.chance for r in result.consequences}
        assert ends == pytest.approx({end: seen[place, end] for end in ends})
        assert sum(ends.values()) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(60))
def test_the_best_order_is_the_first_best_of_all_orders(seed):
    checks = party(seed, 2 + seed % 4)
    means = {order: expected_up([checks[index] for index in order]) for order in permutations(range(len(checks)))}
    most, best = max(means.values()), tgs_odds(checks).best_order
    assert best.order == next(order for order, mean in means.items() if mean > most - 1e-12)
    assert best.mean_up == pytest.approx(most)
    assert best.names == tuple(f"C{index}" for index in best.order)


def test_a_party_of_twenty_in_its_best_order_keeps_it():
    checks = party(1, 20)
    best = tgs_odds(checks).best_order
    again = tgs_odds([checks[index] for index in best.order])
    assert (again.best_order.order, again.all_up) == (tuple(range(20)), best.all_up)


def test_improvements_are_the_changes_that_help_best_first():
    check = Check(TgsClimber(10, 10, empty_slots=2), hurried=True)
    (result,) = tgs_odds([check]).results
    assert (result.chance, result.not_attempted) == (0, 1)
    assert [(each.code, round(6 * each.gain)) for each in result.improvements] == [
        ("drop_pack", 3),
        ("stop_hurrying", 2),
        ("take_rope", 2),
        ("get_gear", 2),
        ("wait_for_daylight", 2),
    ]


def test_a_rope_that_is_sure_to_be_up_is_no_improvement():
    leader, follower = TgsClimber(16, 16, carries_rope=True), TgsClimber(10, 10)
    _, result = tgs_odds([Check(leader), Check(follower, TgsObstacle("hard"))]).results
    assert (result.target, result.chance) == (5, 0.5)
    assert "take_rope" not in [each.code for each in result.improvements]


def test_an_obstacle_brings_its_own_rows():
    obstacle = TgsObstacle(consequences=(Row("wet", "Splash."), Row("swept", "Gone.", "1d8", ends_climb=True)))
    (result,) = tgs_odds([Check(TgsClimber(10, 10), obstacle)]).results
    assert [(row.code, row.dice, round(6 * row.chance)) for row in result.consequences] == [
        ("wet", None, 1),
        ("swept", "1d8", 2),
    ]
