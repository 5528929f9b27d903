import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from smartcube.cube.state import Cube
from smartcube.session.link import Device
from smartcube.storage.cubes import KnownCubes

GAN = Device("GAN12ui--B3C", "gan-gen2", "E4:E0:99:D4:EB:3C", "E4:E0:99:D4:EB:3C")
MOYU = Device("WCU_MY32_AF9E", "moyu", "5C1B9D1E-0000-4000-8000-1F2E3D4C5B6A", "CF:30:16:00:AF:9E")
CORRECTION = Cube.of("R U").facelets


def change(home, statement):
    with closing(sqlite3.connect(home / "cubes.sqlite")) as database, database:
        database.execute(statement)


def test_looking_creates_nothing(home):
    known = KnownCubes()
    assert (known.last(), known.macs(), known.correction(GAN.key)) == (None, {}, None)
    assert not home.exists()


def test_the_last_cube_and_every_mac_outlive_the_run():
    KnownCubes().remember(MOYU)
    KnownCubes().remember(GAN)
    assert KnownCubes().last() == GAN
    assert KnownCubes().macs()[MOYU.key] == MOYU.mac


def test_a_guess_that_worked_is_a_guess_no_longer():
    KnownCubes().remember(Device(MOYU.name, MOYU.protocol, MOYU.address, MOYU.mac, guessed=True))
    assert KnownCubes().last() == MOYU


def test_a_correction_belongs_to_one_cube_until_it_is_cleared():
    KnownCubes().set_correction(GAN.key, CORRECTION)
    assert KnownCubes().correction(GAN.key) == CORRECTION
    assert KnownCubes().correction(MOYU.key) is None
    KnownCubes().set_correction(GAN.key, None)
    assert KnownCubes().correction(GAN.key) is None


def test_two_running_copies_keep_each_others_facts():
    keys = [f"cube {number}" for number in range(6)]
    with ThreadPoolExecutor(2) as copies:
        list(copies.map(lambda key: KnownCubes().set_correction(key, CORRECTION), keys))
    assert [KnownCubes().correction(key) for key in keys] == [CORRECTION] * 6


def test_a_damaged_file_is_set_aside(home):
    home.mkdir()
    (home / "cubes.sqlite").write_bytes(b"noise" * 100)
    KnownCubes().remember(GAN)
    assert KnownCubes().last() == GAN
    assert (home / "cubes.damaged").read_bytes() == b"noise" * 100


def test_a_damaged_value_is_unknown(home):
    known = KnownCubes()
    known.remember(GAN)
    known.set_correction(GAN.key, CORRECTION)
    change(home, "UPDATE facts SET value = substr(value, 2)")
    assert (known.last(), known.correction(GAN.key)) == (None, None)


def test_a_newer_file_is_left_alone(home, caplog):
    KnownCubes().remember(GAN)
    change(home, "PRAGMA user_version = 99")
    before = (home / "cubes.sqlite").read_bytes()
    KnownCubes().remember(MOYU)
    assert (home / "cubes.sqlite").read_bytes() == before
    assert "newer smartcube" in caplog.text


def test_a_full_disk_loses_nothing_old_and_keeps_the_new_for_this_run(monkeypatch, caplog):
    KnownCubes().remember(GAN)
    connect = sqlite3.connect

    def connect_without_room(*arguments, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(sqlite3, "connect", connect_without_room)
    known, bulky = KnownCubes(), Device("G" * 9000, "gan-gen2", GAN.address, GAN.mac)
    known.remember(bulky)
    assert (known.last(), KnownCubes().last()) == (bulky, GAN)
    assert "disk is full" in caplog.text


def test_a_file_of_the_first_release_opens_whole(home):
    home.mkdir()
    shutil.copy(Path(__file__).with_name("cubes-v1.sqlite"), home / "cubes.sqlite")
    known = KnownCubes()
    assert (known.last(), known.correction(GAN.key)) == (GAN, CORRECTION)
    assert known.macs() == {GAN.key: GAN.mac, MOYU.key: MOYU.mac}


def test_one_object_serves_many_threads():
    known, keys = KnownCubes(), [f"cube {number}" for number in range(8)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda key: known.set_correction(key, CORRECTION), keys))
    assert [known.correction(key) for key in keys] == [CORRECTION] * 8
