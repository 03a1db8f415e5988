"""Plays a party's climb with the generated Python client. Its argument is the service's address."""

import sys

from handhold_client import AuthenticatedClient, Client, models
from handhold_client.api.campaigns import create_campaign
from handhold_client.api.characters import create_character
from handhold_client.api.climbs import get_choices, get_climb, list_events, start_climb, take_choice
from handhold_client.api.obstacles import create_obstacle

campaign = create_campaign.sync(client=Client(sys.argv[1]), body=models.NewCampaign(name="Generated"))
gm, player = (AuthenticatedClient(sys.argv[1], token) for token in (campaign.gm_token, campaign.player_token))
climber = models.CpClimber(st=14, dx=14, climbing=16)
party = [create_character.sync(client=gm, body=models.NewCharacter(name=name, cp=climber)) for name in ("Doug", "Ann")]
surface = models.StoredCpObstacle(preset=models.PresetName.STONE_WALL, height_ft=20)
terms = models.Terms(deadline=12, threat="The guards")
wall = create_obstacle.sync(client=gm, body=models.NewObstacle(name="Wall", cp=surface, terms=terms))
order = models.NewClimb(obstacle_id=wall.id, character_ids=[each.id for each in party], seed="generated")
climb_id = start_climb.sync(client=gm, body=order).id

hazard = next(each for each in get_choices.sync(climb_id, client=gm).choices if each.action == "hazards")
arrow = models.Taking()
arrow[hazard.inputs.required[0]], arrow["damage"] = "An arrow", hazard.inputs.properties["damage"].minimum + 2
take_choice.sync(climb_id, hazard.id, client=gm, body=arrow)

menu = get_choices.sync(climb_id, client=player)
while menu.suggested:
    body, key = models.Taking(version=menu.version), f"{climb_id}-{menu.version}"
    menu = take_choice.sync(climb_id, menu.suggested.id, client=player, body=body, idempotency_key=key).menu

refused = take_choice.sync(climb_id, "next", client=player, body=body)
print(
    *(f"{each.status.value}:{each.damage}" for each in get_climb.sync(climb_id, client=player).climbers),
    *(each.action for each in list_events.sync(climb_id, client=player, limit=200).items),
    refused.code,
)
