"""A climb's choices, as text for an assistant."""

import json

from ..service import Json


def menu_text(climb_id: str, menu: Json) -> str:
    summary, suggested = menu["summary"].splitlines(), menu["suggested"]
    lines = [f"Menu of climb_id {climb_id}, version {menu['version']}", summary[0]]
    lines += [each["standing"] for each in menu["climbers"]]
    # With no suggestion, the summary ends by saying why.
    lines.append(f"Suggested: {suggested['id']} ({suggested['why']})" if suggested else f"No suggestion. {summary[-1]}")
    owners = {each["character_id"]: one_line(each["name"]) for each in menu["climbers"]} | {None: "the whole climb"}
    for character_id, owner in owners.items():
        if own := [each for each in menu["choices"] if each["character_id"] == character_id]:
            lines += [f"Choices for {owner}:", *map(_choice_line, own)]
    return "\n".join(lines if menu["choices"] else [*lines, "This token has nothing to choose now."])


def form_text(choice: Json) -> str:
    """The inputs are a JSON Schema already, which an assistant reads well."""
    inputs = json.dumps(choice["inputs"], ensure_ascii=False) if choice["inputs"] else "none"
    dice = ", ".join(f"{roll['name']} ({roll['dice']})" for roll in choice.get("rolls", ())) or "none"
    return f"{choice['id']}: {choice['label']}\nInputs, with present values as defaults: {inputs}\nDice: {dice}"


def one_line(name: str) -> str:
    """So that a name cannot pass for a line of a list."""
    return " ".join(name.split())


def _choice_line(choice: Json) -> str:
    line = f"- {choice['id']}: {choice['label']}" + " (current)" * ("current" in choice)
    if inputs := choice["inputs"]:
        names = (name + " (required)" * (name in inputs.get("required", ())) for name in inputs["properties"])
        line += f" [inputs: {', '.join(names)}]"
    return line + " [asks first]" * bool(choice["confirm"])
