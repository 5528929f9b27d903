import doctest
from pathlib import Path


def test_the_python_in_the_readme_runs():
    results = doctest.testfile(str(Path(__file__).parents[1] / "README.md"), module_relative=False)
    assert results.attempted > 0
    assert results.failed == 0
