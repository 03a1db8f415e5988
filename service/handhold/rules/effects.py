"""What an action changed, one step at a time."""

from dataclasses import dataclass
from typing import Annotated, Literal

EffectCode = Literal[
    # A round
    "cp_gained",
    "cp_lost",
    "cp_lost_to_free_roll",
    "cp_inflicted",
    "pool_built",
    "pool_struck",
    "moved",
    # A catch
    "cp_spent_on_catch",
    "caught",
    # A party
    "falling",
    "landed",
    "freed",
    "released",
    "carried",
    "finished",
    "fallen",
    "fatigued",
    "rope_fixed",
    "withdrew",
    # A scene
    "planned",
    "advised",
    "unadvised",
    "line_fixed",
    "hauled",
    "hazard",
    "arrested",
    "luck_spent",
    "prepared",
    "overtaken",
    # The GM
    "entered",
    "adjusted",
    "restored",
    "removed",
]


@dataclass(frozen=True, slots=True)
class Effect:
    """The three numbers are changes. Over an action's effects they add up to the change in each climber's state."""

    code: Annotated[EffectCode, "What happened."]
    cp: Annotated[int, "The change in the climber's CP."] = 0
    obstacle_cp: Annotated[int, "The change in the obstacle's pool."] = 0
    progress_ft: Annotated[int, "The change in progress."] = 0
    character_id: Annotated[str | None, "Whom it happened to. Null in stateless replies."] = None
    comrade_id: Annotated[str | None, "The other party to a catch, hold or release."] = None
