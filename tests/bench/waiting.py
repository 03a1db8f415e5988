"""Clients that wait on the feed: how soon they hear, and what they cost everyone else."""

import queue
import threading
import time
from contextlib import suppress

from tests.bench import workloads, wrk
from tests.bench.stage import KINDS, ask, connect, megabytes, report, spread
from tests.support.server import cpu_seconds

WAITERS, AT_A_TABLE = 500, 5
IDLE_SECONDS = 3
FEED = "/v1/campaigns/current/events"


class Audience:
    """Clients that follow one climb's campaign, each on its own connection, until the server goes."""

    def __init__(self, server, climb, size):
        [self.turn], self.size, self.heard = workloads.turns([climb]), size, queue.SimpleQueue()
        with connect(server) as connection:
            cursor = ask(connection, wrk.Call("GET", FEED, None, self.turn.headers))["cursor"]
        for _ in range(size):
            threading.Thread(target=self._follow, args=(server, cursor), daemon=True).start()

    def _follow(self, server, cursor):
        with suppress(ConnectionError), connect(server) as connection:
            while True:
                news = ask(connection, wrk.Call("GET", f"{FEED}?cursor={cursor}&wait=30", None, self.turn.headers))
                cursor = news["cursor"]
                for _ in news["items"]:
                    self.heard.put(time.perf_counter())

    def play(self, connection):
        """Milliseconds from sending a turn until it is answered, and until the last client has heard of it."""
        began = time.perf_counter()
        ask(connection, self.turn)
        answered = time.perf_counter()
        last_heard = max(self.heard.get(timeout=20) for _ in range(self.size))
        return 1000 * (answered - began), 1000 * (last_heard - began)


def play(server, audiences):
    """A turn for each audience in order, as the turns' times and the times to hear."""
    with connect(server) as connection:
        return zip(*[audience.play(connection) for audience in audiences], strict=True)


def settle(server):
    """Until the clients are all waiting, which the server shows by going quiet."""
    for _ in range(20):
        before = cpu_seconds(server)
        time.sleep(0.5)
        if cpu_seconds(server) - before < 0.1:
            return


def waiting(stage):
    for kind in KINDS:
        url = stage.new_url(kind)
        server, other = stage.start(url), stage.start(url, cores=wrk.OTHER_CORES)
        played = workloads.new_climbs(server.url, campaigns=WAITERS // AT_A_TABLE, each=1)
        audiences = [Audience(server, climb, AT_A_TABLE) for climb in played]
        settle(server)
        before = cpu_seconds(server)
        time.sleep(IDLE_SECONDS)
        share = (cpu_seconds(server) - before) / IDLE_SECONDS
        report(f"Idle with {WAITERS} waiting, {kind}", f"{share:.3f} of a core, {megabytes(server):.0f} MB")
        answered, heard = play(server, audiences)
        report(f"A turn with {WAITERS} waiting, {kind}", spread(answered))
        report(f"A table hears of a turn, {kind}", spread(heard))
        _, heard = play(other, audiences[:10])
        report(f"A table hears of a turn played by another process, {kind}", spread(heard))
        server.kill()
        other.kill()

        crowded = stage.start(url)
        answered, heard = play(crowded, [Audience(crowded, played[0], WAITERS)] * 4)
        # The first turn meets the clients while they are still connecting.
        report(f"All {WAITERS} in one campaign: the turn is answered, {kind}", spread(answered[1:]))
        report(f"All {WAITERS} in one campaign: the last hears of it, {kind}", spread(heard[1:]))
        crowded.kill()
