"""The fast-forwards that a caller is offered."""

from collections.abc import Iterator

from handhold import limits
from handhold.odds.outlook import PATIENT, PATIENT_ROUNDS
from handhold.play.caller import Caller
from handhold.play.choices.gurps_steps import going_together
from handhold.play.fast_forward import Until, playable
from handhold.play.order import Button
from handhold.play.prospects.queries import own_odds
from handhold.rules.climb.clock import Go, passed_over
from handhold.rules.climb.party import AnyClimb, AnyMember, System, is_cp
from handhold.text.choices import costs_a_go
from handhold.text.standings import name_of
from handhold.text.words import listed

_TITLES: dict[System, dict[Until, str]] = {
    "cp": {"round": "Play a round", "news": "Play until something happens", "end": "Play to the end"},
    "tgs": {"round": "Play a round of checks", "end": "Play to the end"},
}


def round_buttons(climb: AnyClimb, member: AnyMember | None, caller: Caller) -> Iterator[Button]:
    """For one climber, or with None for everyone whom the caller plays. None is for one who would get nowhere."""
    among = playable(climb, caller, [member] if member else climb.members)
    ready = [each for each in among if _gets_anywhere(climb, each)]
    if member and ready:
        yield _go_on(climb, member)
    if member:
        return
    if is_cp(climb) and len(together := going_together(climb)) > 1 and all(each in among for each in together):
        body = {"character_ids": [each.character_id for each in together], "until": "arrival"}
        title = f"{listed(map(name_of, together))} climb until one is {'down' if climb.obstacle.is_descent else 'up'}"
        yield Button(title, body | {"max_rounds": PATIENT_ROUNDS}, "together")
    for until, title in _TITLES[climb.system].items():
        # With one climber, the others would only repeat that climber's own choices.
        if len(ready) > 1 or (ready and until == "news"):
            whom = f", for {listed(map(name_of, ready))}" if len(ready) < len(among) else ""
            body = {"character_ids": [each.character_id for each in ready], "until": until}
            question = _question(climb, Go(ready, 1 if until == "round" else PATIENT_ROUNDS))
            yield Button(title + whom, body | {"max_rounds": PATIENT_ROUNDS}, until, question)


def _go_on(climb: AnyClimb, member: AnyMember) -> Button:
    """It plays this climber alone, by their present plan and for the rounds of their odds, so those are its odds."""
    odds, comrade = own_odds(climb, member, waits=True), climb.held_by(member.character_id)
    rounds = min(odds.horizon.rounds if odds else PATIENT_ROUNDS, limits.TURNS_AT_ONCE)
    body = {"character_ids": [member.character_id], "until": "end", "max_rounds": rounds, "keep_plans": True}
    title = "Go on to the end" if is_cp(climb) else "Try until it is settled"
    title += f", holding {name_of(comrade)}" if comrade else ""
    return Button(title, body, confirm=_question(climb, Go([member], rounds)), odds=odds)


def _gets_anywhere(climb: AnyClimb, member: AnyMember) -> bool:
    chances = (own_odds(climb, member, horizon, waits=True) for horizon in (None, PATIENT))
    return any(odds is None or not odds.is_hopeless for odds in chances)


def _question(climb: AnyClimb, go: Go) -> str | None:
    return costs_a_go(waiting) if (waiting := passed_over(climb, go)) else None
