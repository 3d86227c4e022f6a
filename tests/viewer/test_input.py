"""Scripts, the mouse, the clock and the key tables."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from diorama.errors import UserError
from diorama.scenes.input import KEY_NAMES
from diorama.scenes.registry import SCENES, scene_class
from diorama.viewer.clock import Clock
from diorama.viewer.keys import GLOBAL_KEYS
from diorama.viewer.mouse import Mouse
from diorama.viewer.script import Action, Journal, parse_script


def test_a_script_as_people_type_it():
    expected = [Action("tab", shift=True), Action("up"), Action("up"), Action("wait", (600,)), Action("-")]
    assert (
        parse_script("shift+tab,up*2,wait:600,-") == parse_script(" Shift + Tab, UP,up ,wait: 600,minus,") == expected
    )


@pytest.mark.parametrize(
    ("script", "message"),
    [("tabb", "did you mean tab"), ("wait:-1", "whole number"), ("wait", "whole"), ("click:1:nan", "2 numbers")],
)
def test_a_bad_script_says_why(script, message):
    with pytest.raises(UserError, match=message):
        parse_script(script)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*"+:*,-.019e²٣ ", "wait", "shift+", "click", "size", "up", "inf"]) | st.text(max_size=2))
)
def test_any_script_is_refused_or_prints_back_to_itself(pieces):
    with suppress(UserError):
        actions = parse_script("".join(pieces))
        assert parse_script(",".join(map(str, actions))) == actions


@pytest.mark.parametrize(
    ("script", "kinds"),
    [
        ("click:5:5", "move press click"),
        ("drag:5:5:7:5", "move press click"),
        ("rightdrag:5:5:50:5", "move press drag drop"),
        ("leftup:1:1,leftdown:1:1,rightdown:1:1,rightup:1:1,leftup:1:1", "press click"),
    ],
)
def test_buttons_become_clicks_and_drags(script, kinds):
    mouse = Mouse()
    assert [event.kind for action in parse_script(script) for event in mouse.events(*action)] == kinds.split()


def test_the_journal_merges_waits_and_stays_bounded():
    journal = Journal()
    for action in parse_script("wait:2,wait:3,move:1:1,move:2:2,up"):
        journal.add(action)
    assert (str(journal), journal.complete) == ("wait:5,move:2:2,up", True)
    for action in parse_script("up*9999"):
        journal.add(action)
    assert (str(journal).count(",") + 1, journal.complete) == (Journal.LIMIT, False)


@pytest.mark.parametrize("rate", [7, 60, 144])
def test_steps_follow_time_at_any_frame_rate(rate):
    clock = Clock()
    assert sum(clock.steps_due(1 / rate, 0.01) for _ in range(10 * rate)) == 1000


def test_catching_up_is_bounded_but_for_recordings():
    clock = Clock()
    assert clock.steps_due(3600, 0.01) == 25
    clock.took(25, lambda: 2500)
    assert [clock.steps_due(0.2, 0.01), clock.steps_due(3, 0.01, bounded=False)] == [1, 300]


@pytest.mark.parametrize("scene", [None, *SCENES])
def test_key_tables_name_real_keys_once(scene):
    table = scene_class(scene).keys if scene else GLOBAL_KEYS
    chords = [chord for row in table for each in row.actions for chord in each.split()]
    assert len(chords) == len(set(chords))
    assert {chord.removeprefix("ctrl+").removeprefix("shift+") for chord in chords} <= KEY_NAMES
    assert all(row.help and (row.actions or row.label) for row in table)
