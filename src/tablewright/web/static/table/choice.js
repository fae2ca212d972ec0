// Who acts and who is aimed at, as the game master has picked them.

import { character, redraw, table } from "../shared/live.js";
import { ref } from "../shared/forms.js";

const aimedAt = new Set();
let chosen = null;
let lastTurn;

export function actor() {
  const { round, turn, characters } = table.state;
  if (lastTurn !== (lastTurn = `${round}/${turn}`)) {
    chosen = null;
    // A target picked for the last turn is seldom wanted once it is on the acting side, or dead.
    for (const id of aimedAt) {
      if (character(id)?.side === character(turn)?.side || character(id)?.condition === "dead") aimedAt.delete(id);
    }
  }
  return character(chosen) ?? character(turn) ?? characters[0];
}

export function choose(id) {
  chosen = id;
  redraw();
}

export const targets = () => [...aimedAt].map(character).filter(Boolean);
export const targetRefs = () => targets().map(({ id }) => ref(id));

export function aim(id, alone) {
  if (alone) aimedAt.clear();
  if (!aimedAt.delete(id)) aimedAt.add(id);
  redraw();
}

export function aimAtNobody() {
  aimedAt.clear();
  redraw();
}
