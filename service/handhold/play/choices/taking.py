"""Finding the choice that a caller means by its id."""

from dataclasses import dataclass, field, replace
from functools import partial

from handhold.play.caller import Caller
from handhold.play.choices.offers import Offer, offers
from handhold.play.choices.suggestions import suggest
from handhold.play.documents import Document
from handhold.play.order import tag
from handhold.play.perform import stale
from handhold.play.records import ClimbRecord
from handhold.play.rolling import Rolling
from handhold.rules.climb.party import AnyMember
from handhold.rules.refusals import Absent, Forbidden, NotNow
from handhold.text.standings import name_of

NEXT = "next"


@dataclass(kw_only=True)
class Taking(Rolling):
    inputs: Document = field(default_factory=dict)
    version: int | None = None
    actor: str | None = None
    with_climb: bool = False
    unless_hidden: bool = False

    @property
    def is_by_hand(self) -> bool:
        return bool(self.dice) or not self.roll_missing


def offer_to_take(record: ClimbRecord, choice_id: str, taking: Taking, caller: Caller) -> Offer:
    if taking.unless_hidden and record.hidden:
        raise Absent("not_found", "This campaign has no climb with that id.")
    owner = _owner(record, choice_id)
    if owner is None or taking.version is None or taking.version > record.version:
        record.check_version(taking.version)
    elif owner.version > taking.version:
        raise stale(record, owner)
    find = partial(_find, record, caller)
    if choice_id == NEXT:
        suggested, why_none = suggest(record.climb, caller, lambda each: find(each) is not None)
        if suggested is None:
            raise NotNow("nothing_suggested", str(why_none))
        choice_id = suggested.step_id if taking.is_by_hand else suggested.id
    if offer := find(choice_id):
        return offer
    if theirs := _find(record, replace(caller, role="gm", character_ids=None), choice_id):
        whose = "the GM's" if theirs.for_gm or theirs.member is None else f"for {name_of(theirs.member)}'s player"
        raise Forbidden("forbidden", f"That choice is {whose} to take.")
    raise NotNow("not_offered", "That choice is not on offer now, so nothing was played. Look again.")


def _owner(record: ClimbRecord, choice_id: str) -> AnyMember | None:
    named = choice_id.split(".")[1:2]
    return next((each for each in record.climb.members if [tag(each.character_id)] == named), None)


def _find(record: ClimbRecord, caller: Caller, choice_id: str) -> Offer | None:
    among = offers(record, _owner(record, choice_id), caller, choice_id.partition(".")[0])
    return next((offer for offer in among if offer.id == choice_id), None)
