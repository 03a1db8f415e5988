"""What an error looks like (RFC 9457)."""

from typing import get_args

from marshmallow import fields

from handhold.rules.climb.legal import Hindrance
from handhold.schemas.games.rolls import NeededRollSchema
from handhold.schemas.plumbing.base import Reply, sometimes
from handhold.schemas.plumbing.outputs import code, integer, part, several, string
from handhold.store.faults import Fault

CODES = (
    *("unreadable", "unauthorized", "forbidden", "not_found", "method_not_allowed", "too_large", "invalid"),
    *("bad_roll", "roll_needed", "bad_state", "height_needed", "too_much_work", "tactic_needed"),
    *("key_reused", "bad_export", "not_confirmed"),
    *("empty_sheet", "sheet_cut_off", "sheet_not_json", "xml_sheet"),
    *("unknown_sheet", "sheet_not_computed", "sheet_too_new", "bad_sheet"),
    *("stale_version", "external_id_taken", "id_taken", "last_gm_token", "nothing_to_undo", "not_latest"),
    *("stale_cursor", "nothing_suggested", "not_offered", "several_matches"),
    *get_args(Hindrance),
    *("rate_limited", "busy", "internal_error"),
    *Fault.__members__,
)


class ProblemSchema(Reply):
    status = integer("The HTTP status.")
    title = string("The name of that status.")
    detail = string("What went wrong and what to do, fit to show as it is. It may hold a name, so show it as text.")
    code = code(CODES, "Stable, for programs.")
    errors = fields.Dict(
        fields.String(), fields.List(fields.String()), metadata={"description": "Faults by field path, if any."}
    )
    request_id = string("Repeated in the server's log, and in the `X-Request-Id` header.")
    roll = sometimes(part(NeededRollSchema, "With `roll_needed`."))
    current_version = sometimes(integer("With `stale_version`: the version of the record or climb."))
    current_climber_version = sometimes(integer("With `stale_version`, when the guard was a climber's."))
    weight_lb = sometimes(integer("With `too_heavy`: what the climber weighs."))
    lift_lb = sometimes(integer("With `too_heavy`: what the haulers can lift."))
    existing_id = sometimes(string("With `external_id_taken`: the record that has it."))
    matching_ids = sometimes(several(string("An id."), "With `several_matches`: the characters of that name."))


class HealthSchema(Reply):
    status = string("`ok`.")
    version = string("Of Handhold.")
    database = string("`sqlite` or `postgresql`.")
