"""Effects in a kernel. Each counts down as its bearer's turn ends."""

from tablewright.core.kernel.jit import Tables, cold, hot


@cold
def _boost(t: Tables, who: int, to: int, tags: int) -> int:
    total = 0
    for place in range(t.fighters[who].effects):
        kind = t.kinds[t.effects[who, place].kind]
        for index in range(kind.first, kind.last):
            each = t.boosts[index]
            if each.to == to and (each.when == 0 or each.when & tags):
                total += each.value
    return total


@hot
def boost(t: Tables, who: int, to: int, tags: int) -> int:
    return _boost(t, who, to, tags) if t.fighters[who].effects else 0


@hot
def is_hindered(t: Tables, who: int) -> bool:
    stopped = 0
    for place in range(t.fighters[who].effects):
        stopped |= t.kinds[t.effects[who, place].kind].stops
    return stopped != 0 or not t.fighters[who].up


@hot
def lift(t: Tables, who: int, place: int) -> None:
    t.fighters[who].effects -= 1
    for later in range(place, t.fighters[who].effects):
        t.effects[who, later] = t.effects[who, later + 1]


@cold
def bestow(t: Tables, who: int, kind: int, rounds: int, temporary: int) -> None:
    fighter, now = t.fighters[who], t.run[0].round
    for place in range(fighter.effects - 1, -1, -1):
        if t.kinds[t.effects[who, place].kind].name == t.kinds[kind].name:
            lift(t, who, place)
    effect = t.effects[who, fighter.effects]
    effect.kind, effect.rounds, effect.temporary = kind, rounds, temporary
    effect.counted = now if fighter.begun == now else 0
    fighter.effects += 1


@cold
def count_down(t: Tables, who: int) -> None:
    for place in range(t.fighters[who].effects - 1, -1, -1):
        effect = t.effects[who, place]
        if effect.rounds > 0 and effect.counted != t.run[0].round:
            effect.rounds -= 1
            if effect.rounds == 0:
                lift(t, who, place)
