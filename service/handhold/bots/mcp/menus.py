"""A climb's choices, as text for an assistant."""

import json

from ..service import Json


def menu_text(climb_id: str, menu: Json, *, whole: bool = False) -> str:
    """Unless it is `whole`, only the usual choices are listed, since an assistant reads it after every one."""
    suggested = menu["suggested"] or {"id": None, "step_id": None}
    lines = [f"Menu of climb_id {climb_id}, version {menu['version']}", menu["summary"].splitlines()[0]]
    lines += filter(None, [menu["countdown"], *menu["conditions"], *(each["standing"] for each in menu["climbers"])])
    lines += [f"For the GM alone: {hint}" for hint in menu["hints"]]
    why_none = menu["why_none"]
    lines.append(f"No suggestion. {why_none}" if why_none else f"Suggested: {suggested['id']} ({suggested['why']})")
    if suggested["step_id"] != suggested["id"]:
        lines.append(f"For one go of that, as with dice from the table: {suggested['step_id']}")
    named = (suggested["id"], suggested["step_id"])
    shown = [each for each in menu["choices"] if whole or each["primary"] or each["id"] in named]
    lines += map(_choice_line, shown)
    if others := len(menu["choices"]) - len(shown):
        lines.append(f"show_choices lists {others} more.")
    return "\n".join(lines if menu["choices"] else [*lines, "This token has nothing to choose now."])


def form_text(choice: Json) -> str:
    """The inputs are a JSON Schema already, which an assistant reads well."""
    inputs = json.dumps(choice["inputs"], ensure_ascii=False) if choice["inputs"] else "none"
    dice = ", ".join(f"{roll['name']} ({roll['dice']})" for roll in choice.get("rolls", ())) or "none"
    return f"{_choice_line(choice)}\nInputs, with present values as defaults: {inputs}\nDice: {dice}"


def one_line(name: str) -> str:
    """So that a name cannot pass for a line of a list."""
    return " ".join(name.split())


def _choice_line(choice: Json) -> str:
    line = f"- {choice['id']}: {choice['prefix']}{choice['label']}" + " (current)" * ("current" in choice)
    if inputs := choice["inputs"]:
        names = (name + " (required)" * (name in inputs.get("required", ())) for name in inputs["properties"])
        line += f" [inputs: {', '.join(names)}]"
    return one_line(f"{line} [first ask the user: {choice['confirm']}]" if choice["confirm"] else line)
