"""A CP round or catch, told so that a player who has never read the rules can follow it."""

from collections.abc import Iterator, Sequence

from handhold.rules.cp.catching import CATCH_CP, Catch, CatchResult
from handhold.rules.cp.climber import COMBAT_PENALTY, CpClimber
from handhold.rules.cp.falling import Fall
from handhold.rules.cp.obstacle import CpObstacle, Pace
from handhold.rules.cp.round import FAILURE_CP, Round, RoundResult
from handhold.rules.cp.success import holds
from handhold.rules.cp.tactics import obstacle_move, points_on_failure
from handhold.rules.rolls import Roll
from handhold.text.rolls import graded, scored
from handhold.text.words import called, count, duration, listed

_GRIPS = {"one_hand": "halved for climbing with one hand", "rope": "quartered for holding a rope"}


def round_summary(round_: Round, result: RoundResult, rolls: Sequence[Roll]) -> str:
    lines = round_lines(round_, result, rolls)
    return "\n".join([*lines, *_landing(round_.climber, round_.obstacle, result.fall)])


def catch_summary(catch: Catch, result: CatchResult, rolls: Sequence[Roll]) -> str:
    lines = catch_lines(catch, result, rolls, "a falling comrade")
    return "\n".join([*lines, *_landing(catch.climber, catch.obstacle, result.fall)])


def round_lines(round_: Round, result: RoundResult, rolls: Sequence[Roll]) -> Iterator[str]:
    name, named = called(round_.climber.name), {roll.name: roll for roll in rolls}
    changes = {effect.code: effect.cp for effect in result.effects}
    after_obstacle = result.state.cp - changes.get("moved", 0)
    after_climb = after_obstacle - changes.get("cp_inflicted", 0) - changes.get("pool_struck", 0)

    yield _headline(name, round_, result)
    yield f"{name} rolls {graded(named['climb'])}.{_skill_working(round_)} {_gain_or_loss(round_, named, after_climb)}"
    yield _obstacle_move(round_, result, named, after_obstacle)
    if "hold" in named:
        yield f"With no CP left, {name} must hold on. {_contest(name, named)}"
    elif after_obstacle == 0:
        yield f"{name} has no CP, but is held by a comrade and cannot fall."
    elif result.moved_ft:
        pace = round_.obstacle.pace(round_.combat)
        yield spending_line(name, after_obstacle - result.state.cp, result.state.cp, pace)
    else:
        yield _why_no_move(name, round_, named["climb"].succeeded, result.state.cp)
    yield f"The round takes {duration(result.seconds)}."


def catch_lines(catch: Catch, result: CatchResult, rolls: Sequence[Roll], faller: str) -> Iterator[str]:
    name, named = called(catch.climber.name, "The rescuer"), {roll.name: roll for roll in rolls}
    yield {
        "caught": f"{name} catches {faller}.",
        "missed": f"{name} fails to catch {faller}.",
        "both_fell": f"{name} tries to catch {faller}, and both fall.",
    }[result.outcome]
    yield f"The try costs {CATCH_CP} climbing points (CP), leaving {result.state.cp}."
    yield f"To make the grab, {name} rolls {graded(named['catch'])}."
    if "hold" in named:
        why = "Taking the weight" if named["catch"].succeeded else "With no CP left"
        yield f"{why}, {name} must hold on. {_contest(name, named)}"
        if not catch.obstacle.can_fall_from(catch.state.progress_ft):
            yield f"{name} has firm footing and cannot fall."


