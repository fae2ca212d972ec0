import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from tablewright import SeededDice, SystemDice, roll
from tablewright.dice.sources import GAMMA, mix, new_seed


def test_seeds_give_the_same_faces_in_every_release():
    outputs = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [mix(GAMMA * step) for step in (1, 2, 3)] == outputs
    assert SeededDice(0).throw(3, 20, "") == [18, 9, 1]
    assert roll("3d20", seed=0).total == 28


def test_picked_seeds_fit_javascript():
    assert 0 <= new_seed() < 2**53


@pytest.mark.parametrize("source", [lambda: SeededDice(1), SystemDice], ids=["seeded", "system"])
@pytest.mark.parametrize("sides", [2, 6, 20])
def test_faces_are_fair(source, sides):
    counts = Counter(source().throw(sides * 3000, sides, ""))
    assert sorted(counts) == list(range(1, sides + 1))
    # Fair dice pass 120 less than once in 10^15 runs.
    assert sum((count - 3000) ** 2 / 3000 for count in counts.values()) < 120


@pytest.mark.parametrize("source", [lambda: SeededDice(1), SystemDice], ids=["seeded", "system"])
def test_huge_dice_have_no_rounding_bias(source):
    # 2^32 is 16/3 times the sides, so without redraws every third face would come up 6 times in 16.
    thirds = Counter(face % 3 for face in source().throw(60_000, 3 * 2**28, ""))
    assert all(abs(thirds[rest] - 20_000) < 1000 for rest in range(3))


def test_threads_share_a_seeded_stream_without_loss():
    dice = SeededDice(5)
    with ThreadPoolExecutor(8) as pool:
        totals = list(pool.map(lambda _: roll("200d20", dice=dice).total, range(100)))
    assert sum(totals) == roll("20000d20", seed=5).total


def test_threads_get_their_own_system_dice():
    with ThreadPoolExecutor(8) as pool:
        pools = set(pool.map(lambda _: roll("200d20").pools, range(100)))
    assert len(pools) == 100


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_rolls_its_own_dice():
    script = (
        "import os, tablewright as t; t.roll('d6'); child = os.fork(); child and os.wait();"
        "print(t.roll('40d20'))"
    )
    lines = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert len(set(lines)) == 2
