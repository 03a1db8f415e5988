"""The count of rounds, and the threat that comes when they run out."""

import math

import pytest

from tests.api.menus import offered, standing
from tests.support.table import BORIS, CASTLE, CATCH, DOUG, GOOD, PARTY, SLIP, WALL

TALL = WALL | {"height_ft": 60}
AVERAGE = {"strength": 10, "dexterity": 10}
GUARDS = {"threat": "The guards"}


def wait(climb, *names):
    """A go for each, in which they get nowhere. It gives the last reply."""
    return [climb.act("turns", name, dice=GOOD, max_steps=0).json for name in names][-1]


def clock(climb):
    shown = climb.read()
    return shown["round"], shown["defaults"]["deadline"], shown["threat_ft"]


def overtaken(climb):
    return [each["name"] for each in climb.read()["climbers"] if each["overtaken"]]


def test_a_round_begins_when_someone_goes_again_and_the_deadline_counts_down_to_0(table):
    climb = table.climb("Doug", "Ann", deadline=3)
    seen = [clock(climb)]
    for name in ("Doug", "Ann", "Ann", "Ann", "Doug", "Doug"):
        wait(climb, name)
        seen.append(clock(climb))
    assert seen == [(0, 3, None), (1, 2, None), (1, 2, None), (2, 1, None), (3, 0, 20), (3, 0, 20), (4, 0, 20)]


def test_a_climb_with_no_deadline_counts_rounds_and_says_nothing_of_a_clock(table):
    climb = table.start(obstacle=TALL, climbers=PARTY[:2])
    said, menu = wait(climb, "Thief", "Thief")["result"]["summary"], climb.menu()
    assert (clock(climb), menu["countdown"]) == ((2, None, None), None)
    told = " ".join([said, menu["summary"], *(f"{each['label']} {each['confirm']}" for each in menu["choices"])])
    assert not any(words in told.lower() for words in ("runs out", "too late", "threat"))


def test_plans_moves_lines_catches_landings_and_luck_take_no_time(table):
    lucky = {"Doug": DOUG | {"luck": 1}}
    climb = table.climb("Doug", "Ann", "Bo", climbers=lucky, deadline=9, has_rope=True, uses_luck=True)
    for name, progress_ft in {"Doug": 12, "Ann": 4, "Bo": 20}.items():
        climb.put(name, progress_ft)
    wait(climb, "Ann")
    climb.act("moves", "Ann", steps=1)
    climb.act("plans", "Ann", reserve=3)
    climb.act("turns", "Doug", dice=SLIP)
    climb.act("rerolls", "Doug", roll="hold", dice={"luck": 18, "luck_2": 18})
    climb.act("catches", "Ann", dice=CATCH)
    climb.act("undo")
    climb.act("landings")
    climb.act("lines", "Bo")
    climb.act("hazards", "Ann", cp_loss=1)
    assert clock(climb) == (1, 8, None)


@pytest.mark.parametrize(("height_ft", "scale", "rounds"), [(20, 1, 1), (60, 1, 3), (61, 1, 4), (60, 2, 2), (60, 3, 1)])
def test_a_haul_lasts_its_time_in_rounds_on_the_rope_and_is_a_go_for_all_in_it(table, height_ft, scale, rounds):
    wall = WALL | {"height_ft": height_ft, "scale": scale}
    climb = table.climb("Doug", "Ann", "Bo", obstacle=wall, deadline=9, has_rope=True)
    climb.put("Doug", height_ft)
    climb.act("lines", "Doug")
    assert f"{rounds} round" in offered(climb, "hauls", "Ann")[0]["label"]
    climb.act("hauls", "Ann")
    assert clock(climb) == (rounds, 9 - rounds, None)
    climb.act("hauls", "Bo")
    assert clock(climb)[0] == 2 * rounds


def test_a_threat_with_no_pursuit_overtakes_everyone_who_is_not_up_and_ends_nothing(table):
    climb = table.climb("Doug", "Ann", "Bo", deadline=1, **GUARDS)
    climb.put("Doug", 16)
    climb.put("Ann", 16)
    climb.act("turns", "Doug", dice=GOOD)
    assert overtaken(climb) == []
    result = wait(climb, "Ann")["result"]
    assert [each["character_id"] for each in result["effects"] if each["code"] == "overtaken"] == [climb.ids["Ann"]]
    assert "guards" in standing(climb, "Ann")["standing"]
    assert overtaken(climb) == ["Ann"], "Bo may yet go in this round"
    result = wait(climb, "Ann")["result"]
    assert [each["character_id"] for each in result["effects"] if each["code"] == "overtaken"] == [climb.ids["Bo"]]
    climb.act("turns", "Ann", dice=GOOD)
    assert (climb.statuses(), overtaken(climb)) == (["finished", "finished", "climbing"], ["Ann", "Bo"])


