"""A party to play with directly, with no HTTP and no database."""

from dataclasses import replace

import msgspec

from handhold.play.advice import advise
from handhold.play.caller import Caller
from handhold.play.choices.listing import show_choices
from handhold.play.choices.taking import Taking, offer_to_take
from handhold.play.fairness import made_fair
from handhold.play.fast_forward import FastForward, fast_forward
from handhold.play.perform import perform
from handhold.play.records import ClimbRecord
from handhold.play.start import start
from handhold.rules.climb.party import Climb, Defaults, Member, OwnDefaults
from handhold.rules.climb.scene import trial
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.state import State
from handhold.schemas.climbs.actions import ORDER_SCHEMAS, RoundsOrderSchema
from handhold.schemas.climbs.choices import form_of, order_of
from handhold.schemas.climbs.starts import NewClimbSchema
from handhold.schemas.plumbing.base import load
from tests.support.table import DOUG, WALL

SCHEMAS, ROUNDS = {schema.model.action: schema for schema in ORDER_SCHEMAS}, RoundsOrderSchema()
GM, PLAYER = Caller(role="gm"), Caller(role="player")
# The rolls that the tests share suppose the articles' own terms.
AS_WRITTEN = {"tactic": "inflict", "has_rope": False, "uses_luck": False, "rope_holds": False}
_NEW_CLIMB = NewClimbSchema()


def doug(name, progress_ft=0, cp=0, **figures):
    """Their name is also their id."""
    climber = CpClimber(**{**DOUG, "name": name, **figures})
    return Member(name, climber, state=State(cp, 0, progress_ft), defaults=OwnDefaults(advised=False))


def started(**request):
    """As the route would start it, but with each climber's name for their id."""
    begun, party = start(load(_NEW_CLIMB, request), None), Party()
    members = tuple(replace(each, character_id=each.climber.name) for each in begun.record.climb.members)
    scene = trial(replace(begun.record.climb, members=members))
    if begun.fair:
        scene.climb, _ = made_fair(scene.climb, begun.fair, "deadline" in request)
    advise(scene)
    party.record = replace(begun.record, climb=scene.climb)
    return party


class Party:
    def __init__(self, *members, obstacle=None, **defaults):
        climb = Climb(obstacle or CpObstacle(**WALL, scale=1), Defaults(**AS_WRITTEN | defaults), members)
        self.record, self.log = ClimbRecord(name="The wall", obstacle_id="wall", climb=climb), []

    def __getitem__(self, name):
        return self.climb.member(name)

    @property
    def climb(self):
        return self.record.climb

    def do(self, order, caller=GM):
        if isinstance(order, FastForward):
            self.record, events = fast_forward(order, self.record, caller, self)
            self.log += events
            return events[-1].digest
        self.record, event = perform(order, self.record, caller, self)
        if event.undoes:
            self.log = [each if each.version < event.undoes else replace(each, before=None) for each in self.log]
        self.log.append(event)
        return event.result

    def choices(self, caller=GM):
        return msgspec.to_builtins(show_choices(self.record, caller, form_of))

    def post(self, action, body, caller=GM):
        """Through the action's own schema. It gives the result's summary."""
        return self.do(load(ROUNDS if action == "rounds" else SCHEMAS[action], body), caller)["summary"]

    def take(self, choice_id="next", caller=GM, **inputs):
        taking = Taking(inputs=inputs)
        offer = offer_to_take(self.record, choice_id, taking, caller)
        return self.do(order_of(offer, taking, self.record.version), caller)

    def offers(self, name, caller=GM):
        return [each for each in self.choices(caller)["choices"] if each["character_id"] == name]

    def standing(self, name):
        return next(each for each in self.choices()["climbers"] if each["name"] == name)

    def undoable_events(self, _record):
        return (event for event in reversed(self.log) if event.before)
