"""The least work that a fight can take, as the simulator's peer: initiative, a random target, one attack."""

import numba
import numpy as np

# Hit points, armor class, bonus to hit, damage die and damage bonus: four against six.
PARTY = [(22, 16, 4, 8, 2), (16, 15, 1, 6, 1), (12, 14, 1, 6, 0), (8, 11, 1, 4, 0)]
FOE = (5, 13, 1, 8, 0)
_TABLE, _HEROES, _BATCHES = np.array([*PARTY, *[FOE] * 6]), len(PARTY), 50


@numba.njit(inline="always")
def _die(seed: np.uint64, sides: int) -> tuple[np.uint64, int]:
    seed += np.uint64(0x9E3779B97F4A7C15)
    bits = (seed ^ seed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return seed, 1 + (np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(32)) * sides >> 32)


@numba.njit(parallel=True)
def _victories(table: np.ndarray, each: int) -> int:
    won, everyone = 0, len(table)
    for batch in numba.prange(_BATCHES):
        seed = np.uint64(batch) << np.uint64(40)
        health, queue = np.zeros(everyone, np.int64), np.zeros(everyone, np.int64)
        alive, count = np.zeros((2, everyone), np.int64), np.zeros(2, np.int64)
        for _ in range(each):
            count[0] = count[1] = 0
            for fighter in range(everyone):
                team = int(fighter >= _HEROES)
                health[fighter], alive[team, count[team]] = table[fighter, 0], fighter
                count[team] += 1
            while count[0] > 0 and count[1] > 0:
                for fighter in range(everyone):
                    seed, speed = _die(seed, 10)
                    key, slot = (10 - speed) * 16 + fighter, fighter
                    while slot > 0 and queue[slot - 1] > key:
                        queue[slot] = queue[slot - 1]
                        slot -= 1
                    queue[slot] = key
                for key in queue:
                    fighter = key & 15
                    team = int(fighter < _HEROES)
                    if health[fighter] > 0 and count[team] > 0:
                        seed, choice = _die(seed, count[team])
                        victim = alive[team, choice - 1]
                        seed, attack = _die(seed, 20)
                        if attack + table[fighter, 2] > table[victim, 1]:
                            seed, wound = _die(seed, table[fighter, 3])
                            health[victim] -= wound + table[fighter, 4]
                            if health[victim] < 1:
                                count[team] -= 1
                                alive[team, choice - 1] = alive[team, count[team]]
            won += count[0] > 0
    return won


def party_wins(fights: int) -> float:
    return _victories(_TABLE, fights // _BATCHES) / fights
