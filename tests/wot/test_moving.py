from fractions import Fraction

import pytest

from tablewright import wot
from tablewright.errors import InputError
from tablewright.wot import maths

SCOUT = wot.pace(endurance="d8", quickness="d6", sprinting=2)
SEVEN, ONES, BOTCH = (wot.check(die=6, rank=2, rolled=dice) for dice in ("7,2,3", "1,1,5", "1,1,1"))


def test_movement_is_endurance_plus_quickness_less_encumbrance():
    assert SCOUT == (14, 42, 10, 70, 14, 8, 28)
    assert wot.pace(endurance=6, quickness=6, encumbrance=1).to_dict()["forced_miles"] == 16.5
    assert wot.pace(endurance=2, quickness=2, encumbrance=6).movement == 0
    assert wot.pace(endurance=6, quickness=6, encumbrance=1, movement=30).movement == 29


def test_round_eleven_of_a_run_is_the_first_fatigue_round():
    assert wot.run(SCOUT, rounds_before=9)[:3] == (42, False, 0)
    assert wot.run(SCOUT, rounds_before=10)[:3] == (42, True, 1)


def test_a_runner_adds_the_roll_once_unless_it_fails_on_ones():
    assert [wot.run(SCOUT, roll=roll).paces for roll in (SEVEN, ONES)] == [49, 42]


def test_a_runners_botch_makes_every_later_round_a_fatigue_round():
    stride = wot.run(SCOUT, roll=BOTCH)
    assert stride.winded and not stride.fatigue_round
    assert wot.run(SCOUT, rounds_before=1, winded=True) == (42, True, 1, True, False)


def test_a_sprinter_adds_twice_the_roll():
    assert wot.sprint(SCOUT, roll=SEVEN)[:3] == (84, True, 1)
    assert wot.sprint(SCOUT, roll=ONES).paces == 70
    assert wot.sprint(SCOUT, roll=SEVEN, rules={"sprint_bonus": "movement"}).paces == 140


def test_a_botched_sprint_stops_at_once():
    stride = wot.sprint(SCOUT, roll=BOTCH)
    assert (stride.paces, stride.stopped) == (0, True)


def test_fatigue_takes_fortitude_down_to_zero():
    cost = wot.sprint(SCOUT, rules={"fatigue_cost": 3}).cost
    assert [maths.after_fatigue(fortitude, cost) for fortitude in (5, 2)] == [2, 0]


def test_the_free_hours_of_a_march_need_no_roll():
    assert wot.march(SCOUT, hours=1, rolled="").miles == Fraction(7, 4)
    assert wot.march(SCOUT, hours=8, rolled="").miles == 14
    assert wot.march(SCOUT, hours=8, forced=True, rolled="").miles == 28


def test_each_extra_hour_is_harder_and_a_failure_ends_the_day():
    day = wot.march(SCOUT, hours=12, rolled="2,2,2")
    assert [check.target for check in day.checks] == [1, 2, 3]
    assert (day.hours, day.miles, day.halted, day.botched) == (10, Fraction(35, 2), True, False)
    assert wot.march(SCOUT, hours=9, rolled="1").botched
    assert wot.march(SCOUT, hours=9, rolled="4", rules={"march_base": 4}).halted


def test_free_forced_hours_stay_free_after_the_eighth_hour():
    day = wot.march(SCOUT, hours=8, forced=True, after=wot.march(SCOUT, hours=8), rolled="")
    assert (day.miles, day.extra_hours) == (42, 0)
    assert wot.march(SCOUT, hours=1, after=day, rolled="5").extra_hours == 1
    with pytest.raises(InputError, match="24"):
        wot.march(SCOUT, hours=9, after=day)
