"""What a character does when nobody chooses for it."""

from math import inf

from tablewright.core.play import turns
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, State
from tablewright.core.play.tactics import Tactics, pick_target
from tablewright.errors import LimitError
from tablewright.wot.play import blows, standing
from tablewright.wot.sheets.derived import Strike


def best_attack(attacks: tuple[Strike, ...]) -> Strike:
    """The first with the most mean damage if every blow lands. It needs no foe, so it can be settled once."""
    return attacks[0] if len(attacks) == 1 else max(attacks, key=_mean_damage)


def _mean_damage(strike: Strike) -> float:
    try:
        return strike.times * blows.mean_wound(strike.damage).value
    except LimitError:
        # Only a great heap of dice is too costly to work out.
        return inf


def chosen_attack(state: State, who: Character) -> Strike | None:
    """The best, or else the weapon in hand if the best cannot be drawn."""
    if not (attacks := standing.derived(state, who).attacks):
        return None
    strike = best_attack(attacks)
    out_of_reach = standing.must_draw(state, who, strike) and not blows.can_draw(state, who)
    return standing.in_hand(state, who) if out_of_reach else strike


def play_turn(scene: Scene, who: Character, tactics: Tactics) -> None:
    state = scene.state
    if not (strike := chosen_attack(state, who)) or not turns.standing(state, who.enemy):
        return
    blows.begin_attack(scene, who, strike)
    for _ in range(strike.times):
        if enemies := turns.standing(state, who.enemy):
            blows.blow(scene, who, strike, pick_target(scene, enemies, tactics))
