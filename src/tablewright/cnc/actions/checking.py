"""Checks and saves at the table, and turning undead, which is one."""

from tablewright.cnc import maths
from tablewright.cnc.play import wounds
from tablewright.cnc.play.standing import attempt, derived, trial
from tablewright.cnc.rolls.checks import check_chance
from tablewright.cnc.rolls.d20 import one_die
from tablewright.cnc.sheets.bonuses import tag_set
from tablewright.cnc.sheets.derived import Test
from tablewright.core.model import Name, Whole
from tablewright.core.play import turns
from tablewright.core.play.action import Action, Deed, Whom, Words
from tablewright.core.play.announced import Totals, announced
from tablewright.core.play.effects import bestow
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, Effect, State
from tablewright.core.ruling import modifiers
from tablewright.dice import SeededDice
from tablewright.errors import InputError
from tablewright.probability.chance import Chance

_TURNED_ROUNDS = 10


class Check(Action):
    """Make a check or a save; it takes no turn."""

    verb = "check"
    positional = ("who", "name")
    example = "party poison --challenge 2"
    for_players = True
    reserved = ("challenge",)

    who: Whom
    """who rolls: characters, a group, party or foes"""
    name: Name
    """an attribute, an ability or a kind of save, such as dex, climb or poison"""
    challenge: Whole = 0
    """how hard it is, such as a foe's level or hit dice"""
    bonus: Whole = 0
    """anything else added to the roll"""
    tag: Words = ()
    """a circumstance, such as evil or searching"""
    total: Whole | None = None
    """the total, in place of the d20"""

    def actors(self, state: State) -> list[Character]:
        return state.many(self.who)

    def against(self, state: State) -> list[Character]:
        return self.actors(state)

    def odds(self, state: State) -> dict[str, Chance]:
        tests = {who.name: trial(state, who, self.name, self.tag, self.bonus) for who in self.actors(state)}
        return {
            "success" if len(tests) == 1 else whose: check_chance(
                test.modifiers, test.prime, self.challenge, state.rules
            )
            for whose, test in tests.items()
        }

    def play(self, scene: Scene) -> None:
        state, everyone = scene.state, self.actors(scene.state)
        if self.total is not None and len(everyone) > 1:
            raise InputError("An announced `total` is one character's.", "Name only one.")
        tests = [(who, trial(state, who, self.name, self.tag, self.bonus)) for who in everyone]
        anyone = any(not _objection(state, who, test) for who, test in tests)
        for who, test in tests:
            why = _objection(state, who, test)
            if not (why and anyone):
                scene.require(not why, why)
                attempt(scene, who, test, self.challenge, total=self.total)
            elif not wounds.is_dead(state, who):
                scene.say(why, who)


def _objection(state: State, who: Character, test: Test) -> str:
    if (down := wounds.condition(state, who)) == "dead":
        return f"{who.name} is dead, and makes no checks or saves."
    return f"{who.name} is {down}, and can make saves but no checks." if down and not test.is_save else ""


class TurnUndead(Deed):
    """Turn undead: one check for each number of hit dice among them, weakest first."""

    verb = "turn"
    positional = ("who", "targets")
    example = "Mira Skeleton"

    targets: Whom
    """the undead to turn"""
    bonus: Whole = 0
    """anything else added to the check"""
    total: Totals = ()
    """the check's total in place of the d20; one for each number of hit dice, as in 17,12"""

    def against(self, state: State) -> list[Character]:
        return state.many(self.targets)

    def odds(self, state: State) -> dict[str, Chance]:
        test = trial(state, self.actor(state), "turn undead", (), self.bonus)
        groups, found = self._groups(Scene(state, SeededDice(0), telling=False)), {}
        for hit_dice, undead in groups.items():
            kinds = ", ".join(dict.fromkeys(state.sheets[each.id].name for each in undead))
            label = "success" if len(groups) == 1 else f"success against {kinds} ({hit_dice} HD)"
            found[label] = check_chance(test.modifiers, test.prime, hit_dice, state.rules)
        return found

    def play(self, scene: Scene) -> None:
        state, who = scene.state, self.actor(scene.state)
        turns.spend(scene, who, "main")
        groups, test = self._groups(scene), trial(state, who, "turn undead", (), self.bonus)
        if len(self.total) > len(groups):
            raise InputError("There are more totals than checks.", "Give one for each number of hit dice.")
        for index, (hit_dice, undead) in enumerate(groups.items()):
            if attempt(scene, who, test, hit_dice, *undead, total=announced(self.total, index)):
                _rout(scene, who, undead, hit_dice)
            else:
                scene.dice.spare(1)

    def _groups(self, scene: Scene) -> dict[int, list[Character]]:
        """By hit dice, weakest first."""
        state, who = scene.state, self.actor(scene.state)
        scene.require(derived(state, who).turning_level, f"{who.name} has no power to turn undead.")
        targets = [each for each in self.against(state) if not wounds.is_dead(state, each)]
        undead = [each for each in targets if "undead" in tag_set(derived(state, each).tags)]
        scene.require(undead, "Only undead that still stand can be turned.")
        groups: dict[int, list[Character]] = {}
        for each in undead or targets:
            groups.setdefault(derived(state, each).level, []).append(each)
        return dict(sorted(groups.items()))


def _rout(scene: Scene, who: Character, undead: list[Character], hit_dice: int) -> None:
    sheet, face = derived(scene.state, who), scene.dice.roll(12, "the number turned")
    number = maths.number_turned(face, sheet.modifiers["cha"])
    scene.rule(one_die("Number turned", 12, face, modifiers(("Charisma", number - face))), who)
    for each in undead[:number]:
        if maths.destroys_undead(sheet.turning_level, hit_dice):
            each.meters["hp"].now = 0 if derived(scene.state, each).monster else scene.state.rules.death_at
            scene.say(f"{each.name} is destroyed.", each)
        else:
            bestow(scene, each, Effect("turned", stops=True, rounds=_TURNED_ROUNDS))
