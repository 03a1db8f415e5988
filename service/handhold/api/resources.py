"""Every blueprint of the API, in the order that the spec shows them."""

from handhold.api.campaigns import backups, campaigns, characters, feed, obstacles, sheets
from handhold.api.climbs import actions, choices, climbs, starts
from handhold.api.climbs import odds as climb_odds
from handhold.api.site import health
from handhold.api.stateless import cp, odds, tgs

_RULES = (tgs, cp, odds, climb_odds, sheets)
_STORED = (campaigns, feed, backups, characters, obstacles, starts, choices, climbs, actions)
BLUEPRINTS = tuple(module.blp for module in (*_RULES, *_STORED, health))
