"""Plans that use the user's own algorithms. They read the library, so run them elsewhere."""

from contextlib import suppress

from smartcube.algs.sheet import OwnAlgorithms
from smartcube.cube import Cube
from smartcube.session.messages import Planned, WantPlan
from smartcube.session.planning import Prepared, fulfil
from smartcube.solver.plan import Options, Plan, Style


def fulfil_with_own(want: WantPlan, seed: int) -> Planned | Prepared:
    return fulfil(want, seed, _own(want.wish.options))


def plan_with_own(cube: Cube, options: Options) -> Plan:
    from smartcube.solver.planner import plan

    return plan(cube, options, _own(options))


def _own(options: Options) -> OwnAlgorithms:
    from smartcube.storage.library import LibraryError
    from smartcube.storage.sheets import own_algorithms

    if options.style is Style.THREE_STYLE:
        with suppress(LibraryError):  # The timer reports that. The built-in sheet still solves.
            return own_algorithms()
    return ()
