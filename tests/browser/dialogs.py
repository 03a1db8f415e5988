"""The dialogs and buttons that the Foundry module and the Roll20 userscript share."""

from playwright.sync_api import expect

from tests.support.table import DOUG

# Odds can take some seconds on a busy machine.
expect.set_options(timeout=30_000)

ROUND = "Climb a round"
TALL_TREE = {"preset": "tree", "height_ft": 300}
LUCKY = DOUG | {"luck": 1}


def submit(page, ok, **fields):
    """Fills in the open dialog by its fields' names, and presses its button."""
    dialog = page.locator("dialog")
    for name, value in fields.items():
        field = dialog.locator(f"[name='{name}']")
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(str(value))
    dialog.get_by_role("button", name=ok, exact=True).click()


def button(area, label, group=None):
    """The first with that label, with whatever it is folded under opened."""
    # A tab in the background draws a frame a second, and a click waits for two.
    area.page.bring_to_front()
    within = area.get_by_role("group", name=group, exact=True) if group else area
    found = within.get_by_role("button", name=label, include_hidden=True).first
    found.evaluate("each => { while ((each = each.parentElement?.closest('details'))) each.open = true }")
    return found


def labels(area):
    """Of the buttons that are drawn for choices, folded or not."""
    return area.locator(".handhold-buttons button")


def menu(climb, by=None):
    return (by or climb.table.gm).get(f"{climb.path}/choices").json


def label(climb, action, name=None, **body):
    """Of the service's first such choice: that climber's, or else the whole climb's."""
    return next(
        each["label"]
        for each in menu(climb)["choices"]
        if (each["action"], each["character_id"]) == (action, climb.ids.get(name))
        and body.items() <= each["body"].items()
    )


def actions(climb):
    """Those that were played, leaving out a test's own adjustments."""
    return [event["action"] for event in climb.events() if event["action"] != "adjustments"]
