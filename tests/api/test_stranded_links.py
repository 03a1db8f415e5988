"""A player whose characters have been deleted is told why their link has nobody to play."""

from tests.support.table import DOUG, WALL

CURRENT = "/v1/campaigns/current"


def test_a_link_gets_a_notice_once_the_last_of_its_characters_is_deleted(table):
    ann, bob = table.character("Ann"), table.character("Bob")
    link = table.bound(ann, bob)
    table.gm.delete(f"/v1/characters/{ann}")
    before = link.get(CURRENT)
    assert before["notice"] is None
    table.gm.delete(f"/v1/characters/{bob}")
    after = link.get(CURRENT, headers={"If-None-Match": before.headers["ETag"]}, expect=200)
    assert "ask the GM for a new link" in after["notice"]
    assert [each.get(CURRENT)["notice"] for each in (table.gm, table.player)] == [None, None]


def test_a_deleted_character_is_still_played_until_their_climb_ends(table):
    climb = table.climb()
    link = table.bound(climb.ids["Doug"])
    table.gm.delete(f"/v1/characters/{climb.ids['Doug']}")
    assert link.get(CURRENT)["notice"] is None
    climb.put("Doug", 20)
    assert "nobody to play" in link.get(CURRENT)["notice"]


def test_a_climber_who_was_given_in_place_needs_no_character(table):
    climb = table.start(obstacle=WALL, climbers=[{"name": "Ann", **DOUG}])
    assert table.bound(climb.ids["Ann"]).get(CURRENT)["notice"] is None
