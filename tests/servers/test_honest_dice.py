"""Whether a roll stands never depends on what it showed.

Doug's hazard ends with his turn. If he holds on, he needs new advice, which takes time. If he falls, he needs none.
"""

import itertools
import math
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext

import pytest
import requests
from sqlalchemy import update

from handhold.play.records import now
from handhold.rules.cp.success import holds
from handhold.store import tables
from handhold.store.database import Database
from tests.support.client import Client
from tests.support.server import Server, until
from tests.support.table import GOOD, WALL, Table

WATCHED, WATCH = "tests.servers.watched", {"Watch": "yes"}
TRIALS = 40
every_seed = pytest.mark.parametrize("seed", [None, "race"])
every_process = pytest.mark.parametrize("processes", [1, 2])


@pytest.fixture(scope="module")
def pair(kind, new_url, tmp_path_factory):
    url = new_url(kind)
    servers = [Server(tmp_path_factory.mktemp("watched") / "server.log", url, module=WATCHED) for _ in range(2)]
    try:
        yield [server.wait() for server in servers]
    finally:
        for server in servers:
            server.kill()


class Race:
    """Doug plays on the first of the servers, and Ann on the last."""

    def __init__(self, servers, seed=None):
        self.folder, self.table = servers[0].log.parent, Table(Client(servers[0].url, checked=False))
        self.climb = self.table.climb("Doug", "Ann", obstacle=WALL | {"height_ft": 40}, tactic="bank", seed=seed)
        self.ann = Client(servers[-1].url, self.table.gm.token, checked=False)
        self.climb.put("Ann", 36)
        self.climb.act("plans", "Doug", advised=True)
        for name in ("rolled", "advising"):
            (self.folder / name).unlink(missing_ok=True)

    def endanger_doug(self):
        self.climb.act("adjustments", "Doug", state={"progress_ft": 8, "cp": 8}, damage=0)
        self.climb.act("hazards", "Doug", skill_modifier=-1)

    def dougs_turn(self, obstacle_hold, expect=201):
        dice = {"climb": 16, "obstacle": 10, "obstacle_hold": obstacle_hold}
        return self.climb.act("turns", "Doug", dice=dice, headers=WATCH, expect=expect)

    def anns_turn(self, expect=201):
        return self.climb.act("turns", "Ann", by=self.ann, dice=GOOD, max_steps=0, expect=expect)

    def rolled(self):
        """The hold roll of each turn that Doug has played, whether or not it stood."""
        file = self.folder / "rolled"
        return [int(line or 0) for line in file.read_text().splitlines()] if file.exists() else []

    @contextmanager
    def doug_held_up(self, pool, expect=201):
        """In this block he has rolled and held on, and his advice is being worked out."""
        (self.folder / "gate").touch()
        try:
            while True:
                self.endanger_doug()
                (self.folder / "rolled").unlink(missing_ok=True)
                turn = pool.submit(self.dougs_turn, 18, expect)
                until(lambda turn=turn: turn.done() or (self.folder / "advising").exists())
                if not turn.done():
                    break
                assert turn.result()["result"]["outcome"] == "fell"
                self.climb.act("entries", "Doug")
            yield turn
        finally:
            (self.folder / "gate").unlink()


@contextmanager
def again_and_again(act, threads=1):
    """Gives the replies so far."""
    replies, enough = [], threading.Event()

    def repeat():
        while not enough.is_set():
            replies.append(act())

    with ThreadPoolExecutor(threads) as pool:
        repeating = [pool.submit(repeat) for _ in range(threads)]
        try:
            until(lambda: replies or repeating[0].done())
            yield replies
        finally:
            enough.set()
    for each in repeating:
        each.result()


def roll_named(name, result):
    return next(roll for roll in result["rolls"] if roll["name"] == name)