def test_a_pursuer_covers_the_route_at_an_even_pace(table):
    climb, seen = table.climb("Low", "Mid", "High", deadline=2, pursuit=4), []
    for name, progress_ft in {"Mid": 5, "High": 11}.items():
        climb.put(name, progress_ft)
    for _ in range(7):
        wait(climb, *climb.ids)
        seen.append((clock(climb)[2], len(overtaken(climb))))
    assert seen == [(None, 0), (0, 1), (5, 2), (10, 2), (15, 3), (20, 3), (20, 3)]


def test_a_faller_is_judged_where_they_landed(table):
    route = {"sections": [WALL | {"ledge": True}, WALL]}
    climb = table.climb("Low", "High", obstacle=route, deadline=1, pursuit=40)
    climb.put("Low", 16)
    climb.put("High", 36)
    climb.act("turns", "High", dice=SLIP)
    climb.act("turns", "Low", dice=SLIP)
    assert (climb.statuses(), overtaken(climb)) == (["fallen", "fallen"], ["Low"])


def test_a_fast_forward_stops_with_the_round_in_which_the_threat_reaches_someone(table):
    climb = table.climb("Doug", "Ann", tactic="bank", reserve=12, obstacle=TALL, deadline=2, seed="late", **GUARDS)
    result = climb.act("rounds", until="end")["result"]
    assert (result["stopped"], result["turns"], overtaken(climb)) == ("overtaken", 4, ["Doug", "Ann"])
    assert "The guards" in result["summary"]
    assert climb.act("rounds", until="end", max_rounds=2)["result"]["stopped"] == "max_rounds"
    climb.take("undo")
    climb.take("undo")
    assert (clock(climb), overtaken(climb)) == ((0, 2, None), [])


def test_an_adjustment_sets_the_clock_from_now_and_can_stop_it(table):
    climb = table.climb()
    wait(climb, "Doug", "Doug")
    assert "The tide" in climb.act("adjustments", deadline=3, threat="The tide", pursuit=2)["result"]["summary"]
    wait(climb, "Doug")
    assert clock(climb) == (3, 2, None)
    climb.act("adjustments", harder_by=1, pursuit=1)
    assert clock(climb) == (3, 2, None)
    [stop] = (each for each in offered(climb, "adjustments") if each["title"] == "Stop the clock")
    assert climb.take(stop["id"])["menu"]["countdown"] is None
    assert climb.take("undo")["menu"]["countdown"] == "The tide will arrive in 2 rounds."


@pytest.mark.parametrize(
    ("threat", "countdown"), [("The guards", "The guards will arrive in"), (None, "Time runs out in")]
)
def test_every_summary_says_how_long_is_left(table, threat, countdown):
    climb = table.start(obstacle=TALL, climbers=PARTY[:1], deadline=4, threat=threat)
    assert f"{countdown} 4 rounds." in climb.started["summary"]
    turn, digest = wait(climb, "Thief"), climb.act("rounds")["result"]
    assert turn["result"]["summary"].endswith(f"{countdown} 3 rounds.")
    menu = climb.menu(table.player)
    assert menu["countdown"] == f"{countdown} 2 rounds."
    assert all(menu["countdown"] in each["summary"] for each in (menu, digest, climb.read()))


def test_a_threats_name_stays_text(table):
    climb = table.climb(deadline=1, threat="Zoë <b>@everyone [[1d6]]")
    taken = climb.take(offered(climb, "turns")[0]["id"], render=["discord", "roll20", "html"])
    for texts in (taken["result"]["rendered"], taken["menu"]["rendered"]):
        assert all("Zoë" in text for text in texts.values())
        assert ("@everyone" in texts["discord"], "[[" in texts["roll20"], "<b>" in texts["html"]) == (False,) * 3


def test_the_odds_are_of_finishing_in_time_and_over_60_rounds_once_overtaken(table):
    def stateless(rounds):
        asked = {"climber": DOUG, "obstacle": WALL, "tactic": "bank", "reserve": 6, "state": climb.climber()["state"]}
        return table.gm.post("/v1/cp/odds", asked | {"rounds": rounds}).json

    climb = table.climb(tactic="bank", reserve=6, deadline=6)
    for goes, rounds in ((0, 6), (2, 4), (4, 60)):
        for _ in range(goes):
            wait(climb, "Doug")
        expected = {name: stateless(rounds)[name] for name in ("rounds", "finished", "fell", "unfinished")}
        party, own = (table.player.get(f"{climb.path}/{path}").json for path in ("party-odds", "odds"))
        for odds in (party["results"][0], own, standing(climb, "Doug")["odds"], offered(climb, "rounds")[0]["odds"]):
            assert {name: odds[name] for name in expected} == pytest.approx(expected)


