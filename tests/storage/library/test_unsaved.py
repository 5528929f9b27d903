import pytest

from smartcube.solves.solve import Solve
from smartcube.storage.library import LibraryError, UnsavedSolves, database
from tests.storage.library.helpers import FULL, stored


@pytest.fixture
def refused(library, monkeypatch):
    """Tries to save while another program holds the library."""
    monkeypatch.setattr(database, "WAIT_SECONDS", 0)

    def save(solve):
        unsaved = UnsavedSolves()
        with library.database.writing(), pytest.raises(LibraryError):
            unsaved.save(solve)
        return unsaved

    return save


def test_a_solve_waits_for_the_next_start(library, refused):
    assert refused(FULL).waiting == UnsavedSolves().waiting == [FULL]
    assert UnsavedSolves().retry() == [1]
    assert (stored(library), UnsavedSolves().waiting) == ([FULL], [])


def test_it_is_saved_once_even_if_its_file_outlives_a_crash(library, refused):
    unsaved = refused(FULL)
    (file,) = library.path.with_name("unsaved").iterdir()
    kept = file.read_bytes()
    unsaved.retry()
    file.write_bytes(kept)
    assert (unsaved.retry(), stored(library), file.exists()) == ([], [FULL], False)


def test_with_nowhere_to_write_it_waits_in_memory_for_the_next_solve(library, refused):
    library.path.with_name("unsaved").touch()
    unsaved = refused(Solve(1))
    assert unsaved.save(Solve(2)) == 2
    assert (stored(library), unsaved.waiting) == ([Solve(1), Solve(2)], [])


@pytest.mark.parametrize("change", [('"version":1', '"version":2'), ('"ms":', '"ms"')])
def test_a_newer_or_damaged_file_is_left_alone(library, refused, change):
    refused(FULL)
    (file,) = library.path.with_name("unsaved").iterdir()
    file.write_text(file.read_text().replace(*change))
    assert (UnsavedSolves().retry(), file.exists()) == ([], True)