@every_seed
@every_process
def test_a_roll_stands_when_a_comrade_acts_while_its_odds_are_worked_out(pair, processes, seed):
    race = Race(pair[:processes], seed)
    with ThreadPoolExecutor() as pool, race.doug_held_up(pool) as doug:
        first = race.rolled()
        # This is Ann's chance to get in ahead of him.
        wait([ann := pool.submit(race.anns_turn)], timeout=0.5)
    assert first == race.rolled() == [roll_named("hold", doug.result()["result"])["sum"]]
    assert ann.result()["climb"]["version"] == doug.result()["climb"]["version"] + 1


def chance_of_falling(result):
    own, other = (roll_named(name, result) for name in ("hold", "obstacle_hold"))
    sums = map(sum, itertools.product(range(1, 7), repeat=3))
    return sum(not holds(each, own["target"], other["sum"], other["target"]) for each in sums) / 6**3


def is_plausible(falls, chance):
    """Honest dice fail this about twice in a million runs."""
    chances = [math.comb(TRIALS, n) * chance**n * (1 - chance) ** (TRIALS - n) for n in range(TRIALS + 1)]
    return min(sum(chances[: falls + 1]), sum(chances[falls:])) > 1e-6


@every_seed
@pytest.mark.parametrize("processes", [0, 1, 2], ids=["alone", "1", "2"])
def test_a_climber_falls_as_often_beside_a_comrade_as_alone(pair, processes, seed):
    race, results = Race(pair[: processes or 1], seed), []
    for _ in range(TRIALS):
        race.endanger_doug()
        with again_and_again(race.anns_turn) if processes else nullcontext():
            results.append(race.dougs_turn(14)["result"])
        if results[-1]["outcome"] == "fell":
            race.climb.act("entries", "Doug")
    falls, chance = sum(each["outcome"] == "fell" for each in results), chance_of_falling(results[0])
    assert 0.2 < chance < 0.5
    assert is_plausible(falls, chance), f"{falls} falls in {TRIALS}, at a chance of {chance:.0%}"
    assert [roll_named("hold", each)["sum"] for each in results] == race.rolled()


@every_process
def test_a_fast_forward_beside_a_comrades_turns_is_played_once_or_refused(pair, processes):
    """The client's own timeout is the bound. Only another process's turns can get ahead of it again and again."""
    race = Race(pair[:processes])
    race.climb.act("adjustments", "Doug", defaults={"skill_modifier": -15})
    race.climb.act("hazards", "Doug", skill_modifier=-1, rounds=3)
    order = {"character_ids": ["Doug"], "until": "end", "max_rounds": 30}
    with again_and_again(race.anns_turn, threads=2) as anns:
        played = race.climb.act("rounds", headers=WATCH, expect=(201, 429)[:processes], **order)
    events = race.climb.events()
    own = [each["version"] for each in events if each["back_to"] is not None]
    if played.status == 201:
        assert own == list(range(played["result"]["back_to"] + 1, played["version"] + 1))
    assert len(own) == len(race.rolled()) == (played["result"]["turns"] if played.status == 201 else 0)
    assert sum(each["action"] == "turns" for each in events) == len(own) + len(anns)


def test_the_lease_of_a_killed_process_runs_out(launch, new_url, kind):
    url = new_url(kind)
    doomed, other = (server.wait() for server in [launch(url, module=WATCHED), launch(url)])
    race = Race([doomed, other])
    with ThreadPoolExecutor() as pool, race.doug_held_up(pool) as doug:
        version = race.climb.read(race.ann)["version"]
        doomed.kill()
        assert isinstance(doug.exception(), requests.ConnectionError)
    assert race.anns_turn()["version"] == version + 1


def test_a_request_that_outlasts_its_lease_overwrites_nothing(launch, new_url, kind):
    url = new_url(kind)
    race = Race([server.wait() for server in [launch(url, module=WATCHED), launch(url)]])
    with ThreadPoolExecutor() as pool, race.doug_held_up(pool, expect=429) as doug:
        with (database := Database(url)).writing() as connection:
            connection.execute(update(tables.climbs).values(leased_until=now()))
        database.engine.dispose()
        played = race.anns_turn()
    assert (doug.result()["code"], race.climb.read()) == ("busy", played["climb"])
    race.dougs_turn(18)
