import pytest

from tests.tour import ROUTES, walk


@pytest.mark.parametrize("route", ROUTES)
def test_no_state_has_clipped_text_an_empty_box_or_a_key_with_two_meanings(user, route):
    states = dict(walk(route, user))
    assert states
    assert {name: faults for name, faults in states.items() if faults} == {}
