"""Every resource in the spec, in the order that it shows them."""

from handhold.api import actions, campaigns, climbs, cp, health, odds, records, sheets, tgs

RESOURCES = (
    tgs.resource,
    cp.resource,
    odds.resource,
    sheets.resource,
    campaigns.resource,
    records.characters,
    records.obstacles,
    climbs.resource,
    actions.resource,
    health.resource,
)
