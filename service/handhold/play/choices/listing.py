"""A climb's menu: where everyone stands, what a caller may do, and what to do next."""

from collections.abc import Callable, Mapping

from handhold.odds.cp.route import TACTICS
from handhold.odds.dice import CatchChances
from handhold.odds.outlook import Outlook
from handhold.play.caller import Caller
from handhold.play.choices.offers import Offer, offers
from handhold.play.choices.suggestions import suggest
from handhold.play.documents import Document, as_fields, show
from handhold.play.order import Input, choice_id
from handhold.play.prospects.cairn import cairn
from handhold.play.prospects.gurps import gurps
from handhold.play.prospects.queries import own_odds
from handhold.play.records import ClimbRecord
from handhold.play.warnings import cairn_way_up, hints
from handhold.rules.climb.checks import is_impossible
from handhold.rules.climb.legal import own_rolls
from handhold.rules.climb.party import AnyClimb, AnyMember, is_cp, is_tgs
from handhold.rules.climb.wounds import is_down
from handhold.text.choices import label
from handhold.text.clock import countdown, need_line
from handhold.text.standings import conditions, name_of, standing, standings

# Gives the JSON Schema of some of an action's fields.
FormOf = Callable[[str, Mapping[str, Input]], Document]

# The actions that may be shown at first sight, the most pressing first; and how many are, for a climber and for all.
_PRIMARY = "rerolls catches landings lines hauls turns checks preparations moves plans rounds entries undo"
_RANKS = {action: place for place, action in enumerate(_PRIMARY.split())}
_MOST_PRIMARY, _MOST_GENERAL = 4, 2


def show_choices(record: ClimbRecord, caller: Caller, form_of: FormOf) -> Document:
    climb = record.climb
    groups = [list(offers(record, member, caller)) for member in (*climb.members, None)]
    suggested, why_none = suggest(climb, caller, {offer.id for group in groups for offer in group}.__contains__)
    choices = []
    for group in groups:
        # A GM whose party is stuck is shown the choice that would mend that.
        primary = _primary(group, suggested.id if suggested else choice_id("adjustments", None, "fair"))
        # Those that open a form come last.
        for offer in sorted(group, key=lambda each: bool(each.button.inputs)):
            choices.append(_show_choice(offer, record, caller, form_of) | {"primary": offer.id in primary})
    return {
        "name": record.name,
        "version": record.version,
        "status": climb.status,
        "summary": standings(record.name, climb),
        "countdown": countdown(climb),
        "conditions": conditions(climb),
        "climbers": [_show_standing(climb, member, caller) for member in climb.members],
        "choices": choices,
        "suggested": suggested,
        "why_none": why_none,
        "hints": hints(climb) if caller.is_gm else [],
    }


def _primary(group: list[Offer], suggested_id: str) -> set[str]:
    def rank(offer: Offer) -> tuple[bool, int]:
        # A pace that they are keeping already is there to be compared with, and so comes after going on at it.
        place = len(_RANKS) if offer.button.details.get("current") else _RANKS.get(offer.action, 0)
        return offer.id != suggested_id, place

    plain = [each for each in group if (each.action in _RANKS or each.id == suggested_id) and not each.button.inputs]
    if group and group[0].member is None:
        # One way to play on is enough, beside Undo.
        playing = sorted((each for each in plain if each.action != "undo"), key=rank)
        return {each.id for each in playing[: _MOST_GENERAL - 1] + [each for each in plain if each.action == "undo"]}
    plain = [each for each in plain if each.id == suggested_id or _is_of_use(each)]
    return {each.id for each in sorted(plain, key=rank)[:_MOST_PRIMARY]}


def _is_of_use(offer: Offer) -> bool:
    odds = offer.button.odds
    is_futile = offer.action in ("plans", "checks") and isinstance(odds, Outlook) and odds.is_hopeless
    return not is_futile and (offer.action == "hauls" or not (offer.member and is_down(offer.member)))


def _show_choice(offer: Offer, record: ClimbRecord, caller: Caller, form_of: FormOf) -> Document:
    climb, member, button = record.climb, offer.member, offer.button
    odds = button.odds if _has_odds(climb) or isinstance(button.odds, CatchChances) else None
    is_named = member is None or button.names_climber or len(climb.members) == 1
    choice = {
        "id": offer.id,
        "title": button.title,
        "label": label(climb, button.title, odds, button.aside),
        "prefix": f"{name_of(member)}: " if member and not is_named else "",
        "character_id": member.character_id if member else None,
        "action": offer.action,
        "body": offer.body(record.version),
        "inputs": form_of(offer.action, button.inputs) if button.inputs else None,
        "role": "gm" if offer.for_gm else "player",
        "confirm": button.confirm,
        "odds": _show_odds(odds, caller),
        "pace": None,
        **button.details,
    }
    if member and caller.may_roll and (rolls := own_rolls(member, offer.action)):
        choice["rolls"] = [{"name": name, "dice": str(dice)} for name, dice in rolls.items()]
    if member and offer.order and caller.is_gm and len(agents := offer.order.agents(climb)) > 1:
        choice["agent_ids"] = [each.character_id for each in agents]
    return choice


def _show_standing(climb: AnyClimb, member: AnyMember, caller: Caller) -> Document:
    odds, remarks = own_odds(climb, member), []
    if is_tgs(climb):
        own = climb.member(member.character_id)
        carries_rope = own.climber.carries_rope and own.status != "finished"
        if own in cairn(climb).fit and is_impossible(climb, own):
            remarks.append(cairn_way_up(climb, own))
    else:
        carries_rope = is_cp(climb) and gurps(climb).rope_carrier == member
    if odds and odds.horizon.need:
        remarks.append(need_line(member, odds.horizon))
    return {
        "character_id": member.character_id,
        "name": name_of(member),
        "status": member.status,
        "carries_rope": carries_rope,
        "standing": " ".join([standing(climb, member), *filter(None, remarks)]),
        "odds": _show_odds(odds if _has_odds(climb) and not is_down(member) else None, caller),
    }


def _has_odds(climb: AnyClimb) -> bool:
    """There are none while the GM calls each `build` and `strike`."""
    return not is_cp(climb) or climb.defaults.tactic in TACTICS


def _show_odds(odds: Outlook | CatchChances | None, caller: Caller) -> Document | None:
    if odds is None:
        return None
    if isinstance(odds, CatchChances):
        return as_fields(odds)
    shown = show(odds)
    if caller.character_ids is not None:
        # A phone asks after every turn, and the digits that nobody reads are a tenth of its reply.
        shown = {name: value and float(f"{value:.6g}") for name, value in shown.items()}
    return shown | {"rounds": odds.horizon.rounds}
