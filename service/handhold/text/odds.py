"""Odds and advice in words."""

from collections.abc import Iterator, Sequence

from handhold.odds.cp.climber import Advice, CpOdds
from handhold.odds.cp.route import Coming
from handhold.odds.outlook import Outlook
from handhold.odds.tgs.checks import Combination, Improvement, Prospect, best_help
from handhold.odds.tgs.party import BestOrder, ClimberOdds, TgsOdds
from handhold.rules.cp.round import Round
from handhold.rules.tgs.elements import assess
from handhold.rules.tgs.values import Check
from handhold.text.words import called, count, duration, listed, lowered, plain

ALMOST_NEVER = 0.005
_ASK_FOR_A_DESIGN = "A fair design of this climb would give a real chance."


def percent(chance: float, *, may_be_certain: bool = True) -> str:
    """0% and 100% are kept for what is impossible or certain."""
    if 0 < chance < 0.001:
        return "under 0.1%"
    if chance > 0.999 and (chance < 1 or not may_be_certain):
        return "over 99.9%"
    return f"{100 * chance:.1f}".removesuffix(".0") + "%"


def cp_percent(chance: float) -> str:
    """Any climb roll can fail and any hold can be kept, so a finish or a fall of 1.0 is only rounding."""
    return percent(chance, may_be_certain=False)


def rough_percent(chance: float) -> str:
    """In whole numbers, for a button."""
    return "under 1%" if 0 < chance < 0.005 else "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def in_time(odds: Outlook) -> str:
    return "ahead of the pursuit" if odds.horizon.pursuit else f"within {count(odds.horizon.rounds, 'round')}"


def cp_odds_summary(round_: Round, odds: CpOdds) -> str:
    return "\n".join([*_cp_lines(round_, odds, odds.outlook), *assumptions([round_])])


def assumptions(party: Sequence[Round], names: Sequence[str] | None = None) -> Iterator[str]:
    """What these odds count, or leave out, beyond each climber's usual round."""
    names = names or [called(round_.climber.name, "the climber") for round_ in party]
    named, pairs = list(zip(names, map(Coming.of, party), strict=True)), []
    if lucky := [f"{name}'s" for name, each in named if each.climber.luck]:
        yield f"The odds do not count {listed(lucky)} Luck."
    if struck := [name for name, each in named if each.hazards]:
        yield f"The odds count each hazard on {listed(struck)} for as long as it lasts."
    for name, each in named:
        if each.grasp:
            other = called(each.grasp.comrade.climber.name, "a comrade")
            pairs.append((other, name) if each.held else (name, other))
    for rescuer, held in dict.fromkeys(pairs):
        yield f"The odds suppose that {rescuer} and {held} both play every round, until {held} is free."


def what_would_help(check: Check) -> str | None:
    best = best_help(check)
    return f"It would help to {lowered(best.text)}, for a chance of {rough_percent(best.chance)}." if best else None


def advice_summary(round_: Round, advice: Advice) -> str:
    best = list(advice.best.values())
    name, within = called(round_.climber.name), in_time(best[0])
    hopeful = [each for each in best if each.finished]
    if hopeful:
        keep = listed(f"{each.reserve:,} CP under {each.tactic}" for each in hopeful)
        lines = [f"{name} does best with a reserve of {keep}."]
    else:
        lines = [f"{name} cannot finish {within}, whatever the reserve."]
    for each in best:
        if not each.finished:
            lines.append(f"Under {each.tactic}, no reserve finishes; {each.reserve:,} CP is the safest.")
            continue
        lines.append(f"Under {each.tactic}, {within}, a reserve of {each.reserve:,} {_fares(each)}.")
        rivals = [rival for rival in advice.options if rival.tactic == each.tactic]
        if each.reserve != round_.reserve and round_.reserve <= len(rivals):
            lines[-1] += f" A reserve of {round_.reserve:,} {_fares(rivals[round_.reserve - 1])}."
        if (highest := max(rival.reserve for rival in rivals if rival.finished)) < len(rivals):
            lines[-1] += f" A reserve of {highest + 1:,} or more cannot finish in that time."
        lines[-1] += f" {_how_to_play(round_, each)}"
    if all(each.is_hopeless for each in best):
        lines.append(_ASK_FOR_A_DESIGN)
    return "\n".join([*lines, *assumptions([round_])])


def _how_to_play(round_: Round, option: Outlook) -> str:
    """A reserve is also how a climber gathers CP on firm footing before setting off."""
    needed = option.reserve + round_.pitch.pace(round_.combat).step_cp
    if needed > round_.climber.cp_cap:
        return "That means staying put to gather CP, until they pay for all the steps to firm footing."
    return f"That means staying put to gather CP, until there are {needed:,} or enough to reach firm footing."


def tgs_odds_summary(checks: Sequence[Check], odds: TgsOdds) -> str:
    if len(checks) == 1:
        return "\n".join(_climber_lines(called(odds.results[0].name), checks[0], odds.results[0]))
    names = [called(check.climber.name, f"Climber {place}") for place, check in enumerate(checks, 1)]
    everyone = "both" if len(checks) == 2 else f"all {len(checks)}"
    lines = [f"The chance that {everyone} get up is {percent(odds.all_up)}, and on average {odds.mean_up:.1f} will."]
    lines += (" ".join(_climber_lines(*each)) for each in zip(names, checks, odds.results, strict=True))
    return "\n".join([*lines, _order_line(names, checks, odds.best_order)])


