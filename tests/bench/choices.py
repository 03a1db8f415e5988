"""The choices of a party of four, who climb the castle by taking each suggestion a go at a time."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.bench.odds import clear_caches, milliseconds
from tests.bench.stage import report, spread
from tests.support.client import Client
from tests.support.table import CASTLE, PARTY, Table

VERSIONS = 30
TERMS = {"no clock": {}, "a clock": {"fair": {}, "threat": "The guards", "pursuit": 10}}


def goes_of_scenes(api, terms):
    """Gives a climb, and a function that moves it on by one go, so many times in all."""

    def goes():
        table = Table(api)
        for seed in itertools.count():
            climb = table.start(climbers=PARTY, obstacle=CASTLE, seed=seed, **terms)
            assert climb.menu()["suggested"]
            while suggested := climb.menu()["suggested"]:
                yield climb, partial(climb.take, suggested["step_id"])

    return itertools.islice(goes(), VERSIONS)


def working_out(stage):
    api = stage.in_this_process()
    for name, terms in TERMS.items():
        cold, again = [], []
        for climb, play in goes_of_scenes(api, terms):
            clear_caches()
            for times in (cold, again):
                times.append(milliseconds(climb.table.gm.get, f"{climb.path}/choices"))
            play()
        report(f"The choices with {name}, with nothing cached", spread(cold))
        report("The same choices again", spread(again))


def hearing(stage):
    def hear(climb, path, etag):
        climb.table.gm.get(f"{path}?wait=30", headers={"If-None-Match": etag})
        return time.perf_counter()

    api, heard = Client(stage.start(stage.new_url()).url, checked=False), {"choices": [], "climb": []}
    with ThreadPoolExecutor(2) as pool:
        for number, (climb, play) in enumerate(goes_of_scenes(api, TERMS["a clock"])):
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
