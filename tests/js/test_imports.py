"""How the browser code's modules depend on each other."""

import re
from graphlib import TopologicalSorter

from tests.support.server import ROOT

WEB = ROOT / "service" / "handhold" / "web"
# A type that is named in a comment is never loaded, so it does not count.
COMMENT = re.compile(r"/\*\*.*?\*/", re.DOTALL)
IMPORT = re.compile(r'(?:from |import\(?\s*)"(\.[^"]+)"')


def imports():
    return {
        module: {
            (module.parent / name).resolve() for name in IMPORT.findall(COMMENT.sub("", module.read_text("utf-8")))
        }
        for module in WEB.resolve().rglob("*.js")
    }


def client_of(module):
    return module.relative_to(WEB.resolve()).parts[0]


def test_no_modules_import_each_other_in_a_cycle():
    graph = imports()
    assert set(TopologicalSorter(graph).static_order()) == set(graph)


def test_the_clients_share_only_the_common_folder():
    pairs = {(client_of(module), client_of(each)) for module, named in imports().items() for each in named}
    crossings = {(importer, imported) for importer, imported in pairs if importer != imported}
    assert crossings == {("page", "common"), ("foundry", "common"), ("roll20", "common")}
