"""The command as a process, on a machine that fails it."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest

from smartcube import __version__

COMMAND = [sys.executable, "-m", "smartcube"]
SAMPLE = Path(__file__).parents[1] / "storage/library/samples/cstimer.txt"

posix = pytest.mark.skipif(os.name != "posix", reason="It needs signals, or a shell.")


def run(*arguments, **variables):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, env=os.environ | variables)


def in_shell(line):
    """`"$@"` is the command."""
    command = ["sh", "-c", line, "sh", *COMMAND]
    return subprocess.run(command, capture_output=True, text=True)


def after(preparation, *arguments):
    code = (
        "import os, signal, sys\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"{preparation}\n"
        "from gui.main import main; main()"
    )
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def signal_at(event, name, part):
    """Code that signals its process once, when Python audits this event about this part."""
    return (
        "sent = []\n"
        "def hook(event, about):\n"
        f"    if event == {event!r} and {part!r} in str(about[0]) and not sent:\n"
        f"        sent.append(1); os.kill(os.getpid(), signal.{name})\n"
        "sys.addaudithook(hook)"
    )


def test_the_module_is_the_command_and_knows_its_version():
    ran = run("--version")
    assert (ran.returncode, ran.stdout) == (0, f"smartcube {__version__}\n".encode())


def test_json_is_utf_8_whatever_the_code_page(smartcube, tmp_path):
    solve = [[0, 9000], "R U", "魔方 ×", 1_700_000_000]
    (tmp_path / "solves.txt").write_text(json.dumps({"session1": [solve]}))
    smartcube("import", tmp_path / "solves.txt")
    listed = run("history", "--json", PYTHONIOENCODING="cp1252").stdout.decode()
    assert json.loads(listed)["solves"][0]["comment"] == "魔方 ×"
    assert "?? ×" in run("history", PYTHONIOENCODING="cp1252").stdout.decode("cp1252")


@pytest.mark.skipif(not Path("/dev/full").exists() or os.name != "posix", reason="No /dev/full.")
@pytest.mark.parametrize("arguments", ["--version", "explain R --json", "export"])
def test_a_full_output_gets_one_sentence(arguments):
    ran = in_shell(f'"$@" {arguments} >/dev/full')
    assert ran.returncode == 1
    assert ran.stderr == "Cannot write to standard output: No space left on device.\n"


@posix
def test_a_backup_that_is_cut_short_is_no_success(tmp_path):
    limited = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (65_536, 65_536))"
    ran = after(
        f"{limited}\nimport io; sys.stdout = io.TextIOWrapper(io.FileIO(sys.argv.pop(), 'w'))\n"
        "from smartcube.cli.app import app\n"
        "app.command('backup')(lambda: sys.stdout.buffer.write(bytes(100_000)) and None)",
        "backup",
        tmp_path / "backup",
    )
    assert ran.returncode == 1
    assert ran.stderr == "Cannot write to standard output: File too large.\n"


@posix
@pytest.mark.parametrize(
    ("line", "code", "said"),
    [
        ("export >&-", 1, "Cannot write to standard output: it is closed.\n"),
        ("solve --batch - <&-", 1, "Cannot read standard input: it is closed.\n"),
        ("explain Q 2>&-", 1, ""),
        (f"import '{SAMPLE}' 2>&- >/dev/null", 0, ""),
    ],
    ids=range(4),
)
def test_a_closed_stream_gives_no_traceback(line, code, said):
    ran = in_shell(f'"$@" {line}')
    assert (ran.returncode, ran.stdout, ran.stderr) == (code, "", said)


def test_a_reader_that_has_had_enough_ends_the_command_quietly():
    command = [*COMMAND, "solve", "--batch", "-"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.close()
        process.stdin.write(b"R U\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_an_endless_pipe_is_refused():
    command = [*COMMAND, "solve", "--batch", "-"]
    with subprocess.Popen(command, bufsize=0, stdin=PIPE, stderr=PIPE) as process:
        with suppress(OSError):
            while True:
                process.stdin.write(b"R U " * 10_000)
        assert (process.stderr.read().count(b"\n"), process.wait()) == (1, 1)


@posix
@pytest.mark.parametrize("module", ["typer", "gui.window"])
def test_ctrl_c_during_the_imports_ends_it_at_once(module):
    ran = after(signal_at("import", "SIGINT", module))
    assert (ran.returncode, ran.stderr) == (-signal.SIGINT, "")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_while_the_window_is_being_built_closes_it(name):
    ran = after(signal_at("open", name, ".qss"), "demo")
    assert (ran.returncode, "Traceback" in ran.stderr) == (0, False)


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_export_that_is_stopped_leaves_no_scratch_files(tmp_path, name):
    folder = tmp_path / "backups"
    folder.mkdir()
    ran = after(signal_at("os.rename", name, str(folder)), "export", folder / "solves.csv")
    assert (ran.returncode, ran.stderr) == (128 + getattr(signal, name), "")
    assert not list(folder.iterdir())


@posix
@pytest.mark.parametrize("ctrl_c", ["default_int_handler", "SIG_IGN"])
def test_sigterm_lets_a_task_finish_closing(ctrl_c):
    preparation = f"""
import asyncio
from smartcube.cli.app import app
signal.signal(signal.SIGINT, signal.{ctrl_c})
async def link():
    try:
        asyncio.get_running_loop().call_soon(os.kill, os.getpid(), signal.SIGTERM)
        await asyncio.sleep(100)
    finally:
        await asyncio.sleep(0.01)
        print("closed")
app.command("link")(lambda: asyncio.run(link()))
"""
    ran = after(preparation, "link")
    assert (ran.returncode, ran.stdout, ran.stderr) == (143, "closed\n", "")
