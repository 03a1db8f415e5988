"""One action in the making: the climb so far, and a record of what has happened to it."""

from dataclasses import replace
from typing import Any, Generic

from handhold.rules.climb.party import Climb, ClimberT, Member, ObstacleT
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.falling import Fall
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.effects import Effect, EffectCode
from handhold.rules.rolls import Roller


class Scene(Generic[ClimberT, ObstacleT]):
    def __init__(self, climb: Climb[ClimberT, ObstacleT], roller: Roller) -> None:
        self.climb = climb
        self.roller = roller
        self.effects: list[Effect] = []
        self.falls: list[Fall] = []

    def member(self, character_id: str) -> Member[ClimberT]:
        return self.climb.members[self.climb.place(character_id)]

    def adopt(self, character_id: str, effects: tuple[Effect, ...] = (), **changes: Any) -> None:
        """Change a member, where `effects` already account for any change of state."""
        self.climb = self.climb.with_member(replace(self.member(character_id), **changes))
        self.effects += [replace(effect, character_id=character_id) for effect in effects]

    def change(self, code: EffectCode, character_id: str, comrade_id: str | None = None, **changes: Any) -> None:
        """Change a member, and record it as one effect."""
        old = self.member(character_id).state
        new = changes.get("state", old)
        moved_ft = new.progress_ft - old.progress_ft
        effect = Effect(code, new.cp - old.cp, new.obstacle_cp - old.obstacle_cp, moved_ft, comrade_id=comrade_id)
        self.adopt(character_id, (effect,), **changes)

    def fall_of(self, character_id: str) -> Fall | None:
        return next((fall for fall in self.falls if fall.character_id == character_id), None)


CpScene = Scene[CpClimber, CpObstacle]
AnyScene = Scene[Any, Any]
