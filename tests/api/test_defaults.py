"""What a request gets when it leaves things out."""

import pytest

from tests.api.menus import offered, standing
from tests.support.table import BORIS, CASTLE, CLIFF, DOUG, GOOD, PARTY, WALL

ANN = {"name": "Ann", "st": 11, "dx": 14, "climbing": 16}
TALL = WALL | {"height_ft": 60}
CLOCK = ("deadline", "threat", "pursuit")


def terms(climb):
    defaults = climb["defaults"] | climb["climbers"][0]["defaults"] | {"scale": climb["obstacle"]["scale"]}
    return [defaults[name] for name in ("tactic", "scale", "advised", "has_rope", "uses_luck")]


def codes(climb):
    return [each["code"] for each in climb.started["warnings"]]


def test_a_plain_start_gets_the_terms_of_a_scene_and_says_whose_they_are(table):
    started = table.start(obstacle=TALL, climbers=[ANN]).started
    assert terms(started) == ["bank", 3, True, True, True]
    assert [started["defaults"][name] for name in CLOCK] == [None, None, 0]
    assert started["house_rules"] in started["summary"].splitlines()
    assert all(words in started["house_rules"] for words in ("Handhold's", "not the article's", "banks", "3 times"))
    assert "design" not in started


def test_the_article_as_written_is_one_field_away_or_five(table):
    spelt_out = {"tactic": "inflict", "advised": False, "has_rope": False, "uses_luck": False}
    for order in ({"obstacle": TALL, "as_written": True}, {"obstacle": TALL | {"scale": 1}, **spelt_out}):
        started = table.start(climbers=[ANN], **order).started
        assert (terms(started), started["house_rules"]) == (["inflict", 1, False, False, False], None)
    cairn = table.start(climbers=[BORIS], as_written=True).started
    assert (cairn["defaults"]["rope_holds"], cairn["house_rules"]) == (False, None)


def test_a_term_that_is_given_beside_as_written_stands_and_is_owned_up_to(table):
    started = table.start(obstacle=TALL, climbers=[ANN], as_written=True, has_rope=True).started
    assert terms(started) == ["inflict", 1, False, True, False]
    assert ("rope" in started["house_rules"], "banks" in started["house_rules"]) == (True, False)


@pytest.mark.parametrize(
    ("obstacle", "options", "scale"),
    [
        (WALL, {}, 1),
        (WALL | {"height_ft": 21}, {}, 2),
        (WALL | {"height_ft": 300}, {}, 15),
        (WALL, {"combat": True}, 4),
        ({"preset": "tree", "height_ft": 5}, {}, 1),
        (CASTLE, {}, 5),
        (TALL | {"scale": 1}, {}, 1),
    ],
)
def test_the_scale_cuts_a_climb_to_about_five_steps_and_leaves_the_modifier_alone(table, obstacle, options, scale):
    shown = table.start(obstacle=obstacle, climbers=[ANN], **options).started["obstacle"]
    assert (shown["scale"], shown["extra_modifier"]) == (scale, 0)


def test_a_reserve_turns_advice_off_unless_both_are_given(table):
    plans = [
        table.start(obstacle=TALL, climbers=[ANN], reserve=2, **options).climber("Ann")["defaults"]
        for options in ({}, {"advised": True})
    ]
    assert [(each["advised"], each["reserve"] == 2) for each in plans] == [(False, True), (True, False)]


def test_a_saved_obstacle_has_no_scale_unless_it_was_given_one(table):
    made = table.gm.post("/v1/obstacles", {"name": "Wall", "cp": TALL}).json
    scales = [made["cp"]["scale"]]
    for patch in ({"height_ft": 100}, {"scale": 1}, {"scale": None}):
        saved = table.gm.patch(f"/v1/obstacles/{made['id']}", {"cp": patch})["cp"]["scale"]
        scales.append((saved, table.start(obstacle_id=made["id"], climbers=[ANN]).started["obstacle"]["scale"]))
    assert scales == [None, (None, 5), (1, 1), (None, 5)]


def test_a_stateless_request_stays_the_article_as_written(stateless):
    asked = {"climber": DOUG, "obstacle": TALL}
    turn = stateless.post("/v1/cp/turns", asked | {"dice": GOOD})
    assert (turn["state"], turn["seconds"]) == ({"cp": 3, "obstacle_cp": 0, "progress_ft": 4}, 60)
    written = {"obstacle": TALL | {"scale": 1}, "tactic": "inflict", "reserve": 1}
    for route in ("/v1/cp/odds", "/v1/cp/advice"):
        assert stateless.post(route, asked).json == stateless.post(route, asked | written).json


def test_a_cairn_rope_holds_on_every_route(table):
    abyss, worst = CLIFF | {"severity": 4}, {"dice": {"check": 1}}
    asked = {"climber": BORIS, "obstacle": abyss, "tethered": True}
    party = {"climbers": [BORIS | {"carries_rope": True, "dice": {"check": 6}}, BORIS | worst], "obstacle": abyss}
    stored = table.start(climbers=[BORIS], obstacle=abyss)
    assert [
        table.gm.post("/v1/tgs/checks", asked | worst)["consequence"]["code"],
        table.gm.post("/v1/tgs/party-checks", party)["results"][1]["consequence"]["code"],
        table.gm.post("/v1/tgs/odds", asked)["results"][0]["consequences"][-1]["code"],
        stored.act("checks", tethered=True, **worst)["result"]["consequence"]["code"],
    ] == ["lost_item"] * 4
    assert (
        table.gm.post("/v1/tgs/checks", asked | worst | {"rope_holds": False})["consequence"]["code"] == "deadly_fall"
    )


