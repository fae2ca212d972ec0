"""One blow: the attack's dice, then on a hit the weapon's, then in melee the Strength die."""

from dataclasses import replace
from functools import lru_cache

from tablewright.core.play import turns
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, State
from tablewright.core.ruling import Ruling, from_roll, total_of
from tablewright.dice.notation import parse
from tablewright.dice.roller import roll_expression
from tablewright.dice.tree import Expression
from tablewright.probability.chance import Chance
from tablewright.wot.play import standing, trials, wounds
from tablewright.wot.rolls.damage import surging
from tablewright.wot.sheets.derived import Strike, Trial


@lru_cache(maxsize=256)
def damage_dice(notation: str) -> Expression:
    return surging(parse(notation))


@lru_cache(maxsize=256)
def mean_wound(notation: str, absorbs: int = 0) -> Chance:
    from tablewright.probability.distribution import Distribution

    return Distribution(damage_dice(notation)).mean_at_least(absorbs).plus(Chance.of(-absorbs))


def begin_attack(scene: Scene, who: Character, strike: Strike) -> None:
    """Spend the main action, and the free one too if the weapon has yet to be drawn."""
    turns.spend(scene, who, "main")
    if standing.must_draw(scene.state, who, strike):
        ready = can_draw(scene.state, who)
        scene.require(ready, f"{who.name} has no free action with which to draw the {strike.name}.")
        if ready and scene.state.fight:
            scene.state.fight.spent[who.id].append("free")
        scene.say(f"{who.name} draws the {strike.name}.", who)
    who.marks["weapon"] = strike.name


def can_draw(state: State, who: Character) -> bool:
    return "draw" in state.rules.free_actions and not turns.has_spent(state, who, "free")


def _trial(who: Character, strike: Strike, target: Character, bonus: int) -> Trial:
    parts = strike.modifiers + standing.boosts(who, "hit") + trials.given(bonus)
    title = f"{who.name} attacks {target.name} ({strike.name})"
    return Trial(title, strike.die, strike.rank, parts, f"{who.name}'s attack")


def odds(
    state: State, who: Character, strike: Strike, target: Character, bonus: int
) -> tuple[Chance, Chance]:
    """The chance to hit, and the mean Body lost, misses included."""
    needed, _ = standing.to_be_hit(state, target, strike.missile)
    hit = trials.odds(state, _trial(who, strike, target, bonus), needed).success
    stopped = standing.absorbs(state, target) - total_of(standing.boosts(who, "damage"))
    return hit, hit.times(mean_wound(strike.damage, stopped))


def blow(
    scene: Scene,
    who: Character,
    strike: Strike,
    target: Character,
    bonus: int = 0,
    total: int | None = None,
    damage: int | None = None,
) -> bool:
    """Whether it hit. `total` and `damage` are what a player announced."""
    needed, reasons = standing.to_be_hit(scene.state, target, strike.missile)
    check = trials.roll(scene, _trial(who, strike, target, bonus), needed, total)
    if scene.telling:
        outcome = {"success": "hit", "failure": "miss"}.get(check.outcome, check.outcome)
        scene.rule(replace(check, outcome=outcome, reasons=reasons), who, target)
    if not check.succeeded:
        return False
    if damage is None:
        roll = roll_expression(damage_dice(strike.damage), scene.dice, "damage")
        extra = standing.boosts(who, "damage")
        damage = max(roll.total + total_of(extra), 0)
        if scene.telling:
            # Shown as the sheet has it, since the notation for surging means nothing to a player.
            written = roll._replace(expression=parse(strike.damage))
            scene.rule(from_roll("Damage", written, extra), who, target)
    else:
        scene.rule(Ruling(title="Damage", rolled=f"announced {damage}", total=damage), who, target)
    wounds.take_blow(scene, target, damage)
    return True
