"""The simulator beside a bare compiled loop. Runs alternate, so a busy moment slows both."""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import bare_loop
import tomlkit
from timing import heading, median_seconds, peak_megabytes

from tablewright.core.play.battle import DICE, WINS, Battle
from tablewright.core.play.tactics import Tactics
from tablewright.games import game_named
from tablewright.simulate.battles import Group, set_up
from tablewright.simulate.runner import run_battle

FIGHTS, RUNS = 1_000_000, 7


def record(numbers: tuple[int, ...], **more: object) -> dict[str, object]:
    hp, ac, bonus, die, plus = numbers
    attack = {"name": "weapon", "bonus": bonus, "damage": f"1d{die}+{plus}"}
    return {"game": "cnc", "name": f"Fighter {hp}", "hp": hp, "ac": ac, "attacks": [attack], **more}


def battle(scale: int) -> Battle:
    game = game_named("cnc")
    party = [Group(game.sheet.read(record(each)), scale) for each in bare_loop.PARTY]
    foes = [Group(game.sheet.read(record(bare_loop.FOE, monster=True)), 6 * scale)]
    return set_up(
        game, game.house_rules(), party, [(foes, None)], {"party": Tactics(), "foes": Tactics()}, 100
    )


def speed() -> None:
    heading("Four against six, fights a second")
    small, large = battle(1), battle(10)
    bare_loop.party_wins(100)
    samples = []
    for seed in range(RUNS):
        start = time.perf_counter()
        bare_wins = bare_loop.party_wins(FIGHTS)
        bare = FIGHTS / (time.perf_counter() - start)
        every, one, two = (run_battle(small, FIGHTS, seed, threads=threads) for threads in (None, 1, 2))
        crowd = run_battle(large, FIGHTS // 10, seed, threads=1)
        per_die = [run.seconds / run.tally.totals[DICE] * 1e9 for run in (one, crowd)]
        samples.append((bare, *(FIGHTS / run.seconds for run in (every, one, two)), *per_die))
    bare, ours, on_one, on_two, small_die, large_die = map(statistics.median, zip(*samples, strict=True))
    print(f"tablewright {ours:,.0f}, bare loop {bare:,.0f}: {ours / bare:.2f} of it")
    print(f"party wins {every.tally.totals[WINS] / FIGHTS:.4f} and {bare_wins:.4f}")
    print(f"two threads {on_two:,.0f}, one {on_one:,.0f}: {on_two / on_one:.2f} times")
    print(
        f"a die in 40 against 60 {large_die:.1f} ns, in 4 against 6 {small_die:.1f} ns: {large_die / small_die:.2f}"
    )
    print(f"plain engine {300 / run_battle(small, 300, 1, plain=True).seconds:,.0f}")


def whole_command() -> None:
    heading("The whole command")
    encounter = {
        "game": "cnc",
        "party": [record(each) for each in bare_loop.PARTY],
        "foes": [record(bare_loop.FOE, count=6)],
    }
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "fight.toml")).write_text(tomlkit.dumps(encounter), "utf-8")
        command = [sys.executable, "-m", "tablewright", "simulate", str(path), "--fights"]
        print(
            f"100,000 fights {median_seconds(lambda: subprocess.check_output([*command, '100000']), 5):.2f} s"
        )
        few, many = (peak_megabytes([*command, count]) for count in ("10000", "10000000"))
        print(f"10,000 fights {few:.0f} MB, 10,000,000 fights {many:.0f} MB: {many / few:.2f}")


if __name__ == "__main__":
    speed()
    whole_command()
