"""Hearing of what happens in any of a campaign's climbs."""

from flask import Response, g

from handhold.api.plumbing.access import token_required
from handhold.api.plumbing.blueprint import Blueprint
from handhold.api.plumbing.context import service
from handhold.api.plumbing.replies import reply
from handhold.api.plumbing.waiting import wait_for_news
from handhold.play.caller import Caller
from handhold.play.views import show_event
from handhold.schemas.campaigns.feed import FeedQuery, FeedQuerySchema, FeedSchema
from handhold.store import access, feed

blp = Blueprint("feed", __name__, url_prefix="/v1/campaigns/current")


@blp.get("/events", tags=["campaigns"])
@token_required("player")
@blp.query(FeedQuerySchema())
@blp.response(200, FeedSchema)
@blp.alt_response(409, "Problem409")
def follow_campaign(query: FeedQuery, caller: Caller) -> Response:
    """Follow every climb.

    The events since `cursor` of all the climbs that this caller may see. None is skipped or repeated. With no cursor,
    it gives no events and the present cursor. After an import, an old cursor is a 409 `stale_cursor`.
    """
    news: feed.News | None = None

    def read(caller: Caller) -> Response:
        nonlocal news
        with access.reading(service().database, caller) as transaction:
            news = feed.since(transaction, news.cursor if news else query.cursor, query.limit)
        items = [{"climb_id": event.climb_id, **show_event(event, caller)} for event in news.events]
        return reply({"items": items, "cursor": str(news.cursor)})

    response = wait_for_news(
        caller, g.get("wait", 0) if query.cursor else 0, read, lambda _: bool(news and news.events)
    )
    response.headers["Cache-Control"] = "private, no-store"
    return response
