"""How a userscript manager tells scripts apart, and where it runs them, as Violentmonkey's source does it."""

import re

import requests


def served(server):
    return requests.get(f"{server.url}/roll20/handhold.user.js", timeout=30).text


def declared(script, name):
    return re.findall(rf"^// @{name} +(.+)$", script, re.MULTILINE)


def runs_at(script, url):
    """A pattern covers the path and the query, but not the fragment."""
    patterns = (".*".join(map(re.escape, pattern.split("*"))) for pattern in declared(script, "match"))
    return any(re.fullmatch(pattern, url.partition("#")[0]) for pattern in patterns)


def _identity(script):
    return declared(script, "name"), declared(script, "namespace")


def _version(script):
    return [int(part) for part in declared(script, "version")[0].split(".")]


def install(scripts, new):
    """A script that is installed by hand replaces one with the same name and namespace."""
    return [*(each for each in scripts if _identity(each) != _identity(new)), new]


def update(script):
    """An update takes the place of the script that asked for it, whatever its name and namespace."""
    offered = requests.get(declared(script, "updateURL")[0], timeout=30).text
    if _version(offered) <= _version(script):
        return script
    return requests.get(declared(script, "downloadURL")[0], timeout=30).text
