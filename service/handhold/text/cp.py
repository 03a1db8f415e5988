"""A CP round or catch, told so that a player who has never read the rules can follow it."""

from collections.abc import Iterator, Sequence

from handhold.rules.cp.catching import CatchResult, can_be_pulled_off
from handhold.rules.cp.climber import COMBAT_PENALTY, CpClimber
from handhold.rules.cp.falling import NO_DICE, Fall
from handhold.rules.cp.obstacle import CpObstacle, Pace
from handhold.rules.cp.pitches import Pitch, pitch_at
from handhold.rules.cp.round import FAILURE_CP, Round, RoundResult
from handhold.rules.cp.success import grade, holds
from handhold.rules.cp.tactics import obstacle_move, points_on_failure
from handhold.rules.rolls import Roll
from handhold.text.rolls import graded, margin, scored, shown
from handhold.text.words import called, count, duration, listed, plain

_GRIPS = {"one_hand": "halved for climbing with one hand", "rope": "quartered for holding a rope"}


def round_summary(round_: Round, result: RoundResult, rolls: Sequence[Roll]) -> str:
    lines = round_lines(round_, result, rolls)
    return "\n".join([*lines, *_landing(round_.climber, round_.obstacle, result.fall)])


def catch_summary(catch: Round, result: CatchResult, rolls: Sequence[Roll]) -> str:
    lines = catch_lines(catch, result, rolls, "a falling comrade")
    return "\n".join([*lines, *_landing(catch.climber, catch.obstacle, result.fall)])


def round_lines(round_: Round, result: RoundResult, rolls: Sequence[Roll]) -> Iterator[str]:
    name, named = called(round_.climber.name), {roll.name: roll for roll in rolls}
    who, pitch = called(round_.climber.name, "the climber"), round_.pitch
    changes = {effect.code: effect.cp for effect in result.effects}
    after_obstacle = result.state.cp - changes.get("moved", 0)
    after_climb = after_obstacle - changes.get("cp_inflicted", 0) - changes.get("pool_struck", 0)

    yield _headline(name, round_, result)
    if pitch.on_rope or round_.obstacle.sections:
        yield f"This round is on {pitch_name(pitch)}."
    yield f"{name} rolls {graded(named['climb'])}.{_skill_working(round_)}{_gain_or_loss(round_, named, after_climb)}"
    yield _obstacle_move(round_, result, named, after_climb, after_obstacle)
    if "hold" in named:
        contest = contest_line(name, named, "falls" if result.outcome == "fell" else "slips")
        yield f"With no CP, {who} must hold on. {contest}"
        if result.arrested:
            yield "The safety line stops the fall."
        elif result.outcome == "fell" and round_.on_safety_line:
            yield "The climb roll was a critical failure, so the safety line does not hold."
    elif after_obstacle == 0:
        yield f"{name} has no CP, but is held by a comrade and cannot fall."
    elif result.moved_ft:
        yield spending_line(name, after_obstacle - result.state.cp, result.state.cp, pitch.pace(round_.combat))
        if result.outcome == "advanced" and result.state.progress_ft == pitch.end_ft:
            emptied = " The obstacle's saved points are lost." if result.effects[-1].obstacle_cp else ""
            yield f"Next comes {pitch_name(pitch_at(round_.obstacle, result.state.progress_ft))}.{emptied}"
    else:
        yield _why_no_move(round_, named["climb"].succeeded, result.state.cp)
    yield f"The round takes {duration(result.seconds)}."


def catch_lines(catch: Round, result: CatchResult, rolls: Sequence[Roll], faller: str) -> Iterator[str]:
    name, named = called(catch.climber.name, "The rescuer"), {roll.name: roll for roll in rolls}
    who = called(catch.climber.name, "the rescuer")
    yield {
        "caught": f"{name} catches {faller}.",
        "missed": f"{name} fails to catch {faller}.",
        "both_fell": f"{name} tries to catch {faller}, and both fall.",
    }[result.outcome]
    if spent := catch.state.cp - result.state.cp:
        yield f"The try costs {count(spent, 'climbing point')} (CP), leaving {result.state.cp or 'none'}."
    yield f"To make the grab, {who} rolls {graded(named['catch'])}."
    if "hold" in named:
        why = "Taking the weight" if named["catch"].succeeded else "With no CP"
        contest = contest_line(name, named, "is pulled off" if result.outcome == "both_fell" else "slips")
        yield f"{why}, {who} must hold on. {contest}"
        if not catch.obstacle.can_fall_from(catch.state.progress_ft):
            yield f"{name} has firm footing and cannot fall."
        elif not can_be_pulled_off(catch):
            yield f"{name} is on a safety line and cannot fall."


