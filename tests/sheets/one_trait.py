"""A sheet in each GURPS format, with one trait that matters."""

from handhold.sheets.reading import read_sheet
from tests.sheets.samples import raw, read


def gcs(name="Luck", **more):
    return read("thief.gcs", {"traits": [{"name": name, **more}]})


def foundry(name="Luck", **more):
    return read("foundry-gurps.json", {"system.ads": {"00000": {"name": name, **more}}})


def foundry_1(name="Luck", **more):
    return read("foundry-gurps-1.json", {"items.3.name": name, "items.3.system": {"disabled": False, **more}})


def gca5(name="Luck", more=""):
    return read_sheet(raw("scout.gca5").replace(b"Catfall</name>", f"{name}</name>{more}".encode()))


def modifier(name, value, more=""):
    return f"<modifiers><modifier><name>{name}</name><value>{value}</value>{more}</modifier></modifiers>"
