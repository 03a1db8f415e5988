"""A party to play with directly, with no HTTP and no database."""

from dataclasses import replace

import msgspec

from handhold.play.caller import Caller
from handhold.play.choices.listing import show_choices
from handhold.play.choices.offers import offers
from handhold.play.fast_forward import fast_forward
from handhold.play.perform import perform
from handhold.play.records import ClimbRecord
from handhold.rules.climb.party import Climb, Defaults, Member
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.state import State
from handhold.schemas.climbs.actions import ORDER_SCHEMAS
from handhold.schemas.climbs.choices import form_of
from handhold.schemas.climbs.fast_forward import RoundsOrderSchema
from handhold.schemas.plumbing.base import load
from tests.support.table import DOUG, WALL

SCHEMAS, ROUNDS = {schema.model.action: schema for schema in ORDER_SCHEMAS}, RoundsOrderSchema()
GM, PLAYER = Caller(role="gm"), Caller(role="player")


def doug(name, progress_ft=0, cp=0, **figures):
    """Their name is also their id."""
    return Member(name, CpClimber(**{**DOUG, "name": name, **figures}), state=State(cp, 0, progress_ft))


class Party:
    def __init__(self, *members, obstacle=None, **defaults):
        climb = Climb(obstacle or CpObstacle(**WALL), Defaults(**defaults), members)
        self.record, self.log = ClimbRecord(name="The wall", obstacle_id="wall", climb=climb), []

    def __getitem__(self, name):
        return self.record.climb.member(name)

    def do(self, order, caller=GM):
        self.record, event = perform(order, self.record, caller, self)
        if event.undoes:
            self.log = [each if each.version < event.undoes else replace(each, before=None) for each in self.log]
        self.log.append(event)
        return event.result

    def choices(self, caller=GM):
        return msgspec.to_builtins(show_choices(self.record, caller, form_of))

    def take(self, choice, caller=GM, **added):
        """As a client would, through the action's own schema. It gives the result's summary."""
        if choice["action"] != "rounds":
            return self.do(load(SCHEMAS[choice["action"]], choice["body"] | added), caller)["summary"]
        played = fast_forward(load(ROUNDS, choice["body"] | added), self.record, caller, self)
        self.record, self.log = played.record, self.log + played.events
        return played.summary

    def offers(self, name, caller=GM):
        return list(offers(self.record, self[name], caller))

    def undoable_events(self, _record):
        return (event for event in reversed(self.log) if event.before)
