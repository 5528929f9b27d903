import time
from contextlib import closing

from smartcube.runtime.virtual import VirtualDriver
from smartcube.session.link import Device, Linked
from smartcube.simulation.demo import Demo
from smartcube.storage.recording import Recorder
from smartcube.storage.recording.listing import count_solves, list_recordings


def test_a_recording_is_listed_by_date_cube_and_solves():
    demo = Demo("gan-gen4", 3)
    with closing(Recorder()) as recorder:
        VirtualDriver(demo, record=recorder.write).run(600_000, until=lambda: demo.view.last_solve)
    (listed,) = list_recordings([recorder.path])
    assert (listed.cube, count_solves(listed)) == ("Simulated", 1)
    assert listed.date <= time.time()


def test_damaged_files_are_listed_and_missing_ones_are_not(tmp_path):
    header = b'{"format":"smartcube-recording","version":2,"started":"0001-01-01"}\n'
    contents = {"cut.gz": b"\x1f\x8b\x08", "bad.gz": b"\x1f\x8b" * 50, "empty": b"", "old": header}
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    listed = list_recordings(tmp_path / name for name in [*contents, "gone"])
    counts = {each.path.name: count_solves(each) for each in listed}
    assert counts == {"cut.gz": None, "bad.gz": None, "empty": None, "old": 0}


def test_a_real_cube_is_listed_by_its_name():
    with closing(Recorder()) as recorder:
        recorder.write(0, Linked(Device('GAN "12"', "gan-gen2", "E4:E0:99:D4:EB:3C")))
    assert [listed.cube for listed in list_recordings()] == ['GAN "12"']
