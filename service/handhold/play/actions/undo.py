"""Taking an action back."""

from dataclasses import dataclass
from itertools import chain

from handhold.play.order import AnyOrder, Button, Context, Narration, Undone
from handhold.play.records import ClimbRecord
from handhold.rules.climb.party import AnyClimb, AnyMember
from handhold.rules.climb.scene import AnyScene
from handhold.rules.climb.undo import restore_all
from handhold.rules.refusals import NotNow
from handhold.text.party import undo_lines


@dataclass(kw_only=True)
class Undo(AnyOrder):
    """Take back the latest action still standing, or all since a version.

    It restores all that the action changed, and can be repeated back to the start. The log keeps both.
    """

    action, operation_id, for_gm = "undo", "undo", True
    rewinds = True

    undoes: int | None = None
    back_to: int | None = None
    whole: bool = False

    @classmethod
    def candidates(cls, climb: AnyClimb, member: AnyMember) -> tuple[()]:
        return ()

    @classmethod
    def general_candidates(cls, record: ClimbRecord) -> list["Undo"]:
        return [cls(undoes=record.undoable)] if record.undoable else []

    def button(self, climb: AnyClimb) -> Button:
        return Button("Undo", {"undoes": self.undoes, "whole": True})

    def subject(self, climb: AnyClimb) -> AnyMember | None:
        names_nobody = self.character_id is None and self.expected_climber_version is None
        return None if names_nobody else self.member(climb)

    def play(self, scene: AnyScene, context: Context) -> Narration:
        record = context.record
        back_to = (record.undoable or 0) - 1 if self.back_to is None else self.back_to
        if record.undoable is None or record.undoable <= back_to:
            since = "" if self.back_to is None else f" after version {back_to}"
            raise NotNow("nothing_to_undo", f"No action in this climb{since} is left to take back.")
        if self.undoes not in (None, record.undoable):
            detail = f"The latest action still standing is {record.undoable}, not {self.undoes}."
            raise NotNow("not_latest", detail, current_version=record.version)

        undoable = context.archive.undoable_events(record)
        latest = next(undoable)
        is_whole = self.whole and self.back_to is None and latest.back_to is not None
        back_to = (latest.back_to or 0) if is_whole else back_to
        versions, befores, next_undoable = [], [], None
        for event in chain([latest], undoable):
            if event.version <= back_to:
                next_undoable = event.version
                break
            assert event.before is not None
            versions.append(event.version)
            befores.append(event.before)
        restore_all(scene, befores)
        told = latest.digest if is_whole else latest.result if len(versions) == 1 else None
        lines = undo_lines(told["summary"] if told else None, len(versions), record.climb, scene.climb)
        undone = Undone(versions[-1], latest.character_id if len(versions) == 1 else None, next_undoable)
        return Narration(tuple(lines), undone=undone)
