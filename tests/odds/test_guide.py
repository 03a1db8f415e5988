from handhold.odds.cp.work import WORK_LIMIT
from tests.manual.pages import blocks, run_in_one_shell
from tests.odds.guide import GUIDE, tables


def test_the_tables_are_current():
    assert tables() in GUIDE.read_text(encoding="utf-8"), "run: python -m tests.odds.guide"


def test_the_work_limit_is_stated():
    assert f"{WORK_LIMIT:,}" in GUIDE.read_text(encoding="utf-8")


def test_the_design_example_prints_what_the_page_shows(live):
    [(script, shown)] = blocks("docs/odds.md", "sh")
    assert run_in_one_shell([script], live.url) == [shown]
