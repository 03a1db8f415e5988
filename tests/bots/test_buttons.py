import aiohttp
import pytest

from tests.bots.room import ANN, WALL, controls, labels, listed, reply, sheet, told
from tests.support.table import BORIS, SLIP

pytestmark = pytest.mark.anyio


def rounds(room):
    return [each["rounds"] for each in room.climb["climbers"]]


async def let_fall(room, name):
    for each in ("Ann", "Bo"):
        room.elsewhere("adjustments", character_id=each, state={"progress_ft": 20, "cp": 2})
    room.elsewhere("adjustments", obstacle={"extra_modifier": 0}, defaults={"tactic": "inflict"})
    room.elsewhere("turns", character_id=name, dice=SLIP)
    await room.slash(room.ann, "show")


async def play_to_the_end(room, gm):
    for _ in range(30):
        if not labels(room.board)[0].startswith("Next"):
            return
        for question in (await room.press(gm, "Next")).followups:
            await gm.click(question, label=labels(question)[0])
    raise AssertionError("The scene did not end.")


async def test_a_press_plays_a_turn_and_edits_the_message(room):
    await room.start()
    before = room.board.id
    await room.press(room.bo, "Bo: Climb a round")
    turn = room.events[-1]
    assert (turn["action"], turn["actor"]) == ("turns", f"bo (discord:{room.bo.id})")
    assert [message.id for message in room.messages] == [before]
    assert room.board.content.splitlines()[0] == f"**{turn['result']['summary'].splitlines()[0]}**"
    assert room.standings.splitlines()[1:] == [each["standing"] for each in room.menu["climbers"]]
    await room.restart()
    await room.press(room.bo, "Bo: Climb a round")
    assert rounds(room) == [0, 2]


@pytest.mark.parametrize("label", ["Bo: Climb a round", "Next"])
async def test_a_press_is_one_request(room, monkeypatch, label):
    await room.start()
    sent, request = [], aiohttp.ClientSession.request

    def noting(session, method, url, **options):
        sent.append((method, url.rpartition("/")[0]))
        return request(session, method, url, **options)

    monkeypatch.setattr(aiohttp.ClientSession, "request", noting)
    await room.press(room.gina, label)
    assert sent == [("POST", f"{room.table.gm.target}/v1/climbs/{room.climb['id']}/choices")]
    assert room.standings.splitlines()[1:] == [each["standing"] for each in room.menu["climbers"]]


async def test_the_primary_choices_are_buttons_and_more_has_them_all(room):
    await room.start()
    choices = room.menu["choices"]
    usual = [each["prefix"] + each["label"] for each in choices if each["primary"] and each["role"] == "player"]
    assert set(labels(room.board)[1:]) == {*usual, "More"}
    more = listed(await room.press(room.gina, "More"))
    assert sorted(label for own in more.values() for label in own) == sorted(each["label"] for each in choices)
    assert len(usual) < len(choices)


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("label", ["Ann: Climb a round", "Next"])
async def test_a_button_that_is_out_of_date_plays_nothing_and_is_redrawn(room, label, restarted):
    await room.start()
    room.elsewhere("withdrawals", character_id="Ann")
    room.elsewhere("withdrawals", character_id="Bo")
    if restarted:
        await room.restart()
    assert "moved on" in told(await room.press(room.ann, label))
    assert (rounds(room), labels(room.board)) == ([0, 0], ["More"])


async def test_a_second_click_on_the_same_button_plays_nothing(room):
    await room.start()
    first, second = [await room.press(room.bo, "More") for _ in range(2)]
    await room.pick(room.bo, "Bo", "Climb a round", first)
    await room.pick(room.bo, "Bo", "Climb a round", second)
    assert (first.response, "moved on" in told(second), rounds(room)) == (None, True, [0, 1])


@pytest.mark.parametrize("label", ["Ann: Climb a round", "Play a round", "Next"])
async def test_of_two_clicks_in_flight_at_once_one_is_played(room, monkeypatch, label):
    await room.start()
    post, played = room.service.post, []

    async def after_its_twin(path, body, *, key):
        played.append(await post(path, body, key=key + 1))
        return await post(path, body, key=key)

    monkeypatch.setattr(room.service, "post", after_its_twin)
    assert "moved on" in told(await room.press(room.ann, label))
    assert room.climb["version"] == played[0]["version"]


