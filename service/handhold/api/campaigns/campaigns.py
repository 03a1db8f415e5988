"""Campaigns and their tokens."""

from dataclasses import replace

from flask import Response
from sqlalchemy import Connection

from handhold.api.plumbing.access import host_only, token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.context import service
from handhold.api.plumbing.etags import conditional
from handhold.api.plumbing.replies import no_content, page_reply, reply, secret_reply
from handhold.api.plumbing.writes import writes
from handhold.play.documents import Document, show
from handhold.play.records import CampaignRecord
from handhold.rules.refusals import Invalid
from handhold.schemas.campaigns import campaigns as schemas
from handhold.schemas.campaigns.records import Edit, PageQuerySchema, page_of
from handhold.store import campaigns, tokens
from handhold.store.access import Transaction
from handhold.store.archive import climber_id
from handhold.store.rows import PageQuery
from handhold.store.tokens import Token

blp = Blueprint(
    "campaigns",
    __name__,
    url_prefix="/v1/campaigns",
    description="A token picks its campaign, and sees nothing of any other.",
)

_STRANDED = (
    "This link has nobody to play: whoever it was made for is not among the campaign's characters, and is in no climb "
    "that is under way. You can still watch. To play, ask the GM for a new link."
)


def with_first_tokens(connection: Connection, record: CampaignRecord) -> Document:
    """Issue a new campaign's two tokens, and show it with them."""
    return show(record) | {
        "gm_token": tokens.issue(connection, record.id, Token(role="gm")),
        "player_token": tokens.issue(connection, record.id, Token(role="player")),
    }


def _show_current(record: CampaignRecord, transaction: Transaction) -> Document:
    caller = transaction.caller
    token = {"token_id": caller.token_id, "role": caller.role, "character_ids": caller.character_ids}
    return show(record) | token | {"notice": _STRANDED if tokens.is_stranded(transaction) else None}


def _version(transaction: Transaction) -> object:
    return campaigns.find(transaction.connection, transaction.campaign_id).version, tokens.is_stranded(transaction)


@blp.post("")
@host_only
@blp.arguments(schemas.NewCampaignSchema())
@blp.response(201, schemas.OpenedCampaignSchema)
def create_campaign(record: CampaignRecord) -> Response:
    """Make a campaign.

    Needs the admin token if the host has set one. Otherwise it works only from the host's own machine, unless the host
    has opened sign-up. The two tokens are shown only in this reply.
    """
    with service().database.writing_alone() as connection:
        campaigns.add(connection, record, service().settings.max_campaigns)
        return secret_reply(with_first_tokens(connection, record))


@blp.get("/current")
@token_required("player")
@conditional(_version)
@blp.response(200, schemas.CurrentCampaignSchema)
def get_campaign(transaction: Transaction) -> Response:
    """Read this token's campaign.

    Also says which token this is, its role, and which climbers it is bound to.
    """
    return reply(_show_current(campaigns.find(transaction.connection, transaction.campaign_id), transaction))


@blp.patch("/current")
@token_required("gm")
@blp.arguments(schemas.CampaignPatchSchema(), required=False)
@writes(_version)
@blp.response(200, schemas.CurrentCampaignSchema)
def edit_campaign(edit: Edit, transaction: Transaction) -> Response:
    """Edit this campaign.

    Rename it, or let players supply their own dice.
    """
    record = campaigns.find(transaction.connection, transaction.campaign_id)
    record.check_version(edit.expected_version)
    return reply(_show_current(campaigns.save(transaction.connection, replace(record, **edit.changes)), transaction))


@blp.delete("/current")
@token_required("gm")
@blp.query(schemas.ConfirmQuery())
@writes(_version)
@blp.response(204)
def delete_campaign(query: Document, transaction: Transaction) -> Response:
    """Delete this campaign.

    Its tokens, records, climbs and logs go with it, for good.
    """
    if query["confirm"] != transaction.campaign_id:
        raise Invalid.at("confirm", "not_confirmed", "To delete this campaign, give its id as ?confirm=ID.")
    transaction.discarded.extend(campaigns.remove(transaction.connection, transaction.campaign_id))
    return no_content()


@blp.post("/current/tokens")
@token_required("gm")
@blp.arguments(schemas.NewTokenSchema())
@writes(tokens.list_version)
@blp.response(201, schemas.IssuedTokenSchema)
@blp.alt_response(404, "Problem404")
def create_token(token: Token, transaction: Transaction) -> Response:
    """Add a token.

    It is shown only in this reply. A players' token with `character_ids` acts only for those climbers.
    """
    if token.character_ids:
        ids = (climber_id(transaction, each) for each in token.character_ids)
        token = replace(token, character_ids=list(dict.fromkeys(ids)))
    return secret_reply(show(token) | {"token": tokens.issue(transaction.connection, transaction.campaign_id, token)})


@blp.get("/current/tokens")
@token_required("gm")
@blp.query(PageQuerySchema())
@conditional(tokens.list_version)
@blp.response(200, page_of(schemas.TokenSchema))
def list_tokens(query: PageQuery, transaction: Transaction) -> Response:
    """List the tokens.

    Newest first, without their secrets.
    """
    return page_reply(tokens.page(transaction, query), show)


@blp.delete("/current/tokens/<token_id>")
@token_required("gm")
@writes(tokens.list_version)
@blp.response(204)
@blp.alt_response(409, "Problem409")
def revoke_token(transaction: Transaction, token_id: str) -> Response:
    """Revoke a token.

    It stops working at once, on every server process. The last GM token cannot be revoked.
    """
    tokens.revoke(transaction, token_id)
    return no_content()
