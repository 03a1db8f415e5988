"""One action in the making: the climb so far, and a record of what has happened to it."""

from dataclasses import replace
from typing import Any, Generic, TypeGuard

from handhold.rules.climb.party import Climb, Climber, ClimberT, Member, Obstacle, ObstacleT, OwnDefaults
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.falling import Fall
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.effects import Effect, EffectCode
from handhold.rules.rolls import Roller
from handhold.rules.tgs.values import TgsClimber, TgsObstacle


class Scene(Generic[ClimberT, ObstacleT]):
    def __init__(self, climb: Climb[ClimberT, ObstacleT], roller: Roller) -> None:
        self.climb = climb
        self.roller = roller
        self.effects: list[Effect] = []
        self.falls: list[Fall] = []
        self.touched: set[str] = set()  # the members who took part, even if they were left as they were

    def member(self, character_id: str) -> Member[ClimberT]:
        return self.climb.member(character_id)

    def adopt(self, character_id: str, effects: tuple[Effect, ...] = (), **changes: Any) -> None:
        """Change a member, where `effects` already account for any change of state."""
        self.climb = self.climb.with_member(replace(self.member(character_id), **changes))
        self.effects += [replace(effect, character_id=character_id) for effect in effects]
        self.touched.add(character_id)

    def change(self, code: EffectCode, character_id: str, comrade_id: str | None = None, **changes: Any) -> None:
        """Change a member, and record it as one effect."""
        old = self.member(character_id).state
        new = changes.get("state", old)
        moved_ft = new.progress_ft - old.progress_ft
        effect = Effect(code, new.cp - old.cp, new.obstacle_cp - old.obstacle_cp, moved_ft, comrade_id=comrade_id)
        self.adopt(character_id, (effect,), **changes)

    def plan(self, code: EffectCode, character_id: str, defaults: OwnDefaults) -> None:
        """A change of plan is not something that happens to a climber, so it leaves them out of `touched`."""
        self.climb = self.climb.with_member(replace(self.member(character_id), defaults=defaults))
        self.effects.append(Effect(code, character_id=character_id))

    def fall_of(self, character_id: str) -> Fall | None:
        return next((fall for fall in self.falls if fall.character_id == character_id), None)


CpScene = Scene[CpClimber, CpObstacle]
TgsScene = Scene[TgsClimber, TgsObstacle]
AnyScene = Scene[Climber, Obstacle]


def is_cp_scene(scene: AnyScene) -> TypeGuard[CpScene]:
    return scene.climb.system == "cp"


def is_tgs_scene(scene: AnyScene) -> TypeGuard[TgsScene]:
    return scene.climb.system == "tgs"


def trial(climb: Climb[ClimberT, ObstacleT]) -> Scene[ClimberT, ObstacleT]:
    """For a change that takes no dice."""
    return Scene(climb, Roller({}, None))