async def test_a_comrades_turn_does_not_spoil_a_button(room):
    await room.start()
    room.elsewhere("turns", character_id="Ann")
    await room.press(room.bo, "Bo: Climb a round")
    assert rounds(room) == [1, 1]


async def test_only_a_gm_takes_another_players_turn(room):
    await room.start()
    for user in (room.bo, room.cy):
        assert "only a climber that you joined with" in told(await room.press(user, "Ann: Climb a round"))
    await room.press(room.gina, "Ann: Climb a round")
    assert rounds(room) == [1, 0]


async def test_next_is_the_one_prominent_button_and_gives_its_reason(room):
    await room.start()
    menu = room.menu
    [suggested] = [each for each in menu["choices"] if each["id"] == menu["suggested"]["id"]]
    [primary] = [each["label"] for each in controls(room.board) if each.get("style") == 1]
    assert primary == labels(room.board)[0] == f"Next: Ann: {suggested['label']}"
    assert room.board.embeds[0].fields[0].value == menu["suggested"]["why"]
    assert "only a climber that you joined with" in told(await room.press(room.bo, "Next"))


async def test_a_player_picks_a_pace_by_its_odds(room):
    await room.start(
        obstacle={"preset": "stone_wall", "height_ft": 40, "extra_modifier": 3, "scale": 3}, has_rope=False
    )
    room.elsewhere("adjustments", character_id="Bo", climber={"st": 12, "dx": 12, "climbing": 14})
    room.elsewhere("adjustments", defaults={"deadline": 12})
    await room.slash(room.ann, "show")
    careful = [each for each in room.menu["choices"] if each["pace"] == "careful"][-1]
    assert "% fall" in careful["label"]
    await room.press(room.bo, f"Bo: {careful['label']}")
    assert room.climb["climbers"][1]["defaults"]["reserve"] == careful["body"]["reserve"]
    assert f"Bo: {careful['label']}" in [each["label"] for each in controls(room.board) if each["style"] == 3]


async def test_a_player_spends_luck_on_a_fall(room):
    await room.start(uses_luck=True)
    room.elsewhere("adjustments", character_id="Bo", climber={"luck": 1})
    await let_fall(room, "Bo")
    await room.press(room.bo, "Bo: Spend Luck")
    assert (room.events[-1]["action"], room.climb["climbers"][1]["luck_left"]) == ("rerolls", 0)


async def test_a_choice_for_the_whole_party_is_for_a_gm(room):
    await room.start()
    for user in (room.bo, room.cy):
        assert "only a climber that you joined with" in told(await room.press(user, "Play a round"))
    for user, expected in ((room.ann, [1, 1]), (room.gina, [2, 2])):
        await room.press(user, "Play a round")
        assert rounds(room) == expected
    assert room.board.content.startswith("**1 round goes by")


async def test_only_the_starter_or_the_gm_role_has_the_gms_choices(room):
    await room.start()
    await room.press(room.bo, "Bo: Climb a round")
    assert "Undo" not in str([labels(room.board), listed(await room.press(room.bo, "More"))])
    assert "nothing to do" in told(await room.press(room.cy, "More"))
    for gm, role in ((room.ann, "GM"), (room.gina, "gm"), (room.gina, str(room.gm_role.id))):
        room.env.bot.gm_role = role
        assert "Undo" in listed(await room.press(gm, "More"))["The whole climb"]
    await room.pick(room.ann, "The whole climb", "Undo")
    assert rounds(room) == [0, 0]


async def test_a_gm_with_no_climber_starts_with_a_players(room):
    await room.set_up(room.cy, **WALL, **ANN, player=room.ann)
    await room.press(room.ann, "Climb a round")
    assert "Undo" not in str(listed(await room.press(room.ann, "More")))
    await room.pick(room.cy, "The whole climb", "Undo")
    assert [event["action"] for event in room.events] == ["turns", "undo"]


async def test_a_climber_entered_elsewhere_is_the_gms(room):
    await room.start()
    room.elsewhere("entries", climber={"name": "Guide", "st": 12, "climbing": 14})
    await room.slash(room.ann, "show")
    assert "only a climber" in told(await room.press(room.bo, "Guide: Climb a round"))
    await room.press(room.gina, "Guide: Climb a round")
    assert rounds(room) == [0, 0, 1]


