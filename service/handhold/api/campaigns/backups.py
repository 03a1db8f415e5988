"""Moving a campaign between services, as one file."""

import codecs
import io
import json
import re
import shutil
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from typing import IO

from flask import Response, send_file

from handhold import limits
from handhold.api.campaigns.campaigns import with_first_tokens
from handhold.api.plumbing.access import host_only, token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.context import heavy_work, service
from handhold.api.plumbing.replies import secret_reply
from handhold.api.plumbing.uploads import FILE_BODY, uploaded
from handhold.play.caller import Caller
from handhold.play.documents import Document
from handhold.play.records import now
from handhold.rules.refusals import Unreadable
from handhold.schemas.campaigns.campaigns import ExportSchema, ImportAsQuery, OpenedCampaignSchema
from handhold.schemas.campaigns.import_file import read_export
from handhold.store import exports, imports

blp = Blueprint("backups", __name__, url_prefix="/v1/campaigns")

# Generated clients group their functions by tag, and these two belong with the campaigns.
_TAGS = ["campaigns"]
_COPY_MARK = re.compile(r" \(copy, [-0-9]+ [:0-9]+ UTC\)$")


@blp.get("/current/export", tags=_TAGS)
@token_required("gm")
@blp.response(200, ExportSchema)
@blp.alt_response(429, "Problem429")
def export_campaign(caller: Caller) -> Response:
    """Export this campaign.

    One consistent file with its records, climbs and logs, and no tokens.
    """
    with heavy_work(), ExitStack() as on_failure:
        file = on_failure.enter_context(tempfile.TemporaryFile())
        exports.export(service().database, caller, file)
        size = file.tell()
        file.seek(0)
        # From here on the reply owns the file, and closes it once it is sent.
        on_failure.pop_all()
    name = f"handhold-{caller.campaign_id}.json"
    response = send_file(file, "application/json", as_attachment=True, download_name=name)
    response.content_length = size
    response.headers["Cache-Control"] = "private, no-store"
    return response


@blp.post("/imports", tags=_TAGS)
@host_only
@blp.query(ImportAsQuery())
@blp.doc(requestBody=FILE_BODY)
@blp.response(201, OpenedCampaignSchema)
def import_campaign(query: Document) -> Response:
    """Import a campaign.

    Takes an export as the body or as a form's file. It is guarded like making a campaign, is all or nothing, and gives
    new tokens. It keeps every id (409 if one is taken here), unless `as=copy` asks for a copy beside the original.
    A copy's name ends with the time at which it was made.
    """
    with uploaded(limits.IMPORT_BYTES) as file, heavy_work():
        whole = read_export(_as_utf8(file), is_copy="as" in query)
        if "as" in query:
            whole = replace(whole, campaign=replace(whole.campaign, name=_name_of_copy(whole.campaign.name)))
        with imports.adding(service().database, whole, service().settings.max_campaigns) as connection:
            return secret_reply(with_first_tokens(connection, whole.campaign))


def _name_of_copy(name: str) -> str:
    """A copy of a copy gets one mark, and not two."""
    mark = f" (copy, {now():%Y-%m-%d %H:%M} UTC)"
    return _COPY_MARK.sub("", name)[: limits.NAME - len(mark)].rstrip() + mark


def _as_utf8(file: IO[bytes]) -> memoryview:
    """What `json.loads` does with bytes, but without holding a large file as one string."""
    encoding, utf8 = json.detect_encoding(file.read(4)), io.BytesIO()
    file.seek(0)
    try:
        shutil.copyfileobj(codecs.EncodedFile(file, "utf-8", encoding), utf8)
    except UnicodeError as error:
        raise Unreadable("unreadable", f"The export cannot be read: {error}.") from None
    return utf8.getbuffer()
