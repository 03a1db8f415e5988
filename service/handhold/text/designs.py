"""Fair climbs in a GM's words: what was changed, and who will need the rope or a haul."""

from collections.abc import Iterator, Sequence

from handhold.odds.cp.designs import Design, Designs, Style
from handhold.odds.cp.route import Route
from handhold.odds.outlook import FAIR_CHANCE, Outlook
from handhold.rules.climb.party import CpClimb
from handhold.rules.cp.hauling import lift_lb
from handhold.rules.cp.round import Round
from handhold.text.odds import assumptions, cp_percent, in_time, percent
from handhold.text.party_odds import outlook_line, party_names
from handhold.text.standings import weather
from handhold.text.words import count, duration, listed

_ORDINALS = ("first", "second", "third")


def designs_summary(party: Sequence[Round], designs: Designs, chance: float, style: Style) -> str:
    lead, shown = party_names(party)[designs.lead], designs.designs
    these = "This design aims" if len(shown) == 1 else f"These {len(shown)} designs aim"
    lines = [f"{these} for {lead} to {_aim(designs, chance)}."]
    if not designs.met:
        lines = [f"{_nearest(party, designs, chance)} {_why_not(party, designs, chance)}"]
    for ordinal, design in zip(_ORDINALS, shown, strict=False):
        subject, odds = "It" if len(shown) == 1 else f"The {ordinal}", design.results[designs.lead]
        lines.append(f"{subject} {_changes(party[0], design)}. {_feel(party[designs.lead], design)}")
        lines.append(" ".join([outlook_line(lead, odds), _exposure(lead, odds), *_followers(party, designs, design)]))
    if designs.met and style == "book" and shown[0].results[designs.lead].exposed_rounds < 1:
        lines.append(f"{lead} will hardly ever hang on the face. For a climb with more to decide, ask for a tense one.")
    return "\n".join([*lines, *assumptions(party, party_names(party))])


def applied_summary(
    climb: CpClimb, party: Sequence[Round], designs: Designs, chance: float, odds: Outlook, is_start: bool
) -> str:
    """`odds` are the lead's in the climb as it stands. In mid-climb, the adjustment tells what was changed."""
    [design], lead = designs.designs, party_names(party)[designs.lead]
    lines = [f"{outlook_line(lead, odds)} {_exposure(lead, odds)}"]
    if not designs.met:
        lines.append(_nearest(party, designs, chance) + is_start * f" {_why_not(party, designs, chance)}")
    if is_start:
        lines.append(f"The design {_changes(party[0], design)}. {_feel(party[designs.lead], design)}")
    if rain := weather(climb):
        lines.append(f"The design leaves the conditions as they are ({rain}).")
    lines.append(" ".join(_followers(party, designs, design, climb.defaults.has_rope)))
    return "\n".join(filter(None, lines))


def _aim(designs: Designs, chance: float) -> str:
    return f"finish {in_time(designs.designs[0].results[designs.lead])} {percent(chance)} of the time"


def _nearest(party: Sequence[Round], designs: Designs, chance: float) -> str:
    return f"No design has {party_names(party)[designs.lead]} {_aim(designs, chance)}, so this is the nearest."


def _exposure(lead: str, odds: Outlook) -> str:
    return f"On average, {odds.exposed_rounds:.1f} rounds end with {lead} hanging on the face."


def _why_not(party: Sequence[Round], designs: Designs, chance: float) -> str:
    design = designs.designs[0]
    if _route(party[designs.lead], design).steps == 1 and not party[designs.lead].state.progress_ft:
        return "The climb is a single step even at scale 1, and a design needs two. Make it taller."
    if design.results[designs.lead].finished > chance:
        return "Ask for a higher chance or fewer rounds, or pick a harder surface."
    return "Ask for a lower chance or more rounds, or pick an easier surface or a better climber."


def _changes(old: Round, design: Design) -> str:
    new, changes = design.obstacle, []
    if new.scale != (old.obstacle.scale or 1):
        changes.append(f"sets the scale to {new.scale}")
    if easier := new.extra_modifier - old.obstacle.extra_modifier:
        changes.append(f"makes the surface {abs(easier)} {'easier' if easier > 0 else 'harder'}")
    plays = "bank its points" if design.tactic == "bank" else "inflict its points at once"
    return listed([*changes, f"has the obstacle {plays}"])


def _feel(round_: Round, design: Design) -> str:
    route = _route(round_, design)
    steps = count(route.steps, "step")
    if not design.obstacle.sections and route.steps > 1:
        steps += f" of up to {route.pace.step_ft:,} ft"
    return f"That makes {steps}{'' if route.is_uneven else f', at {duration(route.pace.seconds)} a round'}."


def _followers(party: Sequence[Round], designs: Designs, design: Design, has_rope: bool = True) -> Iterator[str]:
    names, to_haul, down = party_names(party), [], design.obstacle.is_descent
    for index, (name, outlook, rope) in enumerate(zip(names, design.results, design.rope_chances, strict=True)):
        chance = cp_percent(outlook.finished)
        if index == designs.lead:
            continue
        if outlook.finished >= FAIR_CHANCE:
            yield f"{name} can {'get down' if down else 'follow'} unaided ({chance})."
        elif rope is not None and rope >= FAIR_CHANCE:
            yield f"{name} will need a haul or a rope ({cp_percent(rope)} on it, {chance} without)."
        else:
            to_haul.append(index)
    if to_haul:
        yield f"{listed(names[index] for index in to_haul)} {'must be lowered' if down else 'will need a haul'}."
        yield from _too_heavy(party, to_haul, down)
    if not has_rope and (to_haul or any(design.rope_chances)):
        yield "The party has no rope to let down."


def _too_heavy(party: Sequence[Round], to_haul: list[int], down: bool) -> Iterator[str]:
    """The hands at the top grow as comrades are hauled up, lightest first, and dwindle as they are lowered."""
    above = {*range(len(party))} - (set() if down else {*to_haul})
    for index in sorted(to_haul, key=lambda index: party[index].climber.weight_lb, reverse=down):
        weight_lb, lift = party[index].climber.weight_lb, sum(lift_lb(party[each].climber) for each in above - {index})
        if weight_lb > lift:
            yield (
                f"But {party_names(party)[index]} weighs {weight_lb:,} lb, and those above can lift only "
                f"{int(lift):,} lb."
            )
        else:
            above ^= {index}


def _route(round_: Round, design: Design) -> Route:
    return Route(Round(round_.climber, design.obstacle, round_.state, round_.combat))