def pitch_name(pitch: Pitch) -> str:
    """`the rope`, `section 2 (stone wall)` or `section 2 (The keep)`."""
    if pitch.on_rope:
        return "the rope"
    label = plain(pitch.name or "") or (pitch.surface.preset or "").replace("_", " ")
    return f"section {pitch.index + 1} ({label})" if label else f"section {pitch.index + 1}"


def spending_line(name: str, spent: int, kept: int, pace: Pace) -> str:
    steps = count(spent // pace.step_cp, "step")
    return f"{name} spends {spent} CP on {steps} ({pace.step_cp} CP for each {pace.step_ft:,} ft) and keeps {kept} CP."


def progress_line(name: str, obstacle: CpObstacle, moved_ft: int, progress_ft: int) -> str:
    went = f"{name} {'descends' if obstacle.is_descent else 'climbs'} {moved_ft:,} ft"
    if obstacle.is_end(progress_ft):
        return f"{went} and reaches the {'bottom' if obstacle.is_descent else 'top'}."
    return f"{went} and is now {position(obstacle, progress_ft)}."


def position(obstacle: CpObstacle, progress_ft: int) -> str:
    if not progress_ft:
        return "at the top" if obstacle.is_descent else "at the start"
    way = f"{progress_ft:,} ft {'down' if obstacle.is_descent else 'up'}"
    if progress_ft in obstacle.ledges_ft:
        way = f"on a ledge {way}"
    return way if obstacle.height_ft is None else f"{way}, with {obstacle.height_ft - progress_ft:,} ft to go"


def landing_line(climber: CpClimber, obstacle: CpObstacle, fall: Fall) -> str:
    falls = f"{called(climber.name)} falls {fall.distance_ft:,} ft"
    ground = "a ledge" if fall.on_ledge else f"{obstacle.ground} ground"
    speed = f"{count(fall.velocity, 'yard')} a second"
    damage = (
        f"For {climber.hit_points} HP that is {fall.dice}{', halved' if fall.halved else ''}: "
        f"{fall.damage} {fall.damage_type} damage, before armour."
    )
    if climber.landing_skill is None:
        return f"{falls} and hits {ground} at {speed}. {damage}"
    sentences, talent = [f"{falls} to {ground}."], "Catfall" if climber.catfall else "Acrobatics"
    if fall.landing is not None:
        against = f"{'DX' if climber.catfall else 'Acrobatics'} {climber.landing_skill}"
        result = grade(fall.landing, climber.landing_skill).replace("_", " ")
        sentences.append(f"The landing roll is {fall.landing} against {against}: a {result}.")
    if fall.dice == str(NO_DICE):
        return " ".join([*sentences, f"With {talent}, a fall so short does no damage."])
    if fall.shortened_ft:
        sentences.append(f"With {talent}, the fall counts as {fall.distance_ft - fall.shortened_ft:,} ft.")
    return " ".join([*sentences, f"The speed is {speed}.", damage])


def _landing(climber: CpClimber, obstacle: CpObstacle, fall: Fall | None) -> list[str]:
    return [] if fall is None else [landing_line(climber, obstacle, fall)]


def _headline(name: str, round_: Round, result: RoundResult) -> str:
    obstacle, progress_ft = round_.obstacle, result.state.progress_ft
    if result.moved_ft:
        return progress_line(name, obstacle, result.moved_ft, progress_ft)
    if result.fall:
        return f"{name} loses hold, and falls {result.fall.distance_ft:,} ft for {result.fall.damage} damage."
    if result.outcome == "fell":
        below = "the ground" if obstacle.ledge_below(progress_ft) is None else "a ledge"
        return f"{name} loses hold, {obstacle.fall_ft(progress_ft):,} ft above {below}."
    where, gained = position(obstacle, progress_ft), result.state.cp - round_.state.cp
    if result.arrested:
        return f"{name} slips and hangs from the safety line, {where}."
    if gained > 0 or (result.state.cp and result.state.cp == round_.state.cp):
        stays = f"{name} stays put, and {f'gathers {gained}' if gained else f'keeps {result.state.cp}'} CP"
        return f"{stays}, {where}." if progress_ft else f"{stays}."
    if not progress_ft:
        return f"{name} finds no way {'down' if obstacle.is_descent else 'up'} yet."
    if not obstacle.can_fall_from(progress_ft):
        return f"{name} finds no way on yet, and is still {where}."
    return f"{name} {'barely holds on' if result.outcome == 'held_on' else 'makes no progress'}, and is still {where}."


def _skill_working(round_: Round) -> str:
    modifiers = {
        "encumbrance": -round_.climber.encumbrance,
        "combat time": -COMBAT_PENALTY * round_.combat,
        "circumstances": round_.skill_modifier,
    }
    parts = [f"{amount:+} for {cause}" for cause, amount in modifiers.items() if amount]
    return f" That skill is {round_.climber.level}, with {listed(parts)}." if parts else ""


def _gain_or_loss(round_: Round, named: dict[str, Roll], cp: int) -> str:
    before = round_.state.cp
    if "cp" not in named:
        if not before:
            return ""
        free = named.get("free_obstacle_cp")
        more = f" and the obstacle's free roll of {scored(free)}" if free else ""
        if before <= FAILURE_CP:
            return f" That costs all climbing points (CP) in hand, so CP go from {before} to 0."
        return f" That costs {FAILURE_CP} climbing points (CP){more}, so CP go from {before} to {cp}."
    bonus = f", plus a bonus roll of {scored(named['bonus_cp'])}" if "bonus_cp" in named else ""
    grip = f", {_GRIPS[round_.grip]}" if round_.grip in _GRIPS else ""
    cap = ", the most that this climber can hold" if cp == round_.climber.cp_cap else ""
    change = f"stay at {cp}" if cp == before else f"go from {before} to {cp}"
    return f" That earns climbing points (CP): {scored(named['cp'])}{bonus}{grip}, so CP {change}{cap}."


def _obstacle_move(round_: Round, result: RoundResult, named: dict[str, Roll], before: int, cp: int) -> str:
    pool, name = round_.state.obstacle_cp, called(round_.climber.name)
    move = obstacle_move(round_.tactic, pool)
    # A score of 0 needs no more said.
    loss = f" That leaves {called(round_.climber.name, 'the climber')} {cp or 'no'} CP." if cp < before else ""
    loss = loss if before else f" {name} has no CP to lose."
    if move == "strike" and not pool:
        return "The obstacle has no points saved to strike with."
    if move == "strike":
        points = scored(named["strike"]) if "strike" in named else pool
        return f"The obstacle strikes with the {count(pool, 'point')} that it has saved, and scores {points}.{loss}"
    if "obstacle_cp" in named:
        score = f"It scores {scored(named['obstacle_cp'])}."
    else:
        dice = round_.pitch.surface.cp_dice
        least = points_on_failure(dice)
        score = f"It scores {least}, the least that {dice} can show." if least else "It scores nothing."
    built = sum(effect.obstacle_cp for effect in result.effects if effect.code == "pool_built")
    saved = f" It saves that for a later strike{f', and now has {pool + built}' if pool else ''}." if built else ""
    return f"The obstacle rolls {graded(named['obstacle'])}. {score}{saved if move == 'build' else loss}"


def contest_line(name: str, named: dict[str, Roll], loses: str = "slips") -> str:
    """The `hold` and `obstacle_hold` rolls, and who wins. `loses` is what the climber does on losing."""
    own, other = named["hold"], named["obstacle_hold"]
    assert own.target is not None
    assert other.target is not None
    verdict = "holds on" if holds(own.sum, own.target, other.sum, other.target) else loses
    rolled = (
        f"{name} rolls {shown(own)} against skill {own.target}, and the obstacle {shown(other)} against {other.target}."
    )
    joined_by = "but" if own.succeeded == (verdict == loses) else "and"
    if margin(own) == margin(other):
        return f"{rolled} That is a tie, which holds."
    who = name.lower() if name in ("The climber", "The rescuer") else name
    return f"{rolled} {name} {margin(own)}, {joined_by} the obstacle {margin(other)}, so {who} {verdict}."


def _why_no_move(round_: Round, climbed: bool, cp: int) -> str:
    name, who = called(round_.climber.name), called(round_.climber.name, "the climber")
    if not climbed:
        return f"{name} cannot move after a failed roll, and keeps {cp} CP."
    if round_.max_steps == 0:
        return f"{name} chooses to stay put, and keeps {cp} CP."
    step_cp = round_.pitch.pace(round_.combat).step_cp
    return f"A step costs {step_cp} CP and {round_.reserve} must stay in reserve, so {who} stays put with {cp} CP."
