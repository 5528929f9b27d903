import pytest

from smartcube.storage.library import Library, transfer


@pytest.fixture
def library():
    with Library.open() as opened:
        yield opened


@pytest.fixture
def load(library, tmp_path):
    def import_data(data, into=library, **options):
        path = tmp_path / "export.txt"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return transfer.finish(transfer.import_file(into, path, **options))

    return import_data
