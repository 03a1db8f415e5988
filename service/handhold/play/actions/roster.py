"""Leaving a climb, and coming on to one."""

from dataclasses import dataclass, replace

from handhold import limits
from handhold.odds.outlook import Outlook
from handhold.play.advice import advise
from handhold.play.copies import InPlace, recruit, stranger
from handhold.play.order import AnyOrder, Button, Context, Input, Narration, find_member
from handhold.play.prospects.queries import own_odds
from handhold.play.records import Archive, ClimbRecord
from handhold.rules.climb import legal, roster
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import AnyClimb, AnyMember, Climber, is_cp
from handhold.rules.climb.scene import AnyScene, trial
from handhold.rules.climb.wounds import is_down
from handhold.rules.refusals import NotNow
from handhold.text.standings import health_words, name_of


@dataclass(kw_only=True)
class Withdraw(AnyOrder):
    """Take a climber off the climb.

    Unless they are falling or holding someone. Like landings and releases, this works at every limit.
    """

    action, operation_id, closes = "withdrawals", "withdraw", True

    def hindrance(self, climb: AnyClimb) -> Hindrance | None:
        return legal.withdrawal_hindrance(climb, self.member(climb))

    def button(self, climb: AnyClimb) -> Button:
        return Button("Withdraw", confirm=f"Take {name_of(self.member(climb))} off the climb?")

    def play(self, scene: AnyScene, context: Context) -> Narration:
        roster.withdraw(scene, self.member(scene.climb))
        return Narration()


@dataclass(kw_only=True)
class Enter(AnyOrder):
    """Add a climber, or restart one.

    A newcomer is a character of the campaign, or a `climber` given in place. One who is fallen or withdrawn starts
    again with the copy, the time and the damage that they had, from nothing or from the ledge that they fell to.
    """

    action, operation_id, for_gm = "entries", "enter", True
    replans = True

    climber: InPlace[Climber] | None = None

    is_newcomer: bool = False  # in a choice, before the GM has said who

    @classmethod
    def general_candidates(cls, record: ClimbRecord) -> list["Enter"]:
        return [cls(is_newcomer=True)]

    def subject(self, climb: AnyClimb) -> AnyMember | None:
        if self.climber or self.is_newcomer:
            return None
        return find_member(climb, self.character_id, "character_id") if self.character_id else self.member(climb)

    def hindrance(self, climb: AnyClimb) -> Hindrance | None:
        if member := self.subject(climb):
            return None if member.status in ("fallen", "withdrawn") else "already_entered"
        return "limit_reached" if len(climb.members) >= limits.PARTY else None

    def refusal(self, why: Hindrance, climb: AnyClimb) -> NotNow:
        if why == "limit_reached":
            return NotNow(why, f"A climb holds at most {limits.PARTY} climbers.")
        return super().refusal(why, climb)

    def button(self, climb: AnyClimb) -> Button:
        member = self.subject(climb)
        if member is None:
            return Button("Add a climber", inputs={"character_id": Input("A saved character's name", required=True)})
        question = f"{name_of(member)} is down, with {health_words(member)}. Start them again all the same?"
        aside = health_words(member) if member.damage else ""
        if is_down(member):
            return Button("Start again", confirm=question, aside=aside)
        return Button("Start again", odds=once_started_again(climb, member), aside=aside)

    def play(self, scene: AnyScene, context: Context) -> Narration:
        member = self.subject(scene.climb) or self._newcomer(scene.climb, context.archive)
        roster.enter(scene, member)
        advise(scene, [member.character_id])
        return Narration()

    def _newcomer(self, climb: AnyClimb, archive: Archive) -> AnyMember:
        if self.climber:
            member = stranger(self.climber, climb.system, len(climb.members) + 1)
        else:
            member = recruit(archive.character(self.character_id or ""), climb.system, "character_id")
        # The character may have been renamed since the climb took its copy.
        if present := climb.find(member.character_id):
            raise NotNow("already_entered", f"That character is already in this climb, as {name_of(present)}.")
        return replace(member, defaults=climb.starting_plan, entered_by=self.actor)


def once_started_again(climb: AnyClimb, member: AnyMember) -> Outlook | None:
    """Their odds in GURPS."""
    roster.enter(scene := trial(climb), member)
    advise(scene, [member.character_id])
    return own_odds(scene.climb, member) if is_cp(scene.climb) else None
