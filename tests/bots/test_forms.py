import pytest

from tests.bots.room import fields, labels, listed, open_room, told
from tests.support.client import Client
from tests.support.table import Table

pytestmark = pytest.mark.anyio


async def test_an_action_that_it_has_never_met_is_drawn_for_the_gm_alone(extended):
    async with open_room(Table(Client(extended.url, checked=False))) as room:
        await room.start()
        seen = labels(room.board) + listed(await room.press(room.bo, "More"))["Bo"]
        assert [label for label in seen if "Rally" in label] == []
        form = await room.pick(room.gina, "Bo", "Rally")
        await room.gina.submit_modal(form, {fields(form)["Battle cry"]["custom_id"]: "Up!"})
        assert room.board.content == "**Bo is rallied.**\nUp!"


async def test_a_refused_form_keeps_what_was_typed(room):
    await room.start()
    more = await room.press(room.gina, "More")
    form = await room.pick(room.gina, "Bo", "Throw a hazard", more)
    assert (fields(form)["What happens"]["required"], fields(form)["CP lost"]["value"]) == (True, "0")
    await room.gina.submit_modal(form, {"text": "An arrow", "skill_modifier": "lots"})
    await room.gina.click(more.response, label="Throw a hazard")
    assert told(more).startswith("Modifier to skill: ")
    form = await room.gina.click(more.response, label=labels(more.response)[1])
    assert fields(form)["What happens"]["value"] == "An arrow"
    await room.gina.submit_modal(form, {"text": "An arrow", "skill_modifier": " -2 "})
    await room.gina.click(more.response, label="Throw a hazard")
    assert ("An arrow" in room.board.content, more.response) == (True, None)
    assert room.climb["climbers"][1]["hazards"] == [{"skill_modifier": -2, "rounds": 1}]


async def test_a_long_form_is_filled_in_five_fields_at_a_time_and_sends_only_changes(room, monkeypatch):
    await room.start()
    sent, post = [], room.service.post
    monkeypatch.setattr(room.service, "post", lambda path, body, key: sent.append(body) or post(path, body, key=key))
    more = await room.press(room.gina, "More")
    form = await room.pick(room.gina, "Bo", "Change this climber", more)
    await room.gina.submit_modal(form, {"cp": "0", "progress_ft": "6 m"})
    form = await room.gina.click(more.response, label=labels(more.response)[2])
    assert [option["label"] for option in fields(form)["Grip"]["options"]] == ["Both hands", "One hand", "Rope"]
    await room.gina.submit_modal(form, {"grip": ["one_hand"], "safety_line": ["True"]})
    assert sent == []
    await room.gina.click(more.response, label="Change this climber")
    bo = room.climb["climbers"][1]
    assert (bo["state"]["progress_ft"], bo["defaults"]["grip"], bo["safety_line"]) == (20, "one_hand", True)
    assert sent[0].keys().isdisjoint({"cp", "reserve", "reason", "weight_lb"})


async def test_a_form_that_was_opened_before_a_change_plays_nothing(room):
    await room.start()
    more = await room.press(room.gina, "More")
    form = await room.pick(room.gina, "Bo", "Throw a hazard", more)
    room.elsewhere("turns", character_id="Bo")
    await room.gina.submit_modal(form, {"text": "An arrow"})
    await room.gina.click(more.response, label="Throw a hazard")
    assert ("moved on" in told(more), room.events[-1]["action"]) == (True, "turns")
