"""A campaign with every kind of record, action and status in it."""

from tests.support.table import BORIS, CASTLE, CATCH, CLIFF, GOOD, PARTY, SLIP, WALL


def play_saga(table):
    """Returns the CP climb, in which Faller is falling and Spare could catch them."""
    table.gm.patch("/v1/campaigns/current", {"players_roll_dice": True})
    climb = table.climb(
        "Top", "Fallen", "Gone", "Held", "Holder", "Faller", "Spare", roped=True, seed="saga", external_id="wall"
    )
    for name, progress_ft in {"Top": 20, "Fallen": 8, "Held": 12, "Holder": 8, "Faller": 16, "Spare": 4}.items():
        climb.put(name, progress_ft)
    climb.act("withdrawals", "Gone", by=table.player)
    climb.act("turns", "Fallen", dice=SLIP)
    climb.act("landings")
    climb.act("turns", "Held", dice=SLIP)
    climb.act("catches", "Holder", dice=CATCH)
    climb.act("releases", "Holder")
    climb.act("undo", reason="A misclick.")
    climb.act("turns", "Spare", dice=GOOD, max_steps=0, headers={"Idempotency-Key": "saga"})
    climb.act("moves", "Spare", steps=1)
    climb.act("entries", character_id=table.character("Zoë 山 🧗"))
    climb.act("adjustments", obstacle={"extra_modifier": 1}, defaults={"combat": True}, reason="The rain stops.")
    table.gm.patch(climb.path, {"name": "The north wall"})
    climb.act("turns", "Faller", dice={**SLIP, "free_obstacle_cp": 6, "obstacle_cp": 6})
    table.gm.delete(f"/v1/characters/{climb.ids['Gone']}")

    rows = [{"code": "setback", "text": "Wet."}, {"code": "eels", "text": "Eels.", "dice": "1d8", "ends_climb": True}]
    moat = table.climb("Boris", "Olga", system="tgs", obstacle={"light": "dark", "consequences": rows}, hidden=True)
    for name, roll in (("Boris", 3), ("Boris", 6), ("Olga", 1)):
        moat.act("checks", name, dice={"check": roll}, seed=7)
    return climb


def play_scenes(table):
    """Returns a fair climb of the castle, in which a line is fixed and Scout is under fire. It plays the chases too."""
    play_chases(table)
    rope = [{"name": "Boris", **BORIS, "carries_rope": True}, {"name": "Olga", **BORIS}]
    cliff = table.start(system="tgs", climbers=rope, obstacle=CLIFF, rope_holds=True)
    for name, roll in (("Boris", 3), ("Boris", 6), ("Olga", 1)):
        cliff.act("checks", name, dice={"check": roll}, seed=7)
    table.start(system="tgs", after=cliff.id, obstacle=CLIFF)

    down = {"obstacle": WALL | {"descending": True}, "seed": "down"}
    descent = table.start(climbers=[PARTY[0] | {"luck": 2}, PARTY[3]], **down)
    descent.act("lines", "Thief")
    descent.act("hauls", "Wizard")
    descent.put("Thief", 8)
    descent.act("turns", "Thief", dice=SLIP | {"free_obstacle_cp": 6, "obstacle_cp": 6})
    descent.act("rerolls", "Thief", roll="hold", dice={"luck": 17, "luck_2": 18})

    cat = {"name": "Cat", "st": 9, "dx": 15, "climbing": 15, "catfall": True, "acrobatics": 14}
    fair = {"fair": {"chance": 0.85, "rounds": 15}, "has_rope": True}
    castle = table.start(
        climbers=[*PARTY, cat], obstacle=CASTLE | {"drop_ft": 30}, channel="chat:1", seed="castle", actor="Ann", **fair
    )
    castle.act("rounds", character_ids=["Thief"], until="round")
    castle.put("Cat", 60)
    castle.act("hazards", "Cat", text="A rockfall", hold=True, dice={"hold": 18, "obstacle_hold": 10})
    castle.put("Thief", 120)
    castle.act("lines", "Thief")
    castle.act("hauls", "Wizard", actor="Bo")
    castle.act("plans", "Fighter", reserve=2, on_rope=True)
    played = castle.act("rounds", until="round")
    castle.act("undo", back_to=played["result"]["back_to"])
    castle.act("hazards", "Scout", text="An arrow", skill_modifier=-2, rounds=3)
    return castle


def play_chases(table):
    """Returns a break-in in the rain, with the guards on the wall. Wizard is overtaken, and Thief has Luck open."""
    party = [{"name": name, **BORIS, "strength": 12} for name in ("Knight", "Squire")]
    party += [{"name": "Rogue", **BORIS, "carries_rope": True}]
    tide = table.start(system="tgs", climbers=party, obstacle=CLIFF, deadline=9, threat="The tide", name="The cove")
    tide.act("preparations", "Squire", what="carry_rope")
    for what in ("shed_armor", "light_lantern", "stop_hurrying"):
        tide.act("preparations", "Squire", what=what)
    for name in ("Squire", "Rogue"):
        tide.act("checks", name, dice={"check": 6}, seed=7)
    tide.act("hauls", "Knight")

    terms = {"fair": {"chance": 0.8}, "deadline": 14, "threat": "The guards", "pursuit": 10}
    keep = table.gm.post("/v1/obstacles", {"name": "The keep", "cp": WALL | {"height_ft": 60}, "terms": terms})
    party = [PARTY[0] | {"luck": 1}, PARTY[1] | {"name": "Porter", "injury": 2}, PARTY[3]]
    chase = table.start(obstacle_id=keep["id"], climbers=party, seed="chase")
    chase.act("preparations", "Porter", what="drop_pack")
    chase.act("rounds", character_ids=["Thief"], until="end", max_rounds=2)
    chase.act("adjustments", harder_by=2, text="Rain")
    chase.put("Thief", 36)
    chase.put("Porter", 24)
    chase.act("adjustments", defaults={"deadline": 1})
    for _ in range(2):
        chase.act("turns", "Thief", dice={"climb": 8, "obstacle": 17}, max_steps=0)
    chase.act("turns", "Thief", dice={"climb": 17, "obstacle": 17, "hold": 3, "obstacle_hold": 18})
    chase.act("hazards", "Porter", text="An arrow", damage=3)
    return chase


def everything(table):
    """All that the GM can read."""
    read = {kind: table.gm.get(f"/v1/{kind}?limit=200")["items"] for kind in ("characters", "obstacles", "climbs")}
    events = {each["id"]: table.gm.get(f"/v1/climbs/{each['id']}/events?limit=200")["items"] for each in read["climbs"]}
    # The token is no part of the campaign, and an import gives a new one.
    campaign = {name: value for name, value in table.gm.get("/v1/campaigns/current").json.items() if name != "token_id"}
    return {**read, "events": events, "campaign": campaign}


def choices_of(menu, action):
    return [choice for choice in menu["choices"] if choice["action"] == action]


def undo_everything(table, path):
    menu = table.gm.get(f"{path}/choices").json
    while undo := choices_of(menu, "undo"):
        menu = table.gm.post(f"{path}/choices/{undo[0]['id']}")["menu"]
    return table.gm.get(path).json