def spending_line(name: str, spent: int, kept: int, pace: Pace) -> str:
    steps = count(spent // pace.step_cp, "step")
    return f"{name} spends {spent} CP on {steps} ({pace.step_cp} CP for each {pace.step_ft:,} ft) and keeps {kept} CP."


def progress_line(name: str, obstacle: CpObstacle, moved_ft: int, progress_ft: int) -> str:
    went = f"{name} {'descends' if obstacle.is_descent else 'climbs'} {moved_ft:,} ft"
    if obstacle.is_end(progress_ft):
        return f"{went} and reaches the {'bottom' if obstacle.is_descent else 'top'}."
    return f"{went} and is now {position(obstacle, progress_ft)}."


def position(obstacle: CpObstacle, progress_ft: int) -> str:
    way = f"{progress_ft:,} ft {'down' if obstacle.is_descent else 'up'}"
    return way if obstacle.height_ft is None else f"{way}, with {obstacle.height_ft - progress_ft:,} ft to go"


def landing_line(climber: CpClimber, obstacle: CpObstacle, fall: Fall) -> str:
    return (
        f"{called(climber.name)} falls {fall.distance_ft:,} ft and hits {obstacle.ground} ground at "
        f"{count(fall.velocity, 'yard')} a second. For {climber.hit_points} HP that is {fall.dice}: "
        f"{fall.damage} {fall.damage_type} damage, before armour."
    )


def _landing(climber: CpClimber, obstacle: CpObstacle, fall: Fall | None) -> list[str]:
    return [] if fall is None else [landing_line(climber, obstacle, fall)]


def _headline(name: str, round_: Round, result: RoundResult) -> str:
    obstacle, progress_ft = round_.obstacle, result.state.progress_ft
    if result.moved_ft:
        return progress_line(name, obstacle, result.moved_ft, progress_ft)
    if result.outcome == "fell":
        return f"{name} loses hold, {obstacle.altitude_ft(progress_ft):,} ft above the ground."
    if result.outcome == "false_start":
        return f"{name} makes a false start, and is unhurt."
    where = position(obstacle, progress_ft) if progress_ft else "at the start"
    return f"{name} {'barely holds on' if result.outcome == 'held_on' else 'makes no progress'}, {where}."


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
        free = named.get("free_obstacle_cp")
        more = f" and the obstacle's free roll of {scored(free)}" if free else ""
        return f"That costs {FAILURE_CP} climbing points (CP){more}, so CP go from {before} to {cp}."
    bonus = f", plus a bonus roll of {scored(named['bonus_cp'])}" if "bonus_cp" in named else ""
    grip = f", {_GRIPS[round_.grip]}" if round_.grip in _GRIPS else ""
    cap = ", the most that this climber can hold" if cp == round_.climber.cp_cap else ""
    return f"That earns climbing points (CP): {scored(named['cp'])}{bonus}{grip}, so CP go from {before} to {cp}{cap}."


def _obstacle_move(round_: Round, result: RoundResult, named: dict[str, Roll], cp: int) -> str:
    pool = round_.state.obstacle_cp
    move = obstacle_move(round_.tactic, pool)
    leaving = f"That comes off the climber's CP, leaving {cp}."
    if move == "strike":
        points = scored(named["strike"]) if "strike" in named else pool
        return f"The obstacle strikes with the {count(pool, 'point')} that it has saved, and scores {points}. {leaving}"
    if "obstacle_cp" in named:
        score = f"It scores {scored(named['obstacle_cp'])}."
    else:
        dice = round_.obstacle.cp_dice
        score = f"It scores {points_on_failure(dice)}, the least that {dice} can show."
    saved = f"It saves that for a later strike, and now has {result.state.obstacle_cp}."
    return f"The obstacle rolls {graded(named['obstacle'])}. {score} {saved if move == 'build' else leaving}"


def _contest(name: str, named: dict[str, Roll]) -> str:
    own, other = named["hold"], named["obstacle_hold"]
    assert own.target is not None
    assert other.target is not None
    verdict = f"{name} holds" if holds(own.sum, own.target, other.sum, other.target) else "The obstacle wins"
    if own.succeeded == other.succeeded:
        verdict += f", on a margin of {own.target - own.sum:+} to the obstacle's {other.target - other.sum:+}"
    return f"{name} rolls {graded(own)}. The obstacle rolls {graded(other)}. {verdict}."


def _why_no_move(name: str, round_: Round, climbed: bool, cp: int) -> str:
    if not climbed:
        return f"{name} cannot move after a failed roll, and keeps {cp} CP."
    if round_.max_steps == 0:
        return f"{name} chooses to stay put, and keeps {cp} CP."
    step_cp = round_.obstacle.pace(round_.combat).step_cp
    return f"A step costs {step_cp} CP and {round_.reserve} must stay in reserve, so {name} stays put with {cp} CP."
