import json
import re

from playwright.sync_api import expect

from tests.browser.page.visitor import SHEETS
from tests.support.client import Client
from tests.support.table import GOOD

WHOLE_TABLE = {"One link for the whole table": True}


def test_a_players_link_does_not_unseat_the_gm_whose_token_is_marked_among_others(sit, table, live):
    climb = table.climb()
    gm = sit(climb)
    expect(gm.button("Invite players")).to_be_visible()
    gms_address = gm.page.url
    gm.page.goto(f"{live.url}/#token={table.player.token}&climb={climb.id}")
    expect(gm.button("Change my climber")).to_be_visible()
    expect(gm.button("Invite players")).to_have_count(0)
    gm.page.goto(gms_address)
    gm.page.reload()
    gm.follow("The Goblin Fortress")
    gm.press("Show my GM token")
    expect(gm.field("GM token")).to_have_value(table.gm.token)
    gm.conclude("Close")

    gm.press("Add a GM token")
    gm.conclude("Make", {"Name": "The bot"})
    assert Client(live.url, gm.field("GM token").input_value()).get("/v1/campaigns/current")["role"] == "gm"
    gm.conclude("Close")
    expect(gm.button("Revoke The bot")).to_be_visible()
    marked = gm.page.get_by_role("listitem").filter(has_text="This browser is using it")
    expect(marked.locator("strong")).to_have_text(["The GM's first token"])


def test_a_link_shows_new_climbs_until_it_is_revoked_and_the_next_invitation_works(visit, table, live):
    gm = visit("#play", refusals=[401])
    gm.press("Open with a token")
    gm.answer("Open", {"Token or link": table.gm.token})
    gm.press("Invite players")
    expect(gm.dialog).to_contain_text(re.compile("only on this computer.*--host 0.0.0.0.*HANDHOLD_PUBLIC_URL"))
    gm.answer("Make the link", WHOLE_TABLE)
    first = gm.field("Players' link").input_value()
    gm.conclude("Close")
    player = visit(first.removeprefix(f"{live.url}/"), refusals=[401])
    expect(player.page.get_by_text("You are a player here.")).to_be_visible()

    expect(player.page.get_by_text("No climbs yet.")).to_be_visible()
    table.climb()
    expect(player.page.get_by_role("link", name="The wall")).to_be_visible()

    gm.press("Revoke Players' link")
    gm.conclude("Revoke")
    expect(player.alert("Ask the GM for a new invitation")).to_be_visible()
    gm.press("Invite players")
    gm.answer("Make the link", WHOLE_TABLE)
    token = gm.field("Players' link").input_value().partition("token=")[2]
    assert Client(live.url, token).get("/v1/campaigns/current")["role"] == "player"


def test_a_link_is_for_one_players_climbers_and_is_made_only_when_asked_for(sit, visit, table, live):
    gm = sit(table.climb("Doug", "Wren", "Pip"))
    gm.press("Invite players")
    expect(gm.dialog).to_contain_text("Each player gets a link of their own")
    expect(gm.button("Make the link")).to_have_count(0)
    for ticks in ({"Doug": True}, {"Doug": False, "Wren": True}):
        gm.enter(ticks, gm.dialog)
        expect(gm.button("Make the link")).to_be_visible()
    gm.answer("Make the link", {"Pip": True})
    link = gm.field("Link for Wren and Pip").input_value()
    gm.conclude("Close")
    gm.press("Invite players")
    gm.enter({"Wren": True, "Pip": True}, gm.dialog)
    expect(gm.field("Link for Wren and Pip")).to_have_value(link)
    names = [token["name"] for token in table.gm.get("/v1/campaigns/current/tokens")["items"]]
    assert [name for name in names if name] == ["Wren and Pip"]

    player = visit(link.removeprefix(f"{live.url}/"))
    expect(player.page.get_by_role("article").get_by_role("heading")).to_have_text(["Wren", "Pip", "Doug"])
    expect(player.button("Climb a round")).to_have_count(2)


def test_a_record_gains_and_loses_a_games_figures(manage, table):
    table.character("Boris", tgs={"strength": 16, "dexterity": 12})
    table.gm.post("/v1/obstacles", {"name": "The oak", "cp": {"preset": "tree", "height_ft": 30}})
    gm = manage()
    gm.press("Edit Boris")
    gm.conclude("Save", {"Has GURPS figures": True, "ST": 13, "Has Cairn figures": False})
    gm.press("Edit The oak")
    gm.conclude("Save", {"Has Cairn figures": True, "Light": "Daylight"})
    [boris], [oak] = (table.gm.get(f"/v1/{kind}")["items"] for kind in ("characters", "obstacles"))
    assert (boris["cp"]["st"], boris["tgs"]) == (13, None)
    assert (oak["cp"]["preset"], oak["tgs"]["light"]) == ("tree", "daylight")


def test_a_characters_wounds_tiredness_and_lift_are_shown_and_outlast_other_edits(manage, table):
    figures = {"injury": 3, "tired": True, "basic_lift": 45}
    path = f"/v1/characters/{table.character('Ann', cp={'st': 12, **figures})}"
    gm = manage()
    expect(gm.page.get_by_text("3 HP lost · tired")).to_be_visible()
    gm.press("Edit Ann")
    expect(gm.field("Basic Lift (lb)")).to_have_value("45")
    gm.conclude("Save", {"DX": 13})
    assert table.gm.get(path)["cp"].items() >= figures.items()
    gm.press("Edit Ann")
    gm.conclude("Save", {"HP already lost": "", "Under a third of their FP": False})
    assert table.gm.get(path)["cp"].items() >= {"injury": 0, "tired": False, "basic_lift": 45}.items()