def test_a_design_is_tense_and_aims_at_70_percent_within_12_rounds(table):
    asked, aim = (
        {"climbers": [ANN], "obstacle": TALL | {"extra_modifier": 4}},
        {"chance": 0.7, "rounds": 12, "style": "tense"},
    )
    plain = table.gm.post("/v1/cp/designs", asked).json
    assert plain == table.gm.post("/v1/cp/designs", asked | aim).json
    assert plain != table.gm.post("/v1/cp/designs", asked | {"style": "book"}).json
    preview = table.gm.post("/v1/climbs/previews", asked | {"fair": {}}).json
    assert preview["obstacle"] == plain["designs"][0]["obstacle"]
    assert [(each["chance"], each["rounds"]) for each in (plain, preview["design"])] == [(0.7, 12)] * 2


def test_a_design_is_picked_by_any_of_its_names(table):
    asked = {"climbers": [ANN], "obstacle": TALL}
    designs = table.gm.post("/v1/climbs/previews", asked | {"fair": {}})["designs"]
    picked = {pick: each for each in designs for pick in each["picks"]}
    assert sorted(pick for each in designs for pick in each["picks"]) == ["fewest_falls", "most_falls", "usual"]
    falls = {pick: each["results"][0]["fell"] for pick, each in picked.items()}
    assert falls["fewest_falls"] <= falls["usual"] <= falls["most_falls"] != falls["fewest_falls"]
    for pick, design in picked.items():
        assert table.start(**asked, fair={"pick": pick}).started["obstacle"] == design["obstacle"]


@pytest.mark.parametrize(
    ("climber", "level"),
    [
        ({"st": 14, "climbing": 12}, 12),
        ({"st": 8, "climbing": 12}, 12),
        ({"st": 14, "dx": 10, "climbing": 12}, 16),
        ({"st": 8, "climbing": 12, "climbing_based_on": "st"}, 14),
    ],
)
def test_with_no_dx_the_level_is_the_one_that_was_typed(table, climber, level):
    assert table.gm.post("/v1/cp/turns", {"climber": climber, "obstacle": WALL})["climber"]["skill"] == level
    saved = table.start(obstacle=WALL, character_ids=[table.character(cp=climber)])
    assert saved.climber()["figures"]["skill"] == level


def test_what_the_party_has_comes_along_unless_it_is_given_again(table):
    had = {"has_rope": False, "roped": True, "uses_luck": False}
    first = table.start(obstacle=WALL, climbers=[ANN], tactic="inflict", combat=True, deadline=5, threat="Dawn", **had)
    later = table.start(after=first.id, obstacle=WALL).started["defaults"]
    assert later == table.start(obstacle=WALL, climbers=[ANN], **had).started["defaults"]
    assert table.start(after=first.id, obstacle=WALL, has_rope=True).started["defaults"] == later | {"has_rope": True}
    cairn = table.start(climbers=[BORIS], rope_holds=False, variant="simplified", hurried=True)
    later = table.start(after=cairn.id).started["defaults"]
    assert [later[name] for name in ("rope_holds", "variant", "hurried")] == [False, "simplified", False]


def test_odds_give_the_mean_damage_of_a_fall_wherever_there_can_be_one(table):
    climb = table.start(obstacle=TALL, climbers=[ANN], reserve=4)
    alone = {"climber": ANN, "obstacle": TALL | {"scale": 3}, "tactic": "bank", "reserve": 4}
    falls = table.gm.post("/v1/cp/odds", alone)["falls_by_distance"]
    mean = sum(each["chance"] * each["mean_damage"] for each in falls) / sum(each["chance"] for each in falls)
    shown = [standing(climb, "Ann")["odds"], *table.gm.get(f"{climb.path}/party-odds")["results"]]
    assert [each["fall_damage"] for each in shown] == [pytest.approx(mean)] * 2
    assert {each["odds"]["fall_damage"] > 0 for each in offered(climb, "plans") if each["pace"]} == {True}
    one_step = {"climbers": [ANN], "obstacle": WALL | {"height_ft": 4}}
    assert table.gm.post("/v1/cp/party-odds", one_step)["results"][0]["fall_damage"] is None


def test_a_climb_is_dangerous_if_a_fall_is_likelier_than_a_finish_or_may_well_be_grave(table):
    def start(obstacle, climber=DOUG, **options):
        climb = table.start(obstacle=obstacle, climbers=[climber], **options)
        return codes(climb), climb.menu()["climbers"][0]["odds"]

    warned, odds = start(WALL | {"ground": "soft"}, as_written=True)
    assert (warned, odds["fell"] > odds["finished"], odds["fall_damage"] < 7) == (["dangerous"], True, True)
    warned, odds = start(WALL | {"ground": "soft"}, reserve=1)
    assert (warned, 0.1 < odds["fell"] < odds["finished"]) == ([], True)
    assert start(WALL | {"drop_ft": 200}, reserve=1)[0] == ["dangerous"]
    warned, odds = start(WALL | {"drop_ft": 200}, reserve=6)
    assert (warned, 0 < odds["fell"] < 0.1) == ([], True)
    warned, odds = start(TALL, as_written=True)
    assert (warned, odds["fell"] > 0.9) == (["hopeless"], True)


def test_every_action_answers_in_one_shape_whatever_is_preferred(table):
    climb = table.start(obstacle=WALL, climbers=PARTY[:2])
    for action, name in (("turns", "Thief"), ("rounds", None), ("undo", None)):
        played = climb.act(action, name, headers={"Prefer": "return=minimal"}).json
        assert (played.keys(), played["climb"]) == ({"result", "version", "climb"}, climb.read())
        assert played["version"] == played["climb"]["version"]
