import json
from itertools import islice

import pytest
from msgspec.structs import replace

from smartcube.analysis.breakdown import break_down
from smartcube.analysis.result import Method
from smartcube.errors import SmartcubeError
from smartcube.solver.plan import Options
from smartcube.solves.solve import Event, Solve
from smartcube.storage import analyses as module
from smartcube.storage.analyses import Analyses, Span, choose_method, forget_analyses
from smartcube.storage.library import Library
from tests.people import blind_attempts, timed_solves


@pytest.fixture
def library():
    with Library.open() as library:
        yield library


def filled(analyses, span):
    while waiting := analyses.waiting(span):
        analyses.fill(waiting)
    return break_down(analyses.digests(span))


def test_the_mean_of_each_step_is_cubeasts(library, shared):
    for solve in timed_solves(shared, 40):
        library.add(solve)
    lines = (shared / "people" / "timed-solves.jsonl").read_text().splitlines()
    ends = [json.loads(line)["end_ms"] for line in islice(lines, 40)]
    cfop = filled(Analyses(library), Span())[Method.CFOP]
    assert cfop.solved == 40
    for step, before in ("oll", "pair-4"), ("pll", "oll"):
        expected = sum(end[step] - end[before] for end in ends) / 40
        assert cfop.mean_ms(step) == pytest.approx(expected, rel=0.01)


def test_a_span_is_a_session_or_dates_and_leaves_out_practice(library, shared):
    solves = timed_solves(shared, 4)
    ids = [library.add(solve) for solve in solves]
    library.add(replace(solves[0], demo=True))
    library.set_counts(ids[:1], False)
    analyses = Analyses(library)
    assert list(analyses.waiting(Span())) == ids[:0:-1]
    assert len(analyses.waiting(Span(with_practice=True))) == 4
    assert list(analyses.waiting(Span(since=solves[1].date, until=solves[2].date))) == [ids[1]]
    assert not analyses.waiting(Span(library.make_session("Other").id))


def test_a_chosen_method_outlasts_a_rebuild_and_an_undone_delete(library, shared):
    solve_id = library.add(*timed_solves(shared, 1))
    analyses = Analyses(library)
    assert list(filled(analyses, Span())) == [Method.CFOP]
    choose_method(library, solve_id, Method.ROUX)
    assert list(filled(analyses, Span())) == [Method.ROUX]
    forget_analyses(library)
    library.restore(library.delete([solve_id]))
    assert list(filled(analyses, Span())) == [Method.ROUX]
    choose_method(library, solve_id, None)
    assert analyses.of(solve_id).method is Method.CFOP


def test_a_new_analyser_or_new_letters_put_digests_out_of_date(library, shared, monkeypatch):
    library.add(*timed_solves(shared, 1))
    attempt = library.add(*blind_attempts(shared, 1))
    blind = Span(event=Event.BLINDFOLD)
    for span in Span(), blind:
        filled(Analyses(library), span)
    relettered = Analyses(library, Options(letters="XWVUTSRQPONMLKJIHGFEDCBA"))
    assert (list(relettered.waiting(Span())), list(relettered.waiting(blind))) == ([], [attempt])
    monkeypatch.setattr(module, "VERSION", module.VERSION + 1)
    assert len(Analyses(library).waiting(Span())) == 1


def test_a_solve_with_no_turns_is_counted_once_and_one_deleted_meanwhile_is_not(library):
    ids = [library.add(Solve(9000)), library.add(Solve(8000))]
    analyses = Analyses(library)
    library.delete(ids[1:])
    assert analyses.fill(ids) >= 1
    assert filled(analyses, Span())[None].attempts == 1


def test_damaged_digests_say_so_and_are_rebuilt(library, shared):
    library.add(*timed_solves(shared, 1))
    analyses = Analyses(library)
    filled(analyses, Span())
    with library.database.writing() as connection:
        connection.execute("UPDATE analyses SET digest = x'ff00'")
    with pytest.raises(SmartcubeError, match="Analyse again"):
        filled(analyses, Span())
    forget_analyses(library)
    assert filled(analyses, Span())[Method.CFOP].solved == 1


def test_advice_rests_on_the_latest_solves_that_count_and_have_turns(library, shared, monkeypatch):
    monkeypatch.setattr(module, "LATEST_SOLVES", 2)
    *own, demo, practice = timed_solves(shared, 5)
    ids = [library.add(solve) for solve in own]
    for solve in replace(demo, demo=True), replace(practice, counts=False), Solve(9000, date=2e9):
        library.add(solve)
    analyses = Analyses(library)
    assert list(analyses.waiting(Span().for_advice)) == ids[:0:-1]
    filled(analyses, Span())
    assert analyses.ranking(Span()).solves == 2
