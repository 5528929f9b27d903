import doctest
from pathlib import Path


def test_the_python_on_the_labs_page_runs_as_shown():
    page = Path(__file__).parents[2] / "docs" / "lab.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted and not failed