def _order_line(names: Sequence[str], checks: Sequence[Check], best: BestOrder) -> str:
    """The leader is the first who can put up a rope. Anyone ahead of them has nothing to gain from it."""
    lead = next((index for index in best.order if Prospect.of(checks[index]).fixes), None)
    if lead is None:
        return "The order makes no difference, since nobody who can get up carries a rope."
    if list(best.order) == sorted(best.order):
        role = "lead" if lead == 0 else "take the rope up"
        return f"No other order gets more up, so {names[lead]} can {role}."
    return (
        f"{names[lead]} should {'lead' if lead == best.order[0] else 'take the rope up'}. "
        f"In the order {listed(names[index] for index in best.order)}, on average {best.mean_up:.2f} get up, "
        f"and the chance that all do is {percent(best.all_up)}."
    )


def _cp_lines(round_: Round, odds: CpOdds, own: Outlook) -> Iterator[str]:
    name, rounds = called(round_.climber.name), count(own.horizon.rounds, "round")
    if odds.stalls:
        yield f"{name} stalls for good, and can never finish this way."
    elif own.finished:
        yield f"{name} finishes {cp_percent(own.finished)} of the time and falls {cp_percent(own.fell)}."
    else:
        yield f"{name} cannot finish within {rounds}, but could with more."
    # Only when nothing else can happen is being still on the climb a certainty, and it is always possible.
    still = percent(own.unfinished or 1e-9, may_be_certain=not (own.finished or own.fell))
    yield (
        f"Under {own.tactic} with a reserve of {own.reserve:,} CP, after {rounds}: "
        f"finished {cp_percent(own.finished)}, fallen {cp_percent(own.fell)}, "
        f"{'too late' if own.horizon.is_timed else 'still trying'} {still}."
    )
    if odds.stalls:
        yield _why_stalled(round_)
    if own.mean_rounds is not None and odds.mean_seconds is not None:
        # Seconds are false precision in an average of many minutes.
        seconds = round(odds.mean_seconds) if odds.mean_seconds < 600 else round(odds.mean_seconds / 60) * 60
        yield f"A finish takes {own.mean_rounds:,.1f} rounds on average, or about {duration(seconds)}."
    if own.fall_damage is not None:
        likeliest, worst = max(odds.falls_by_distance, key=lambda fall: fall.chance), odds.falls_by_distance[-1]
        longest = "" if worst is likeliest else f", and the longest {worst.distance_ft:,} ft ({worst.dice})"
        yield (
            f"A fall does {own.fall_damage:,.1f} damage on average. "
            f"The likeliest is {likeliest.distance_ft:,} ft ({likeliest.dice}){longest}."
        )
    if better := odds.better:
        yield f"A reserve of {better.reserve:,} under {better.tactic} would do better: it {_fares(better)}."
    elif odds.searched_all:
        yield "No other reserve or tactic has a noticeably better chance of finishing in that time."
    # A stored climb's odds are of a `Coming`, and its party's odds say what can be done for it.
    if (odds.better or own).is_hopeless and not isinstance(round_, Coming):
        yield _ASK_FOR_A_DESIGN
    if not odds.searched_all:
        yield "Not every reserve and tactic was tried, as that is a lot of work on this climb."


def _why_stalled(round_: Round) -> str:
    cap, step_cp = round_.climber.cp_cap, round_.pitch.pace(round_.combat).step_cp
    if round_.max_steps == 0:
        return "With no steps allowed, none is ever taken."
    if cap <= step_cp:
        return f"A cap of {cap} CP can never pay {step_cp} for a step and keep 1, whatever the reserve."
    if round_.reserve + step_cp > cap:
        return (
            f"A cap of {cap:,} CP can never pay {step_cp} for a step and keep {round_.reserve:,}: "
            f"no reserve over {cap - step_cp:,} allows one."
        )
    dice = round_.climber.cp_dice
    if not dice.total(dice.sums[-1]):
        return f"A roll of {dice} never earns any CP."
    return f"The obstacle never leaves enough CP to go on paying {step_cp} for a step and keep {round_.reserve:,}."


def _fares(option: Outlook) -> str:
    return f"finishes {cp_percent(option.finished)} of the time and falls {cp_percent(option.fell)}"


def _climber_lines(name: str, check: Check, odds: ClimberOdds) -> Iterator[str]:
    if odds.chance == 0:
        yield f"{name} cannot make this climb."
    elif odds.chance == 1:
        yield f"{name} gets up with no roll."
    else:
        yield f"{name} gets up {percent(odds.chance)} of the time."
        if odds.target is not None:
            until = " until a comrade's rope is up" if odds.chance > assess(check).chance else ""
            yield f"It takes {odds.target} or more on a d6{until}."
        if odds.not_attempted:
            yield f"It is impossible with no comrade's rope, which is {percent(odds.not_attempted)} of the time."
    if odds.consequences:
        risks = (f"{plain(row.code).replace('_', ' ')} {percent(row.chance)}" for row in odds.consequences)
        yield f"The risks: {listed(risks)}."
    if odds.improvements:
        yield f"The best single change is to {_best_change(odds.chance, odds.improvements, 'other change')}."
    elif odds.combined:
        yield f"No single change would help, but {len(odds.combined[0].codes)} together would."
        yield f"The best are to {_best_change(odds.chance, odds.combined, 'other set')}."
    elif odds.chance < 1:
        yield "No change of gear, light or pace would help."


def _best_change(chance: float, changes: Sequence[Improvement | Combination], other: str) -> str:
    best, *rest = changes
    others = f" ({count(len(rest), other)} would also help)" if rest else ""
    return f"{lowered(best.text)}: from {percent(chance)} to {percent(best.chance)}{others}"
