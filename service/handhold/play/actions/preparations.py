"""Spending a go to make the climb easier."""

from dataclasses import dataclass, replace
from typing import Self, get_args

from handhold.odds.outlook import WORTHWHILE, Outlook
from handhold.play.advice import advise
from handhold.play.order import AnyOrder, Button, Context, Narration
from handhold.play.prospects.cairn import Approach, cairn
from handhold.play.prospects.gurps import gurps
from handhold.rules.climb.clock import Go
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import AnyClimb, AnyMember, CpClimb, CpMember, is_cp, is_tgs
from handhold.rules.climb.preparations import Preparation, preparation_hindrance, prepare, unencumbered
from handhold.rules.climb.scene import AnyScene
from handhold.text.preparations import further_preparations, preparation_line, preparation_title


@dataclass(kw_only=True)
class Prepare(AnyOrder):
    """Spend a go on a preparation.

    On firm footing. `drop_pack` works in both games, and the others in Cairn. A dropped pack and shed armour stay
    behind in later climbs too.
    """

    action, operation_id = "preparations", "prepare"
    players_choose = ("what",)
    exerts = replans = True

    what: Preparation = "drop_pack"

    @classmethod
    def candidates(cls, climb: AnyClimb, member: AnyMember) -> list[Self]:
        kinds = get_args(Preparation) if is_tgs(climb) else ("drop_pack",)
        return [cls(character_id=member.character_id, what=what) for what in kinds]

    def hindrance(self, climb: AnyClimb) -> Hindrance | None:
        return preparation_hindrance(climb, self.member(climb), self.what)

    def go(self, climb: AnyClimb) -> Go:
        return Go([self.member(climb)])

    def is_worth_listing(self, climb: AnyClimb) -> bool:
        helps_the_lead = is_tgs(climb) and cairn(climb).lights_the_way(climb.member(self.member(climb).character_id))
        return self._approach(climb) is not None or (self.what == "light_lantern" and helps_the_lead)

    def button(self, climb: AnyClimb) -> Button:
        """Its odds count the other preparations that should follow it."""
        approach, body = self._approach(climb), {"what": self.what}
        odds, aside = (approach.whole, further_preparations(self.what, approach.steps)) if approach else (None, "")
        return Button(preparation_title(self.what), body, self.what, odds=odds, aside=aside)

    def play(self, scene: AnyScene, context: Context) -> Narration:
        character_id = self.member(scene.climb).character_id
        prepare(scene, character_id, self.what)
        line = preparation_line(self.what, scene.member(character_id), scene.climb.find(scene.effects[-1].comrade_id))
        advise(scene, [character_id])
        return Narration((line,))

    def _approach(self, climb: AnyClimb) -> Approach | None:
        character_id = self.member(climb).character_id
        if is_cp(climb):
            outlook = without_the_pack(climb, climb.member(character_id))
            return Approach(("drop_pack",), outlook) if outlook else None
        assert is_tgs(climb)
        return cairn(climb).preparations(climb.member(character_id)).get(self.what)


def without_the_pack(climb: CpClimb, member: CpMember) -> Outlook | None:
    """Their best odds, if dropping it pays for its round."""
    if preparation_hindrance(climb, member, "drop_pack"):
        return None
    ahead, lighter = gurps(climb), replace(member, climber=unencumbered(member.climber))
    horizon = ahead.horizon(member)
    sooner, now = replace(horizon, rounds=horizon.rounds - horizon.is_timed), ahead.best(member, horizon)
    if not sooner.rounds or now is None or now.finished > 1 - WORTHWHILE:
        return None
    then = ahead.best(lighter, sooner)
    return then if then and then.finished - now.finished >= WORTHWHILE else None
