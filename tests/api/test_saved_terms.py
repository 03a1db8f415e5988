"""Terms that are saved with an obstacle."""

import pytest

from tests.support.table import BORIS, CLIFF, PARTY, WALL, Table

TALL = WALL | {"height_ft": 60}
CLOCK = {"deadline": 9, "threat": "The guards", "pursuit": 3}
GURPS, CAIRN = {"tactic": "inflict", "combat": True}, {"variant": "simplified", "hurried": False}


def save(table, **terms):
    return table.gm.post("/v1/obstacles", {"name": "The keep", "cp": TALL, "tgs": CLIFF, "terms": terms})["id"]


def given(terms):
    return {name: value for name, value in terms.items() if value is not None}


@pytest.mark.parametrize(("climber", "own"), [(PARTY[0], GURPS), (BORIS, CAIRN)], ids=["cp", "tgs"])
def test_a_start_uses_the_terms_that_suit_its_system_unless_it_gives_its_own(table, climber, own):
    order = {"obstacle_id": save(table, **CLOCK, **GURPS, **CAIRN), "climbers": [climber]}
    defaults = table.start(**order).started["defaults"]
    assert defaults.items() >= (CLOCK | own).items()
    assert table.gm.post("/v1/climbs/previews", order)["defaults"] == defaults
    assert table.start(**order, deadline=4, pursuit=0).started["defaults"] == defaults | {"deadline": 4, "pursuit": 0}


def test_a_saved_design_is_made_for_whichever_party_comes(table):
    fair = {"chance": 0.9, "lead": "Scout"}
    saved = save(table, fair=fair, deadline=15)
    for party, asked in ((PARTY[:2], fair), (PARTY[:1], {"chance": 0.9})):
        started = table.start(obstacle_id=saved, climbers=party).started
        spelt_out = table.start(obstacle=TALL, climbers=party, fair=asked, deadline=15).started
        assert [started[name] == spelt_out[name] for name in ("obstacle", "defaults", "design")] == [True] * 3
    assert table.start(obstacle_id=saved, climbers=PARTY[:1], fair={}).started["design"]["chance"] == 0.7
    assert "design" not in table.start(obstacle_id=saved, climbers=[BORIS]).started


def test_a_climb_that_was_prepared_as_written_starts_as_written(table):
    order = {"obstacle_id": save(table, as_written=True, deadline=5), "climbers": PARTY[:1]}
    started = table.start(**order).started
    assert (started["house_rules"], started["defaults"]["deadline"]) == (None, 5)
    assert table.start(**order, as_written=False).started["defaults"]["tactic"] == "bank"


def test_terms_are_merged_by_a_patch_and_can_be_sent_back(table):
    path = f"/v1/obstacles/{save(table, **CLOCK, fair={'chance': '80%', 'rounds': 8})}"
    edited = table.gm.patch(path, {"terms": {"pursuit": None, "combat": True, "fair": {"rounds": None}}}).json
    terms = given(edited["terms"])
    assert (terms.pop("fair")["chance"], edited["terms"]["fair"].get("rounds")) == (0.8, None)
    assert terms == {"deadline": 9, "threat": "The guards", "combat": True}
    assert table.gm.patch(path, edited)["terms"] == table.gm.patch(path, {"name": "New"})["terms"] == edited["terms"]
    assert table.gm.patch(path, {"terms": None})["terms"] is None
    assert table.gm.post("/v1/obstacles", {"name": "Plain", "cp": WALL})["terms"] is None


@pytest.mark.parametrize(
    ("terms", "field"),
    [({"deadline": 0}, "deadline"), ({"seed": "moss"}, "seed"), ({"fair": {"chance": 70}}, "fair.chance")],
)
def test_a_term_that_cannot_be_saved_is_named(table, terms, field):
    made = table.gm.post("/v1/obstacles", {"name": "Wall", "cp": WALL, "terms": terms}, 422)
    patched = table.gm.patch(f"/v1/obstacles/{save(table)}", {"terms": terms}, 422)
    assert list(made["errors"]) == list(patched["errors"]) == [f"terms.{field}"]


def test_terms_are_exported_with_their_obstacle(api, table):
    saved = table.gm.get(f"/v1/obstacles/{save(table, **CLOCK, **GURPS, fair={'pick': 'fewest_falls'})}").json
    file = table.gm.get("/v1/campaigns/current/export").content
    [copy] = Table(api, api.post("/v1/campaigns/imports?as=copy", file).json).gm.get("/v1/obstacles")["items"]
    assert (copy["terms"], copy["cp"]) == (saved["terms"], saved["cp"])
