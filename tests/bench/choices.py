"""The choices of a party of four, who climb the castle by taking each suggestion."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor

from handhold.app import create_app
from handhold.settings import Settings
from handhold.store.database import Database
from handhold.store.migrate import migrate
from tests.bench.odds import clear_caches
from tests.bench.stage import report, spread
from tests.support.client import Client
from tests.support.table import CASTLE, PARTY, Table

VERSIONS = 30


def turns_of_scenes(api):
    """Gives a climb, and a function that moves it on by one suggestion, so many times in all."""

    def turns():
        table = Table(api)
        for seed in itertools.count():
            fair = {"chance": 0.7, "rounds": 12, "style": "tense"}
            climb = table.start(climbers=PARTY, obstacle=CASTLE, fair=fair, has_rope=True, seed=seed)
            while (menu := table.gm.get(f"{climb.path}/choices").json)["suggested"]:
                [choice] = (each for each in menu["choices"] if each["id"] == menu["suggested"]["id"])
                yield climb, lambda climb=climb, choice=choice: climb.act(choice["action"], **choice["body"])

    return itertools.islice(turns(), VERSIONS)


def milliseconds(job, *arguments):
    began = time.perf_counter()
    job(*arguments)
    return 1000 * (time.perf_counter() - began)


def working_out(stage):
    """In this process, where the caches can be emptied."""
    migrate(database := Database(stage.new_url()))
    cold, again = [], []
    for climb, play in turns_of_scenes(Client(create_app(Settings(rate_limit=None), database), checked=False)):
        play()
        clear_caches()
        for times in (cold, again):
            times.append(milliseconds(climb.table.gm.get, f"{climb.path}/choices"))
    report("The choices at a new version, with nothing cached", spread(cold))
    report("The same choices again", spread(again))


def hearing(stage):
    def hear(climb, path, etag):
        climb.table.gm.get(f"{path}?wait=30", headers={"If-None-Match": etag})
        return time.perf_counter()

    heard = {"choices": [], "climb": []}
    with ThreadPoolExecutor(2) as pool:
        for number, (climb, play) in enumerate(
            turns_of_scenes(Client(stage.start(stage.new_url()).url, checked=False))
        ):
            paths = (f"{climb.path}/choices", climb.path)
            waits = [pool.submit(hear, climb, path, climb.table.gm.get(path).headers["ETag"]) for path in paths]
            # The server looks for changes at intervals, and the turns must not keep in step with them.
            time.sleep(0.05 + 0.1 * number / VERSIONS)
            began = time.perf_counter()
            play()
            for times, wait in zip(heard.values(), waits, strict=True):
                times.append(1000 * (wait.result() - began))
    for name, times in heard.items():
        report(f"A client that waits on the {name} hears of an action", spread(times))


def choices(stage):
    working_out(stage)
    hearing(stage)
