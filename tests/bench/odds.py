"""How fast the odds are: python -m tests.bench.odds, with OPENBLAS_NUM_THREADS=1 as the server has it."""

import sys
from functools import partial
from itertools import product
from statistics import median
from time import perf_counter

from handhold.odds.designs import find_designs
from handhold.odds.party import party_odds

from handhold.odds.cp import cp_advice, cp_odds
from handhold.rules.cp.obstacle import CpObstacle, Section
from handhold.rules.cp.round import Round
from tests.odds.climbs import CASTLE, DOUG, PARTY, doug
from tests.odds.enumeration import Enumeration

SURFACES = ("mountain", "stone_wall", "tree", "rope_up", "modern_building")
FIVE_SECTIONS = CpObstacle(sections=tuple(Section(40, name, ledge=name == "stone_wall") for name in SURFACES))
WALLS = (
    CpObstacle("stone_wall", height_ft=20),
    CpObstacle("stone_wall", height_ft=60),
    CpObstacle("mountain", height_ft=200),
    CpObstacle("modern_building", height_ft=100),
    CASTLE,
)


def clear_caches():
    modules = [module for name, module in sys.modules.items() if name.startswith(("handhold.odds.", "handhold.play."))]
    for value in (value for module in modules for value in vars(module).values()):
        if hasattr(value, "cache_clear"):
            value.cache_clear()


def cold_ms(job, repeats=5):
    """The best of a few runs, each with nothing cached."""
    times = []
    for _ in range(repeats):
        clear_caches()
        start = perf_counter()
        job()
        times.append(1000 * (perf_counter() - start))
    return min(times)


def enumerate_plainly(round_, rounds):
    return Enumeration(round_).run(rounds)


def one_wall():
    print("Doug on a 100 ft stone wall, over 60 rounds")
    for tactic in ("inflict", "bank"):
        round_ = doug(100, tactic=tactic)
        # Side by side, so that a change in the machine's speed reaches both sides of a ratio.
        jobs = [partial(job, round_, 60) for job in (enumerate_plainly, partial(cp_odds, search=False), cp_odds)]
        runs = [[cold_ms(job, repeats=2) for job in jobs] for _ in range(3)]
        plain, chain, whole = sorted(runs, key=lambda run: run[0] / run[2])[1]
        print(f"  {tactic}: dictionary {plain:.0f} ms, the same chain {chain:.1f} ms: {plain / chain:.0f}x (aim: 10x)")
        print(f"    the whole request, with every reserve and tactic: {whole:.0f} ms: {plain / whole:.1f}x (aim: 10x)")
    print(f"  advice: {cold_ms(partial(cp_advice, doug(100), 60)):.0f} ms (aim: 1,000)")


def growth():
    print("Growth of one chain under bank (aim: time grows no faster than height x rounds)")
    base = None
    for scale in (1, 2, 4, 8):
        ms = cold_ms(partial(cp_odds, doug(100 * scale, tactic="bank"), 60 * scale, search=False), repeats=3)
        base = base or ms
        print(f"  {100 * scale} ft, {60 * scale} rounds: {scale**2}x the size, {ms / base:.1f}x the time")


def scenes():
    print("Doug on a 200 ft route of five sections, over 60 rounds")
    for tactic in ("inflict", "bank"):
        ms = cold_ms(partial(cp_odds, Round(DOUG, FIVE_SECTIONS, tactic=tactic), 60))
        print(f"  {tactic}: the whole request, {ms:.0f} ms (aim: 250)")
    print("A party of four")
    party = [Round(climber, CASTLE, tactic="bank") for climber in PARTY]
    print(
        f"  party odds on a route of three sections, over 60 rounds: {cold_ms(partial(party_odds, party, 60)):.0f} ms"
    )
    parties = [[Round(climber, wall) for climber in PARTY] for wall in WALLS]
    for style in ("book", "tense"):
        jobs = [partial(find_designs, *asked, 12, style=style) for asked in product(parties, (0.5, 0.7, 0.9))]
        times = [cold_ms(job, repeats=1) for job in jobs]
        figures = f"median {median(times):.0f} ms (aim: 300), slowest {max(times):.0f} (aim: 3,000)"
        print(f"  {len(times)} {style} designs: {figures}")


def main():
    one_wall()
    growth()
    scenes()


if __name__ == "__main__":
    main()