async def test_withdrawing_asks_first_and_only_a_gm_starts_them_again(room):
    await room.start()
    more = await room.press(room.bo, "More")
    await room.pick(room.bo, "Bo", "Withdraw", more)
    assert (told(more), room.events[-1]["action"]) == ("Take Bo off the climb?", "entries")
    await room.bo.click(more.response, label="Withdraw")
    assert told(await room.slash(room.bo, "join", name="Bo", st=10)) == "Bo is already in this climb."
    assert "Start again" not in str(listed(await room.press(room.bo, "More")))
    await room.pick(room.gina, "Bo", "Start again")
    await room.press(room.bo, "Bo: Climb a round")
    assert rounds(room) == [0, 1]


async def test_a_comrade_may_try_a_catch(room):
    await room.start()
    await let_fall(room, "Ann")
    assert "Ann is falling" in room.standings
    await room.press(room.bo, "Bo: Catch")
    assert room.events[-1]["action"] == "catches"


async def test_a_gm_may_land_a_player_who_is_away(room):
    await room.start()
    await let_fall(room, "Bo")
    more = await room.press(room.gina, "More")
    await room.pick(room.gina, "Bo", "Let Bo land", more)
    assert told(more) == "Ann could still catch Bo. Let them land?"
    await room.gina.click(reply(more), label="Let Bo land")
    assert "Bo has fallen 20 ft" in room.standings


async def test_a_player_hauls_only_from_the_line(room):
    await room.start()
    await room.slash(room.cy, "join", name="Cy", st=20)
    room.elsewhere("adjustments", character_id="Cy", state={"progress_ft": room.climb["obstacle"]["height_ft"]})
    await room.slash(room.ann, "show")
    await room.press(room.cy, "Cy: Fix a line")
    assert "only a climber that you joined with" in told(await room.press(room.bo, "Haul Ann up"))
    await room.press(room.cy, "Haul Ann up")
    assert "Ann is at the top" in room.standings


@pytest.mark.parametrize("descending", [False, True])
async def test_next_alone_runs_a_whole_climb_up_or_down(room, descending):
    await room.set_up(room.ann, **WALL, **ANN, descending=descending)
    await room.slash(room.bo, "join", sheet=sheet("thief.gcs"))
    room.elsewhere("adjustments", defaults={"seed": "an ordinary evening"})
    await room.slash(room.ann, "show")
    await play_to_the_end(room, room.ann)
    assert (len(room.messages), room.climb["status"]) == (1, "ended")
    assert f"is at the {'bottom' if descending else 'top'}" in room.standings


async def test_a_cairn_climb_that_is_given_this_channel_is_played_in_it(room):
    room.table.start(system="tgs", climbers=[BORIS], seed="a long way up", channel=f"discord:{room.channel.id}")
    await room.slash(room.gina, "show")
    await play_to_the_end(room, room.gina)
    assert room.climb["status"] == "ended"


async def test_a_players_next_plays_one_go_if_the_suggestion_would_play_a_comrade_too(room):
    await room.start(obstacle={"preset": "tree", "height_ft": 120}, has_rope=False, deadline=40)
    await room.slash(room.cy, "join", name="Cy", st=20, climbing=20)
    menu, ids = room.menu, [each["character_id"] for each in room.climb["climbers"]]
    choices = {each["id"]: each for each in menu["choices"]}
    assert set(choices[menu["suggested"]["id"]]["body"]["character_ids"]) == set(ids)
    assert choices[menu["suggested"]["step_id"]]["character_id"] == ids[2]
    assert "only a climber that you joined with" in told(await room.press(room.bo, "Next"))
    await room.press(room.cy, "Next")
    assert rounds(room) == [0, 0, 1]
    await room.press(room.gina, "Next")
    assert min(rounds(room)) > 0


async def test_a_players_next_plays_all_of_a_suggestion_that_is_theirs_alone(room):
    await room.start()
    await room.slash(room.cy, "join", name="Cy", st=20, climbing=20)
    await room.press(room.cy, "Next")
    assert (rounds(room)[:2], rounds(room)[2] > 1) == ([0, 0], True)


async def test_a_long_label_loses_whole_figures_from_its_end(room):
    await room.start(climbers=[ANN | {"name": "Annabella of the Seven Towers", "st": 14}], deadline=5)
    cut = [each for each in labels(room.board) if each.endswith("\u2026")]
    assert cut
    for each in cut:
        kept = each.partition("\u2026 ")[2].removesuffix("\u2026")
        assert any(choice["label"].startswith(f"{kept}, ") for choice in room.menu["choices"])
