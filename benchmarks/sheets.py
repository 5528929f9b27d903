"""How long workbooks take to import: python -m benchmarks.sheets FILE..."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

TARGET_SECONDS = 3
RUNS = 3


def timed_import(path: Path) -> tuple[float, float, dict]:
    """The whole command, into an empty library: seconds on the clock, of CPU, and its result."""
    command = [sys.executable, "-c", "from gui.main import main; main()", "algs", "import"]
    with TemporaryDirectory() as home:
        began, before = time.perf_counter(), os.times()
        printed = subprocess.check_output(
            [*command, path, "--json"], env={**os.environ, "SMARTCUBE_HOME": home}
        )
        seconds, after = time.perf_counter() - began, os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    return seconds, cpu, msgspec.json.decode(printed)


def main() -> None:
    paths = list(map(Path, sys.argv[1:])) or sorted(Path("../shared/sheets").glob("*.xlsx"))
    if not paths:
        sys.exit("Name the workbooks to import.")
    print(f"Median of {RUNS} runs. The target is under {TARGET_SECONDS} s.")
    for path in paths:
        runs = sorted((timed_import(path) for _ in range(RUNS)), key=lambda run: run[0])
        seconds, cpu, result = runs[RUNS // 2]
        print(
            f"{path.name}: {result['imported']:,} algorithms, {len(result['doubtful'])} doubtful, "
            f"{seconds:.2f} s ({cpu:.2f} s of CPU)"
        )


if __name__ == "__main__":
    main()
