"""Releases before 1.2.0 kept no climber's `damage`, so it comes from their logs."""

import json
from collections import Counter

import pytest
from alembic import command
from alembic.config import Config

from handhold.store.database import Database
from handhold.store.migrate import MIGRATIONS
from tests.release.keep import TOKENS
from tests.release.test_kept import RELEASES, restored
from tests.support.saga import choices_of, everything
from tests.support.table import CLIFF, SLIP, Table

EXPORT, IMPORTS = "/v1/campaigns/current/export", "/v1/campaigns/imports"
without_damage = pytest.mark.parametrize("release", RELEASES[:2], ids=lambda folder: folder.name)


def damage_in(events):
    standing, damage = [], Counter()
    for event in events:
        standing = (
            [each for each in standing if each["version"] < event["undoes"]] if event["undoes"] else [*standing, event]
        )
    for event in standing:
        for fall in event["result"]["falls"]:
            damage[fall["character_id"]] += fall["damage"]
        damage[event["character_id"]] += (event["result"].get("consequence") or {}).get("damage") or 0
    return +damage


def shown(climb):
    return {each["character_id"]: each["damage"] for each in climb["climbers"] if each["damage"]}


def check_back_to_the_start(table):
    """Gives the systems in which someone was hurt."""
    read = everything(table)
    for climb in read["climbs"]:
        path, events = f"/v1/climbs/{climb['id']}", read["events"][climb["id"]]
        assert shown(climb) == damage_in(events)
        while undo := choices_of(table.gm.get(f"{path}/choices").json, "undo"):
            climb = table.gm.post(f"{path}/undo", undo[0]["body"])["climb"]
            events = [*events, {"undoes": undo[0]["body"]["undoes"]}]
            assert shown(climb) == damage_in(events)
    return {climb["system"] for climb in read["climbs"] if shown(climb)}


@without_damage
def test_a_kept_database_has_its_damage(release, new_api, new_url, kind):
    api = new_api(url=restored(release, kind, new_url(kind)))
    api.checked = False
    assert check_back_to_the_start(Table(api, {"id": None, **TOKENS})) == {"cp", "tgs"}


@without_damage
def test_a_kept_export_has_its_damage(release, api):
    api = type(api)(api.target, checked=False)
    opened = api.post(f"{IMPORTS}?as=copy", (release / "export.json").read_bytes())
    assert check_back_to_the_start(Table(api, opened.json)) == {"cp", "tgs"}


def fall_again_and_again(table):
    """In the kept campaigns, nobody plays on after a fall, and no fall is undone."""
    wall = table.climb()
    for damage in (5, 7, 9):
        wall.put("Doug", 8)
        wall.act("turns", dice=SLIP | {"fall_damage": damage})
        wall.act("undo" if damage == 7 else "entries")
    cliff = table.climb(
        system="tgs", obstacle=CLIFF | {"consequences": [{"code": "cut", "text": "Cut.", "dice": "1d6"}]}
    )
    for _ in range(3):
        cliff.act("checks", dice={"check": 1}, seed=1)
    cliff.act("undo")


def forget_damage(parts):
    for member in parts["members"] if parts else ():
        del member["damage"]
    return parts


def test_falls_add_up_in_an_old_export_and_an_undone_one_does_not(api, table):
    fall_again_and_again(table)
    file = table.gm.get(EXPORT).json | {"format_version": 2}
    for parts in [each["play"] for each in file["climbs"]] + [each["before"] for each in file["events"]]:
        forget_damage(parts)
    assert check_back_to_the_start(Table(api, api.post(f"{IMPORTS}?as=copy", file).json)) == {"cp", "tgs"}


def test_falls_add_up_in_an_old_database_and_an_undone_one_does_not(new_api, new_url):
    api = new_api(url=(url := new_url("sqlite")))
    fall_again_and_again(table := Table(api))
    database, config = Database(url), Config()
    config.set_main_option("script_location", str(MIGRATIONS))
    with database.migrating() as connection:
        forget = lambda stored: stored and json.dumps(forget_damage(json.loads(stored)))  # noqa: E731
        connection.connection.create_function("forget", 1, forget)
        for statement in (
            "UPDATE climbs SET play = forget(play)",
            "UPDATE events SET before = forget(before)",
            *(f"ALTER TABLE campaigns DROP {column}" for column in ("claim", "claimed_until", "unused_import")),
            "ALTER TABLE obstacles DROP terms",
            "ALTER TABLE climbs DROP leased_until",
            *(f"ALTER TABLE events DROP {column}" for column in ("back_to", "digest")),
            *(f"ALTER TABLE characters DROP {column}" for column in ("sheet_tgs", "sheet_cp")),
        ):
            connection.exec_driver_sql(statement)
        config.attributes["connection"] = connection
        command.stamp(config, "0002")
    new_api(url=url)
    assert check_back_to_the_start(table) == {"cp", "tgs"}
