import pytest

from tests.api.menus import offered
from tests.support.table import CATCH, GOOD, MISS, PULLED, SLIP


def falling(table, others, **options):
    """Doug loses hold at 12 ft, with the others at the progress given."""
    climb = table.climb("Doug", *others, **options)
    for name, progress_ft in {"Doug": 12, **others}.items():
        climb.put(name, progress_ft)
    climb.fell = climb.act("turns", "Doug", dice=SLIP)["result"]
    return climb


def grips(climb, name):
    return [each["body"]["grip"] for each in offered(climb, "catches", name)]


def test_a_faller_waits_for_a_catch_and_holds_up_play(table):
    climb = falling(table, {"Ann": 8})
    assert (climb.fell["outcome"], climb.fell["fall"], climb.fell["falls"]) == ("fell", None, [])
    assert "fall_damage" not in [roll["name"] for roll in climb.fell["rolls"]]
    assert climb.act("turns", "Ann", expect=409)["code"] == "someone_falling"
    assert climb.act("withdrawals", "Doug", expect=409)["code"] == "still_falling"
    [fall] = climb.act("landings", by=table.player)["result"]["falls"]
    assert (fall["character_id"], fall["distance_ft"]) == (climb.ids["Doug"], 12)
    assert climb.statuses() == ["fallen", "climbing"]


@pytest.mark.parametrize(
    ("roped", "expected"),
    [(False, [[], ["one_hand"], [], []]), (True, [["rope"], ["one_hand", "rope"], ["rope"], ["rope"]])],
)
def test_who_can_catch(table, roped, expected):
    others = {"Ground": 0, "Level": 12, "Above": 13, "Top": 20}
    climb = falling(table, others, roped=roped)
    assert [grips(climb, name) for name in others] == expected


def test_on_a_descent_the_rescuer_is_further_along(table):
    climb = falling(
        table, {"Behind": 5, "Ahead": 15}, obstacle={"preset": "stone_wall", "descending": True, "height_ft": 20}
    )
    assert (grips(climb, "Behind"), grips(climb, "Ahead")) == ([], ["one_hand"])


def test_a_comrade_held_by_hand_slows_moves_and_finishes_with_the_rescuer(table):
    climb = falling(table, {"Ann": 8})
    assert climb.act("catches", "Ann", dice=CATCH)["result"]["state"]["cp"] == 4
    assert climb.climber()["state"] == {"cp": 0, "obstacle_cp": 0, "progress_ft": 8}
    assert climb.act("withdrawals", "Ann", expect=409)["code"] == "holding_comrade"
    assert climb.act("turns", "Ann", dice=GOOD, grip="both_hands")["result"]["effects"][0]["cp"] == 4
    assert climb.climber()["state"]["progress_ft"] == 12
    for _ in range(2):
        climb.act("turns", "Ann", dice=GOOD)
    assert climb.statuses() == ["finished", "finished"]


def test_a_held_climber_cannot_fall_and_is_free_with_one_cp(table):
    climb = falling(table, {"Ann": 8})
    climb.act("catches", "Ann", dice=CATCH)
    assert climb.act("turns", "Doug", dice=SLIP)["result"]["outcome"] == "no_progress"
    assert climb.statuses() == ["held", "climbing"]
    assert climb.act("turns", "Doug", dice=GOOD)["result"]["moved_ft"] == 4
    assert (climb.statuses(), climb.climber("Ann")["holding"]) == (["climbing", "climbing"], None)


def test_a_rope_hold_leaves_the_faller_in_place_and_outlasts_the_finish(table):
    climb = falling(table, {"Ann": 16}, roped=True)
    climb.act("catches", "Ann", dice=CATCH)
    assert climb.act("turns", "Ann", dice=GOOD)["result"]["effects"][0]["cp"] == 2
    assert (climb.statuses(), climb.climber()["state"]["progress_ft"]) == (["held", "finished"], 12)
    assert len(climb.act("releases", "Ann")["result"]["falls"]) == 1
    assert climb.read()["status"] == "ended"


def test_each_rescuer_has_one_try_and_then_the_faller_lands(table):
    climb = falling(table, {"Ann": 8, "Bo": 4}, roped=True)
    assert climb.act("catches", "Ann", dice=MISS)["result"]["falls"] == []
    assert climb.act("catches", "Ann", grip="rope", expect=409)["code"] == "already_tried"
    result = climb.act("catches", "Bo", dice=MISS)["result"]
    assert (result["outcome"], result["fall"], len(result["falls"])) == ("missed", None, 1)


def test_both_fall_from_their_own_altitudes(table):
    climb = falling(table, {"Ann": 4})
    result = climb.act("catches", "Ann", dice={**PULLED, "fall_damage": [6, 6, 6], "fall_damage_2": 2})["result"]
    assert [(fall["distance_ft"], fall["damage"]) for fall in result["falls"]] == [(12, 18), (4, 2)]
    assert result["fall"] == result["falls"][1]


def test_a_chain_of_falls(table):
    climb = falling(table, {"Ann": 8, "Bo": 4})
    climb.act("catches", "Ann", dice=CATCH)
    climb.act("turns", "Ann", dice=SLIP)
    assert climb.statuses() == ["falling", "falling", "climbing"]
    assert list(climb.act("catches", "Bo", expect=422)["errors"]) == ["faller_id"]
    result = climb.act("catches", "Bo", faller_id=climb.ids["Ann"], dice=CATCH)["result"]
    assert [(fall["character_id"], fall["distance_ft"]) for fall in result["falls"]] == [(climb.ids["Doug"], 8)]
    assert climb.statuses() == ["fallen", "held", "climbing"]


def test_a_new_fall_gives_new_tries_but_not_to_whoever_let_go(table):
    climb = falling(table, {"Ann": 8, "Bo": 4})
    climb.act("catches", "Bo", dice=MISS)
    climb.act("catches", "Ann", dice=CATCH)
    climb.act("releases", "Ann")
    assert (grips(climb, "Ann"), grips(climb, "Bo")) == ([], ["one_hand"])


@pytest.mark.parametrize(("action", "order"), [("withdrawals", {}), ("adjustments", {"state": {"progress_ft": 16}})])
def test_a_faller_lands_when_the_last_rescuer_leaves(table, action, order):
    climb = falling(table, {"Ann": 8})
    assert len(climb.act(action, "Ann", **order)["result"]["falls"]) == 1


def test_a_damage_roll_that_fits_only_some_outcomes_is_refused_whatever_the_dice(table):
    climb = falling(table, {"Ann": 4})
    for seed in range(12):
        assert climb.act("catches", "Ann", seed=seed, dice={"fall_damage_2": 12}, expect=422)["code"] == "bad_roll"
    assert climb.act("catches", "Ann", dice={**CATCH, "fall_damage_2": 12})["result"]["outcome"] == "caught"
