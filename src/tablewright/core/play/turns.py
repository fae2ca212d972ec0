"""Rounds and turns, as both games have them."""

from collections.abc import Mapping

from tablewright.core.play.effects import pass_time, reach
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import ROUND_SECONDS, Character, Fight, Side, State
from tablewright.core.play.tactics import Tactics
from tablewright.errors import InputError


def current_fight(state: State) -> Fight:
    if state.fight is None:
        raise InputError("There is no fight going on.", "Start one with fight.")
    return state.fight


def hindrance(state: State, who: Character) -> str:
    """Why it can do nothing at all, or else nothing."""
    stopped = (
        "unable to act" if each.secret else f"out of action ({each.name})"
        for each in who.effects
        if each.stops
    )
    return state.referee.condition(state, who) or next(stopped, "")


def is_surprised(state: State, who: Character) -> bool:
    return state.fight is not None and state.fight.surprised.get(who.id, 0) >= state.fight.round


def standing(state: State, side: Side) -> list[Character]:
    """Those of a side who are in the fight and not down, even if an effect holds them for now."""
    return [each for each in state.in_fight(side) if not state.referee.condition(state, each)]


def has_spent(state: State, who: Character, part: str) -> bool:
    return state.fight is not None and part in state.fight.spent.get(who.id, ())


def spend(scene: Scene, who: Character, *parts: str) -> None:
    """Use up "main", "free" or both, if the rules let it act now. Outside a fight nothing is counted."""
    state = scene.state
    why = hindrance(state, who)
    scene.require(not why, f"{who.name} is {why} and cannot act.")
    if not (fight := state.fight):
        return
    scene.require(fight.turn == who.id, f"It is not {who.name}'s turn: each acts in the order of play.")
    for part in parts:
        scene.require(part != "main" or not is_surprised(state, who), f"{who.name} is surprised this round.")
        scene.require(not has_spent(state, who, part), f"{who.name} has had this round's one {part} action.")
        fight.spent.setdefault(who.id, []).append(part)


def require_peace(scene: Scene, doing: str) -> None:
    scene.require(not scene.state.fight, f"Nobody can {doing} in a fight.", "End the fight first.")
    if scene.state.fight:
        end_fight(scene)


def begin_fight(
    scene: Scene, who: list[Character], surprised: dict[int, int], announced: Mapping[int, int]
) -> None:
    scene.state.fight = Fight(order=[each.id for each in who], surprised=surprised)
    begin_round(scene, announced)
    _next_turn(scene, None)


def end_fight(scene: Scene) -> None:
    """The round that is under way is played out as to time, so that what it would end is ended."""
    fight = current_fight(scene.state)
    reach(scene, "round_end")
    scene.state.world.clock += ROUND_SECONDS
    scene.state.fight = None
    scene.say(f"The fight ends in round {fight.round}.")
    pass_time(scene, 0)


def end_turn(scene: Scene, announced: Mapping[int, int] | None = None) -> None:
    """Pass the turn to the next who can act. `announced` is for the next round's initiative."""
    fight = current_fight(scene.state)
    if fight.turn is not None:
        close_turn(scene, fight.turn)
    _next_turn(scene, announced or {})


def pass_over(scene: Scene) -> None:
    """Pass the turn on without ending it, because its owner has left or will act later."""
    _next_turn(scene, {})


def open_turn(scene: Scene, who: Character) -> bool:
    """Begin someone's turn, and give it to them if they can act."""
    state, fight = scene.state, current_fight(scene.state)
    if who.id not in fight.begun:
        fight.begun.append(who.id)
        reach(scene, "turn_start", who.id)
        state.referee.begin_turn(scene, who)
    stopped = is_surprised(state, who) and state.referee.surprise_stops
    why = hindrance(state, who) or ("surprised" if stopped else "")
    fight.turn = None if why else who.id
    if not why:
        scene.say(f"{who.name}'s turn.", who)
    elif not state.referee.condition(state, who):
        scene.say(f"{who.name} is {why} and loses the turn.", who)
    return not why


def close_turn(scene: Scene, who: int) -> None:
    current_fight(scene.state).done.append(who)
    reach(scene, "turn_end", who)


def end_round(scene: Scene) -> None:
    scene.state.referee.end_round(scene)
    reach(scene, "round_end")
    scene.state.world.clock += ROUND_SECONDS


def _next_turn(scene: Scene, announced: Mapping[int, int] | None) -> None:
    """Goes one round further at most, and no further if `announced` is None, so a field of sleepers cannot spin."""
    fight = current_fight(scene.state)
    fight.turn = None
    for who in [scene.state.characters[each] for each in fight.order if each not in fight.done]:
        if open_turn(scene, who):
            return
        close_turn(scene, who.id)
    if announced is not None:
        end_round(scene)
        begin_round(scene, announced)
        _next_turn(scene, None)


def begin_round(scene: Scene, announced: Mapping[int, int]) -> None:
    state, fight = scene.state, current_fight(scene.state)
    fight.round += 1
    fight.begun, fight.done, fight.spent = [], [], {}
    scene.say(f"Round {fight.round}.")
    if fight.round == 1 or announced or state.referee.rerolls_initiative(state):
        everyone = state.in_fight("party") + state.in_fight("foes")
        up = [each for each in everyone if not state.referee.condition(state, each)]
        # Those who are down roll nothing and come last, where they can still act if healed in time.
        fight.initiative = state.referee.initiative(scene, up, announced) if up else {}
        fight.borrowed = []
        fight.order = [*fight.initiative, *(each.id for each in everyone if each.id not in fight.initiative)]


def place(fight: Fight, who: int, initiative: int) -> None:
    """Put someone in the order after all with as high an initiative. The turn does not move."""
    others = [each for each in fight.order if each != who]
    slower = (i for i, each in enumerate(others) if fight.initiative.get(each, initiative - 1) < initiative)
    others.insert(next(slower, len(others)), who)
    fight.order, fight.initiative[who] = others, initiative
    fight.borrowed = [each for each in fight.borrowed if each != who]


def put_beside(fight: Fight, who: int, other: int, *, after: bool) -> None:
    fight.order.remove(who)
    fight.order.insert(fight.order.index(other) + after, who)
    if other in fight.initiative:
        fight.initiative[who] = fight.initiative[other]
        fight.borrowed = sorted({*fight.borrowed, who})


def withdraw(scene: Scene, leaving: list[Character]) -> None:
    """Take them out of any fight. The turn moves only if it was theirs."""
    if not (fight := scene.state.fight):
        return
    gone = {each.id for each in leaving}
    fight.order = [each for each in fight.order if each not in gone]
    fight.initiative = {each: value for each, value in fight.initiative.items() if each not in gone}
    if not fight.order:
        end_fight(scene)
    elif fight.turn in gone:
        pass_over(scene)


def play_turn(scene: Scene, tactics: Tactics) -> None:
    """Let the rules choose for whoever has the turn, unless they have acted."""
    state = scene.state
    if (turn := current_fight(state).turn) is not None:
        who = state.characters[turn]
        if not (hindrance(state, who) or is_surprised(state, who) or has_spent(state, who, "main")):
            state.referee.play_turn(scene, who, tactics)


def is_decided(state: State) -> bool:
    return not (standing(state, "party") and standing(state, "foes"))
