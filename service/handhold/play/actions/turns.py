"""Climbing under CP: a round, and spending more of what it gained."""

from dataclasses import dataclass

from handhold.odds.cp.plans import own_outlook
from handhold.odds.cp.route import coming
from handhold.odds.outlook import WORTHWHILE, Outlook
from handhold.play.documents import as_fields
from handhold.play.order import Button, Context, CpOrder, Input, Narration
from handhold.play.prospects.gurps import gurps
from handhold.rules.climb import legal
from handhold.rules.climb.clock import Go
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.lines import on_rope_hindrance
from handhold.rules.climb.party import CpClimb
from handhold.rules.climb.places import coming_pitch, present_pitch
from handhold.rules.climb.scene import CpScene, trial
from handhold.rules.climb.turns import move, round_for, take_turn
from handhold.rules.cp.round import Grip
from handhold.rules.cp.tactics import Tactic
from handhold.text.cp import progress_line, round_lines, spending_line
from handhold.text.standings import name_of


@dataclass(kw_only=True)
class TakeTurn(CpOrder):
    """Play a CP round.

    Options last for this round only. A climber who loses hold is `falling` while a comrade could still catch them, and
    until that is settled, turns and moves are 409.
    """

    action, operation_id, system = "turns", "take_turn", "cp"
    players_choose = ("reserve", "max_steps", "on_rope")
    takes_luck = exerts = True

    combat: bool | None = None
    tactic: Tactic | None = None
    reserve: int | None = None
    max_steps: int | None = None
    grip: Grip | None = None
    skill_modifier: int | None = None
    safety_line: bool | None = None
    on_rope: bool | None = None

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        member = self.member(climb)
        return legal.turn_hindrance(climb, member) or (on_rope_hindrance(climb, member) if self.on_rope else None)

    def go(self, climb: CpClimb) -> Go:
        return Go([self.member(climb)])

    def gm_inputs(self, climb: CpClimb) -> dict[str, Input]:
        own = self.member(climb).defaults
        return {
            "skill_modifier": Input("Modifier to skill", own.skill_modifier),
            "tactic": Input("The obstacle's tactic", climb.defaults.tactic),
            "grip": Input("Grip", own.grip),
            "reserve": Input("CP to keep in reserve", own.reserve),
            "max_steps": Input("Most steps to take"),
        }

    def button(self, climb: CpClimb) -> Button:
        on_rope = coming_pitch(climb, self.member(climb)).on_rope
        return Button(f"Climb {'down ' * climb.obstacle.is_descent}the rope" if on_rope else "Climb a round")

    def play(self, scene: CpScene, context: Context) -> Narration:
        member = self.member(scene.climb)
        round_ = round_for(scene.climb, member, **self.options)
        result = take_turn(scene, member, round_)
        return Narration(tuple(round_lines(round_, result, scene.roller.rolls)), as_fields(result), tells_position=True)


@dataclass(kw_only=True)
class Move(CpOrder):
    """Spend more CP, after seeing the dice.

    While their latest action was a successful round or a move, and keeping 1 CP. It costs what that round did, unless
    the GM has since begun or ended combat time.
    """

    action, operation_id, system = "moves", "move", "cp"
    players_choose = ("steps",)
    exerts = True

    steps: int = 1

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        member = self.member(climb)
        why = legal.move_hindrance(climb, member)
        if why is None and self._steps(climb) > legal.most_steps(climb, member):
            why = "not_enough_cp"
        return why

    def is_worth_listing(self, climb: CpClimb) -> bool:
        """With time to spare, one who follows advice has no reason to spend below their reserve."""
        member = self.member(climb)
        if (now := gurps(climb).own(member)) is None:
            return True
        is_pressed = now.horizon.is_timed and now.unfinished >= WORTHWHILE
        if now.finished > 1 - WORTHWHILE or (member.defaults.advised and not is_pressed):
            return False
        return (then := self._odds(climb)) is None or then.finished - now.finished >= WORTHWHILE

    def button(self, climb: CpClimb) -> Button:
        member = self.member(climb)
        pace, end_ft = legal.spending_pace(climb, member), present_pitch(climb, member).end_ft
        step_ft = pace.step_ft if end_ft is None else min(pace.step_ft, end_ft - member.state.progress_ft)
        title, most = f"Move {step_ft:,} ft more ({pace.step_cp} CP)", {"most_steps": legal.most_steps(climb, member)}
        return Button(title, {"steps": self.steps}, odds=self._odds(climb), details=most)

    def play(self, scene: CpScene, context: Context) -> Narration:
        climb, member = scene.climb, self.member(scene.climb)
        move(scene, member, self._steps(climb))
        name, before, after = name_of(member), member.state, self.member(scene.climb).state
        went = progress_line(name, climb.obstacle, after.progress_ft - before.progress_ft, after.progress_ft)
        paid = spending_line(name, before.cp - after.cp, after.cp, legal.spending_pace(climb, member))
        return Narration((went, paid), tells_position=True)

    def _odds(self, climb: CpClimb) -> Outlook | None:
        now = gurps(climb).own(self.member(climb))
        move(scene := trial(climb), self.member(climb), self._steps(climb))
        moved = self.member(scene.climb)
        if moved.status == "finished":
            return Outlook(gurps(climb).horizon(self.member(climb)), 1.0, 0.0, 0.0, 0.0, None, 0.0)
        return now and own_outlook(coming(scene.climb, moved), now.horizon)

    def _steps(self, climb: CpClimb) -> int:
        """A move stops at the end of the section, however many steps were asked for."""
        return min(self.steps, legal.steps_to_go(climb, self.member(climb)) or self.steps)