def test_a_half_typed_character_outlasts_a_reload_and_can_be_edited_and_deleted(manage):
    gm = manage(refusals=[400, 422])
    gm.press("Type a Cairn character")
    gm.enter({"Name": "Boris", "STR": 16})
    gm.page.reload()
    gm.press("Type a Cairn character")
    gm.answer("Add", {"DEX": -1})
    expect(gm.alert("DEX: Must be")).to_be_visible()
    gm.answer("Add", {"DEX": 12})
    gm.press("Edit Boris")
    gm.answer("Save", {"DEX": 13})
    expect(gm.page.get_by_text("Cairn · STR 16 · DEX 13")).to_be_visible()
    gm.drop("notes.txt", "Not a sheet")
    expect(gm.alert("notes.txt: ")).to_be_visible()
    gm.press("Delete Boris")
    gm.answer("Delete")
    expect(gm.page.get_by_text("Nobody yet.")).to_be_visible()


def test_a_newer_sheet_updates_its_character_whatever_its_name_and_keeps_the_gms_edits(manage, table, tmp_path):
    gm, sheet = manage(), (SHEETS / "thief.gcs").read_text()
    gm.drop("thief.gcs", sheet)
    gm.press("Edit Maud Quill")
    gm.conclude("Save", {"Acrobatics": 19})
    gm.drop("thief.gcs", sheet)
    expect(gm.dialog.get_by_role("heading")).to_have_text("Update Maud Quill from this sheet?")
    gm.conclude("Update")

    (renamed := tmp_path / "thief.gcs").write_text(sheet.replace("Maud Quill", "Maud the Grey"))
    gm.press("New sheet Maud Quill")
    gm.field("Their newer sheet").set_input_files(renamed)
    gm.answer("See what changes")
    expect(gm.dialog.get_by_role("listitem")).to_contain_text(["Maud the Grey"])
    gm.conclude("Update")
    [maud] = table.gm.get("/v1/characters")["items"]
    assert (maud["name"], maud["cp"]["acrobatics"]) == ("Maud the Grey", 19)
    gm.drop("thief.gcs", renamed.read_text())
    gm.answer("Add as someone else")
    expect(gm.button("Edit Maud the Grey (2)")).to_be_visible()


def test_obstacles_are_saved_edited_and_deleted(manage, table):
    def saved():
        return table.gm.get("/v1/obstacles")["items"][0]

    gm = manage()
    gm.press("Add a GURPS obstacle")
    gm.conclude("Save", {"Name": "The oak", "Surface": "Custom", "Surface's modifier": -4, "Step (ft)": 2})
    gm.press("Edit The oak")
    gm.conclude("Save", {"Surface": "Tree"})
    assert [saved()["cp"].get(name) for name in ("preset", "modifier", "step_ft")] == ["tree", None, None]
    gm.press("Edit The oak")
    gm.press("Add a section")
    gm.conclude("Save")
    expect(gm.page.get_by_text("GURPS · A route of 2 sections · 50 ft")).to_be_visible()
    gm.press("Edit The oak")
    gm.press("Remove section 1")
    gm.conclude("Save")
    expect(gm.page.get_by_text("GURPS · Tree · 20 ft")).to_be_visible()
    gm.press("Delete The oak")
    gm.conclude("Delete")

    gm.press("Add a Cairn obstacle")
    gm.dialog.get_by_text("Your own consequences").click()
    gm.press("Add a consequence")
    gm.conclude("Save", {"Name": "The well", "What happens": "You get wet.", "Short name": "wet", "Fatigue": 2})
    assert [(row["text"], row["fatigue"]) for row in saved()["tgs"]["consequences"]] == [("You get wet.", 2)]


def test_a_backup_is_restored_beside_its_campaign_and_each_is_managed_apart(manage, table, tmp_path):
    climb = table.climb()
    climb.act("turns", dice=GOOD)
    gm, backup = manage(refusals=[401]), tmp_path / "backup.json"
    gm.press("Rename the campaign")
    gm.conclude("Rename", {"Name": "Tuesdays"})
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Tuesdays")
    with gm.page.expect_download() as saving:
        gm.press("Save a backup")
    saving.value.save_as(backup)
    assert json.loads(backup.read_text())["campaign"]["name"] == "Tuesdays"

    original = gm.page.url
    gm.follow("Play")
    gm.press("Restore a backup")
    gm.field("Backup file").set_input_files(backup)
    gm.answer("Restore")
    expect(gm.page.get_by_role("heading", level=1)).to_have_text(re.compile("Tuesdays.*copy"))
    gm.follow("The wall")
    expect(gm.log).to_contain_text("Doug climbs 4 ft")
    copy = gm.page.url

    gm.page.goto(original)
    gm.press("Rename The wall")
    gm.conclude("Rename", {"Name": "The keep"})
    gm.press("Hide The keep")
    expect(gm.button("Reveal The keep")).to_be_visible()
    assert climb.read()["hidden"]
    gm.press("Delete The keep")
    gm.answer("Delete")
    expect(gm.page.get_by_text("No climbs yet.")).to_be_visible()
    gm.press("Delete the campaign")
    gm.answer("Delete", {"Type the campaign's name": "Mondays"})
    expect(gm.alert("not its name")).to_be_visible()
    gm.answer("Delete", {"Type the campaign's name": "Tuesdays"})
    expect(gm.page.get_by_role("button", name="Forget Tuesdays")).to_have_count(1)
    table.gm.get("/v1/campaigns/current", expect=401)
    gm.page.goto(copy)
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("The wall")
