from handhold.odds.cp.work import WORK_LIMIT
from tests.odds.guide import GUIDE, tables


def test_the_tables_are_current():
    assert tables() in GUIDE.read_text(encoding="utf-8"), "run: python -m tests.odds.guide"


def test_the_work_limit_is_stated():
    assert f"{WORK_LIMIT:,}" in GUIDE.read_text(encoding="utf-8")
