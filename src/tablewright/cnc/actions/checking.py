"""Checks and saves at the table, and turning undead, which is one."""

from tablewright.cnc import maths
from tablewright.cnc.play import wounds
from tablewright.cnc.play.standing import attempt, derived, trial
from tablewright.cnc.rolls.checks import check_chance
from tablewright.cnc.rolls.d20 import pool_of
from tablewright.cnc.sheets.bonuses import tag_set
from tablewright.cnc.sheets.derived import Test
from tablewright.core.model import Name, Whole
from tablewright.core.play import turns
from tablewright.core.play.action import Action, Deed, Whom, Words
from tablewright.core.play.effects import bestow
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, Effect, State
from tablewright.core.ruling import Ruling, modifiers
from tablewright.errors import InputError
from tablewright.probability.chance import Chance

# A pasted stat line seldom has tags, so the commonest names count too.
_UNDEAD = {"undead", "skeleton", "zombie", "ghoul", "ghast", "wight", "wraith", "mummy", "spectre", "vampire"}
_TURNED_ROUNDS = 10


class Check(Action):
    """Make a check or a save; it takes no turn."""

    verb = "check"
    positional = ("who", "name")
    example = "party poison --challenge 2"
    for_players = True
    reserved = ("challenge",)

    who: Whom
    """characters, a group, party or foes"""
    name: Name
    """an attribute, an ability or a kind of save"""
    challenge: Whole = 0
    """the challenge level"""
    bonus: Whole = 0
    """anything else added to the roll"""
    tag: Words = ()
    """a circumstance, such as evil or searching"""
    total: Whole | None = None
    """an announced total, in place of the d20"""

    def actors(self, state: State) -> list[Character]:
        return state.many(self.who)

    def against(self, state: State) -> list[Character]:
        return self.actors(state)

    def odds(self, state: State) -> dict[str, Chance]:
        tests = {who.name: trial(state, who, self.name, self.tag, self.bonus) for who in self.actors(state)}
        return {
            "success" if len(tests) == 1 else name: check_chance(
                test.modifiers, test.prime, self.challenge, state.rules
            )
            for name, test in tests.items()
        }

    def play(self, scene: Scene) -> None:
        state, everyone = scene.state, self.actors(scene.state)
        living = [each for each in everyone if not wounds.is_dead(state, each)]
        if self.total is not None and len(everyone) > 1:
            raise InputError("An announced total is one character's.", "Name only one.")
        scene.require(living, f"{everyone[0].name} is dead, and makes no checks.")
        for who in living or everyone:
            test = trial(state, who, self.name, self.tag, self.bonus)
            if self.total is None:
                attempt(scene, who, test, self.challenge)
            else:
                scene.rule(self._announced(state, test, self.total), who)

    def _announced(self, state: State, test: Test, total: int) -> Ruling:
        rules = state.rules
        base = ("prime", rules.prime_base) if test.prime else ("secondary", rules.secondary_base)
        target = base[1] + self.challenge
        made = maths.check_succeeds(total, 0, target, rules.check_ties == "succeed", False)
        return Ruling(
            title=test.title,
            rolled=f"announced {total}",
            total=total,
            target=target,
            reasons=modifiers(base, ("challenge", self.challenge)),
            outcome="success" if made else "failure",
            notes=(f"A tie {'succeeds' if made else 'fails'} (check_ties={rules.check_ties}).",)
            * (total == target),
        )


class TurnUndead(Deed):
    """Turn undead: one check for each number of hit dice among them, weakest first."""

    verb = "turn"
    positional = ("who", "targets")
    example = "Mira Skeleton"

    targets: Whom
    """the undead"""
    bonus: Whole = 0
    """anything else added to the check"""

    def against(self, state: State) -> list[Character]:
        return state.many(self.targets)

    def odds(self, state: State) -> dict[str, Chance]:
        test = trial(state, self.actor(state), "turn undead", (), self.bonus)
        weakest = min(derived(state, each).level for each in self.against(state))
        return {"success": check_chance(test.modifiers, test.prime, weakest, state.rules)}

    def play(self, scene: Scene) -> None:
        state, who = scene.state, self.actor(scene.state)
        turns.spend(scene, who, "main")
        scene.require(derived(state, who).turning_level, f"{who.name} has no power to turn undead.")
        targets = [each for each in self.against(state) if not wounds.is_dead(state, each)]
        undead = [each for each in targets if _UNDEAD & tag_set(derived(state, each).tags)]
        scene.require(undead, "Only undead that still stand can be turned.")
        for hit_dice in sorted({derived(state, each).level for each in undead or targets}):
            kind = [each for each in undead or targets if derived(state, each).level == hit_dice]
            if attempt(scene, who, trial(state, who, "turn undead", (), self.bonus), hit_dice, *kind):
                _rout(scene, who, kind, hit_dice)
            else:
                scene.dice.spare(1)


def _rout(scene: Scene, who: Character, undead: list[Character], hit_dice: int) -> None:
    sheet, face = derived(scene.state, who), scene.dice.roll(12, "the number turned")
    number = maths.number_turned(face, sheet.modifiers["cha"])
    parts = modifiers(("Charisma", number - face))
    scene.rule(
        Ruling(
            title="Number turned",
            rolled=f"d12 {face}",
            pools=pool_of(12, face),
            modifiers=parts,
            total=number,
        ),
        who,
    )
    for each in undead[:number]:
        if maths.destroys_undead(sheet.turning_level, hit_dice):
            each.meters["hp"].now = 0 if derived(scene.state, each).monster else scene.state.rules.death_at
            scene.say(f"{each.name} is destroyed.", each)
        else:
            bestow(scene, each, Effect("turning", stops=True, rounds=_TURNED_ROUNDS))
