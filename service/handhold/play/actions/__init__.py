"""Every action on a stored climb. A climber's choices are listed in this order."""

from handhold.play.actions.adjustments import Adjust
from handhold.play.actions.catches import CatchComrade, Land, Release
from handhold.play.actions.checks import MakeCheck
from handhold.play.actions.hauls import Haul
from handhold.play.actions.hazards import ThrowHazard
from handhold.play.actions.lines import FixLine
from handhold.play.actions.luck import Reroll
from handhold.play.actions.plans import SetPlan
from handhold.play.actions.preparations import Prepare
from handhold.play.actions.roster import Enter, Withdraw
from handhold.play.actions.turns import Move, TakeTurn
from handhold.play.actions.undo import Undo
from handhold.play.order import AnyOrder

ACTIONS: tuple[type[AnyOrder], ...] = (
    Reroll,
    CatchComrade,
    TakeTurn,
    MakeCheck,
    Move,
    SetPlan,
    Prepare,
    FixLine,
    Haul,
    Land,
    Release,
    Withdraw,
    Enter,
    ThrowHazard,
    Adjust,
    Undo,
)
ACTION_NAMES = tuple(each.action for each in ACTIONS)
