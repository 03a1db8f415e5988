import pytest

from tests.support.table import BORIS

THIEF = {"name": "Thief", "st": 11, "dx": 14, "climbing": 16}
WIZARD = {"name": "Wizard", "st": 10, "dx": 12, "weight_lb": 150}
ASK = {"climbers": [WIZARD, THIEF], "obstacle": {"preset": "stone_wall", "height_ft": 60}}


def test_party_odds_are_at_each_best_reserve_and_warn(stateless):
    obstacle = {**ASK["obstacle"], "scale": 3}
    reply = stateless.post("/v1/cp/party-odds", {**ASK, "obstacle": obstacle, "tactic": "bank", "rounds": 12})
    wizard, thief = reply["results"]
    assert (thief["name"], round(thief["finished"], 2), round(thief["fell"], 2)) == ("Thief", 0.68, 0.14)
    assert wizard["finished"] < 0.001
    assert [(each["code"], each["text"].split()[0]) for each in reply["warnings"]] == [("hopeless", "Wizard")]


@pytest.mark.parametrize("options", [{}, {"safety_line": True, "combat": True}])
def test_a_design_can_be_sent_back_and_has_the_odds_that_it_claims(stateless, options):
    reply = stateless.post("/v1/cp/designs", {**ASK, **options, "render": ["discord"]})
    assert (reply["lead"], reply["met"]) == (1, True)
    assert "Wizard will need a haul" in reply["rendered"]["discord"]
    for design in reply["designs"]:
        lead = design["results"][1]
        asked = {"obstacle": design["obstacle"], "tactic": design["tactic"], "reserve": lead["reserve"], "rounds": 12}
        odds = stateless.post("/v1/cp/odds", {"climber": THIEF, **asked, **options})
        assert odds["finished"] == pytest.approx(lead["finished"]) == pytest.approx(0.7, abs=0.05)


def test_a_lead_who_cannot_climb_gets_the_nearest_design(stateless):
    reply = stateless.post("/v1/cp/designs", {**ASK, "lead": 0})
    assert (reply["lead"], reply["met"], len(reply["designs"])) == (0, False, 1)


@pytest.mark.parametrize("chance", ["85%", " 85 % ", "0,85", ".85"])
def test_a_chance_is_read_as_people_type_it(stateless, chance):
    assert stateless.post("/v1/cp/designs", {**ASK, "chance": chance, "rounds": 2})["chance"] == 0.85


@pytest.mark.parametrize(
    ("route", "change", "field", "cause"),
    [
        ("designs", {"chance": 70}, "chance", "70%"),
        ("designs", {"chance": True}, "chance", "0 to 1"),
        ("designs", {"lead": 2}, "lead", "0 to 1"),
        ("designs", {"obstacle": {"preset": "tree"}}, "obstacle.height_ft", "an end"),
        ("designs", {"climbers": [{"st": 1000, "climbing": 1000}]}, "rounds", "too much"),
        ("party-odds", {"climbers": [{"st": 1000, "climbing": 1000}]}, "rounds", "too much"),
        ("party-odds", {"tactic": "build"}, "tactic", "inflict, bank"),
    ],
)
def test_a_refusal_names_the_cause(stateless, route, change, field, cause):
    assert cause in stateless.post(f"/v1/cp/{route}", ASK | change, 422)["errors"][field][0]


def test_tgs_odds_give_changes_that_help_together(stateless):
    climber = {**BORIS, "empty_slots": 2, "heavy_armor": True}
    reply = stateless.post("/v1/tgs/odds", {"climber": climber, "obstacle": {"surface": "hard", "light": "dark"}})
    [odds] = reply["results"]
    assert (odds["improvements"], odds["combined"][0]["codes"]) == ([], ["drop_pack", "wait_for_daylight"])
