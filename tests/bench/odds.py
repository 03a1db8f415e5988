"""How fast the odds are: python -m tests.bench.odds, with OPENBLAS_NUM_THREADS=1 as the server has it."""

from functools import partial
from time import perf_counter

from handhold.odds.chances import chance_to_lose_hold, grades
from handhold.odds.cp import cp_advice, cp_odds
from tests.odds.climbs import doug
from tests.odds.enumeration import Enumeration


def cold_ms(job, repeats=5):
    """The best of a few runs, each with nothing cached."""
    times = []
    for _ in range(repeats):
        grades.cache_clear()
        chance_to_lose_hold.cache_clear()
        start = perf_counter()
        job()
        times.append(1000 * (perf_counter() - start))
    return min(times)


def enumerate_plainly(round_, rounds):
    return Enumeration(round_).run(rounds)


def main():
    print("Doug on a 100 ft stone wall, over 60 rounds")
    for tactic in ("inflict", "bank"):
        round_ = doug(100, tactic=tactic)
        # In pairs, so that a change in the machine's speed reaches both sides of a ratio.
        jobs = (partial(enumerate_plainly, round_, 60), partial(cp_odds, round_, 60, search=False))
        pairs = [[cold_ms(job, repeats=2) for job in jobs] for _ in range(5)]
        plain, chain = sorted(pairs, key=lambda pair: pair[0] / pair[1])[2]
        whole = cold_ms(partial(cp_odds, round_, 60))
        print(f"  {tactic}: dictionary {plain:.0f} ms, the same chain {chain:.1f} ms: {plain / chain:.0f}x (aim: 10x)")
        print(f"    odds, trying every other reserve and tactic too: {whole:.0f} ms (aim: 50), {plain / whole:.1f}x")
    print(f"  advice: {cold_ms(partial(cp_advice, doug(100), 60)):.0f} ms (aim: 1,000)")

    print("Growth of one chain under bank (aim: time grows no faster than height x rounds)")
    base = None
    for scale in (1, 2, 4, 8):
        ms = cold_ms(partial(cp_odds, doug(100 * scale, tactic="bank"), 60 * scale, search=False), repeats=3)
        base = base or ms
        print(f"  {100 * scale} ft, {60 * scale} rounds: {scale**2}x the size, {ms / base:.1f}x the time")


if __name__ == "__main__":
    main()
