"""Every blueprint of the API, in the order that the spec shows them."""

from handhold.api.campaigns import backups, campaigns, feed, records, sheets
from handhold.api.climbs import actions, choices, climbs, starts
from handhold.api.climbs import odds as climb_odds
from handhold.api.site import health
from handhold.api.stateless import cp, odds, tgs

_RULES = (tgs.blp, cp.blp, odds.blp, climb_odds.blp, sheets.blp)
_CAMPAIGNS = (campaigns.blp, feed.blp, backups.blp, records.characters, records.obstacles)
BLUEPRINTS = (*_RULES, *_CAMPAIGNS, starts.blp, choices.blp, climbs.blp, actions.blp, health.blp)