def test_a_lead_whose_party_needs_the_rope_has_fewer_rounds(table):
    def rounds(**options):
        party = [{"name": "Doug", **DOUG}, PARTY[3]]
        climb = table.start(obstacle=TALL | {"scale": 2}, climbers=party, deadline=20, **options)
        return standing(climb, "Doug")["odds"]["rounds"]

    # The haul takes three minutes, and a round on the rope two.
    assert (rounds(), rounds(has_rope=False)) == (20 - math.ceil(3 / 2), 20)


@pytest.mark.parametrize(("given", "fair"), [(None, {}), (None, {"rounds": 8}), (20, {}), (20, {"rounds": 8})])
def test_a_fair_climb_leaves_the_others_time_to_follow(table, given, fair):
    climb = table.start(obstacle=CASTLE, climbers=PARTY, fair=fair, deadline=given)
    deadline, odds = climb.started["defaults"]["deadline"], standing(climb, "Thief")["odds"]
    designed_for = climb.started["design"]["rounds"]
    assert (deadline == (given or deadline), odds["rounds"] < deadline) == (True, True)
    assert designed_for == fair.get("rounds", odds["rounds"] if given else 12)
    if not (given and fair):
        assert (odds["rounds"], odds["finished"]) == (designed_for, pytest.approx(0.7, abs=0.05))


def test_a_steady_pace_turns_advice_on_and_the_others_are_listed_only_if_they_differ(table):
    def paces(obstacle, deadline):
        climb = table.start(obstacle=obstacle, climbers=PARTY[:1], deadline=deadline, reserve=5)
        found = {each["pace"]: each for each in offered(climb, "plans") if each["pace"]}
        for name, choice in found.items():
            climb.take(choice["id"], by=table.player)
            assert climb.climber("Thief")["defaults"]["advised"] == (name == "steady")
            assert standing(climb, "Thief")["odds"] == choice["odds"]
        return {name: each["odds"] for name, each in found.items()}

    short, long = paces(TALL, 12), paces(TALL, 30)
    assert short["careful"]["fell"] <= short["steady"]["fell"] - 0.03
    assert long["bold"]["mean_rounds"] <= min(long["steady"]["mean_rounds"] - 1, long["steady"]["mean_rounds"] * 0.8)
    assert ("bold" in short, "careful" in long) == (False, False)


def test_a_move_is_listed_only_if_it_pays(table):
    climb = table.climb(tactic="bank", reserve=6, deadline=30)
    wait(climb, "Doug")
    assert offered(climb, "moves") == []
    climb.put("Doug", 16)
    wait(climb, "Doug")
    climb.act("adjustments", deadline=1, skill_modifier=-6)
    [move] = offered(climb, "moves")
    assert climb.take(move["id"])["menu"]["status"] == "ended"


@pytest.mark.parametrize("deadline", [9, None])
def test_a_go_that_costs_a_comrade_theirs_asks_first(table, deadline):
    def asks():
        return offered(climb, "turns", "Doug")[0]["confirm"]

    climb = table.climb("Doug", "Ann", "Bo", deadline=deadline)
    wait(climb, "Doug", "Ann")
    assert asks() is None, "Bo is not playing, and Ann has had her go"
    wait(climb, "Doug")
    assert [name for name in climb.ids if name in str(asks())] == ["Ann"] * bool(deadline)
    wait(climb, "Doug")
    assert asks() is None


@pytest.mark.parametrize(
    ("options", "hurried"), [({}, False), ({"deadline": 3}, True), ({"deadline": 3, "hurried": False}, False)]
)
def test_a_cairn_climb_with_a_deadline_is_hurried_unless_the_warden_says_otherwise(table, options, hurried):
    started, adjusted = table.start(climbers=[AVERAGE], **options), table.start(climbers=[AVERAGE])
    adjusted.act("adjustments", text="Wolves", **options)
    for climb in (started, adjusted):
        assert climb.menu()["conditions"] == ["Hurried"] * hurried
        assert climb.act("checks", dice={"check": 6})["result"]["target"] == 4 + hurried


def test_a_cairn_climber_is_at_the_start_until_they_finish(table):
    climb = table.climb("Doug", "Ann", system="tgs", climbers={"Doug": BORIS}, deadline=2, pursuit=9, hurried=False)
    # Of the three failures in six, two leave a climber able to try again.
    assert standing(climb, "Doug")["odds"]["finished"] == pytest.approx(1 / 2 + 1 / 3 * 1 / 2)
    for name, roll in (("Doug", 3), ("Ann", 3), ("Doug", 4), ("Ann", 3)):
        climb.act("checks", name, dice={"check": roll})
    assert (clock(climb), overtaken(climb)) == ((2, 0, 0), ["Ann"])


@pytest.mark.parametrize(
    "order", [{"deadline": 0}, {"deadline": -1}, {"deadline": "soon"}, {"pursuit": -1}, {"threat": ["x"]}]
)
def test_a_clock_that_cannot_be_names_its_field(table, order):
    assert list(table.gm.post("/v1/climbs", {"climbers": [BORIS], **order}, 422)["errors"]) == list(order)
