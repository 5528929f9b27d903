"""Whether results can be trusted: real solves, handled as people do, as `demo --play` runs."""

import argparse
from pathlib import Path

from protocols.registry import PROTOCOLS
from smartcube.simulation.faults import Weather
from tests.activities.people import HANDLINGS, plainly, played, real_solves


def by_handling(solves):
    """The solves take the ten protocols in turn."""
    print("| Handling | Counted once | Others that counted | Worst error |\n|---|---|---|---|")
    models = list(PROTOCOLS)
    for shift, handling in enumerate(HANDLINGS):
        errors, others = [], 0
        for at, solve in enumerate(solves):
            found = played(
                handling(solve), solve.scramble, models[(at + shift) % len(models)], seed=at
            )
            offs = sorted(abs(each.ms - solve.ms) for each in found if each.counts)
            errors += offs[:1]
            others += len(offs[1:])
        name = handling.__name__.replace("_", " ")
        print(
            f"| {name} | {len(errors)} of {len(solves)} | {others} | {max(errors)} ms |", flush=True
        )


def by_protocol(solves, weather, seed):
    print("\n| Protocol | Count | Kept as practice | Worst error that counts |\n|---|---|---|---|")
    for model in PROTOCOLS:
        errors, practice = [], 0
        for at, solve in enumerate(solves, seed):
            for found in played(plainly(solve), solve.scramble, model, weather, at):
                errors += [abs(found.ms - solve.ms)] if found.counts else []
                practice += not found.counts
        shares = f"{len(errors) / len(solves):.0%} | {practice / len(solves):.0%}"
        print(f"| {model} | {shares} | {max(errors)} ms |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--faults", type=Weather, default=Weather.LOSSY)
    parser.add_argument("--seed", type=int, default=0, help="Unless 0, only the faults are run.")
    arguments = parser.parse_args()
    solves = list(real_solves(arguments.shared))
    if not arguments.seed:
        by_handling(solves)
    by_protocol(solves, arguments.faults, arguments.seed)


if __name__ == "__main__":
    main()
