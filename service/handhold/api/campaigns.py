"""Campaigns, their tokens, and moving one between services."""

import codecs
import io
import json
import shutil
import tempfile

from flask import Response, send_file

from handhold import limits
from handhold.api.bodies import upload
from handhold.api.context import heavy_work, service
from handhold.api.operations import Resource
from handhold.rules.refusals import Invalid, Unreadable
from handhold.schemas import campaigns as schemas
from handhold.schemas.documents import Document
from handhold.schemas.exports import ExportSchema
from handhold.schemas.records import Paging, page_of
from handhold.store import campaigns, exports, imports, tokens
from handhold.store.export_file import ExportFile
from handhold.store.visit import Visit

resource = Resource("campaigns", "A token picks its campaign, and sees nothing of any other.", "/v1/campaigns")

_OPENS = {"status": 201, "gives_tokens": True}


@resource.operation("POST", "", "host", schemas.OpenedCampaignSchema, body=schemas.NewCampaignSchema, **_OPENS)
def create_campaign(body: Document) -> Document:
    """Make a campaign.

    Needs the admin token if the host has set one. Otherwise it works only from the host's own machine, unless the host
    has opened sign-up. The two tokens are shown only in this reply.
    """
    with service().database.writing_alone() as connection:
        return campaigns.open_campaign(connection, body, service().settings.max_campaigns)


@resource.operation("GET", "/current", "player", schemas.CurrentCampaignSchema)
def get_campaign(visit: Visit) -> Document:
    """Read this token's campaign.

    Also says which role the token has.
    """
    return campaigns.current(visit)


@resource.operation("PATCH", "/current", "gm", schemas.CurrentCampaignSchema, body=schemas.CampaignPatchSchema)
def edit_campaign(visit: Visit, body: Document) -> Document:
    """Edit this campaign.

    Rename it, or let players supply their own dice.
    """
    return campaigns.edit(visit, body)


@resource.operation("DELETE", "/current", "gm", None, status=204, query=schemas.ConfirmQuery)
def delete_campaign(visit: Visit, query: Document) -> None:
    """Delete this campaign.

    Its tokens, records, climbs and logs go with it, for good.
    """
    if query["confirm"] != visit.campaign_id:
        raise Invalid.at("confirm", "not_confirmed", "To delete this campaign, give its id as ?confirm=ID.")
    campaigns.remove(visit.connection, visit.campaign_id)


@resource.operation("POST", "/current/tokens", "gm", schemas.IssuedTokenSchema, body=schemas.NewTokenSchema, **_OPENS)
def create_token(visit: Visit, body: Document) -> Document:
    """Add a token.

    It is shown only in this reply.
    """
    return tokens.issue(visit.connection, visit.campaign_id, **body)


@resource.operation("GET", "/current/tokens", "gm", page_of(schemas.TokenSchema), query=Paging)
def list_tokens(visit: Visit, query: Document) -> Document:
    """List the tokens.

    Newest first, without their secrets.
    """
    return tokens.page(visit, query)


@resource.operation("DELETE", "/current/tokens/<token_id>", "gm", None, status=204, other_statuses=(409,))
def revoke_token(visit: Visit, token_id: str) -> None:
    """Revoke a token.

    It stops working at once, on every server process. The last GM token cannot be revoked.
    """
    tokens.revoke(visit, token_id)


@resource.operation("GET", "/current/export", "gm", ExportSchema, streams=True, other_statuses=(429,))
def export_campaign(visit: Visit) -> Response:
    """Export this campaign.

    One consistent file with its records, climbs and logs, and no tokens.
    """
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the server closes it once it is sent
    with heavy_work():
        exports.export(visit, file)
    file.seek(0)
    response = send_file(
        file, "application/json", as_attachment=True, download_name=f"handhold-{visit.campaign_id}.json"
    )
    response.headers["Cache-Control"] = "private, no-store"
    return response


@resource.operation(
    "POST", "/imports", "host", schemas.OpenedCampaignSchema, upload=lambda: upload(limits.IMPORT_BYTES), **_OPENS
)
def import_campaign(body: io.RawIOBase) -> Document:
    """Import a campaign.

    Takes an export as the body or as a form's file. It is guarded like making a campaign, is all or nothing, keeps
    every id and version (409 if they are taken here), and gives new tokens.
    """
    with heavy_work():
        return imports.import_campaign(service().database, ExportFile(_as_utf8(body)), service().settings.max_campaigns)


def _as_utf8(stream: io.RawIOBase) -> memoryview:
    """What `json.loads` does with bytes, but without holding a large file as one string."""
    reader, utf8 = io.BufferedReader(stream), io.BytesIO()
    try:
        shutil.copyfileobj(codecs.EncodedFile(reader, "utf-8", json.detect_encoding(reader.peek(4))), utf8)
    except UnicodeError:
        raise Unreadable("unreadable", "The export is not UTF-8 or UTF-16 text.") from None
    return utf8.getbuffer()
