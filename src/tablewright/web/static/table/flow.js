// The controls that move play on: starting a fight, its turns, and wrapping it up.

import { button, capital, h, shown } from "../shared/dom.js";
import { formOf, ref } from "../shared/forms.js";
import { act, character, table } from "../shared/live.js";
import { isFallen, title } from "../shared/parts.js";
import { isChasing, openChaseRound, openFilled } from "./actions.js";
import { openInitiative } from "./initiative.js";
import { keyed } from "./keys.js";

const QUIET = { class: "quiet" };
const PRIMARY = { class: "primary" };
const does = (label, letter, verb, more) => keyed(label, letter, () => act(verb), more);
const opens = (verb, label = capital(verb), more = QUIET) => formOf(verb) && button(label, () => openFilled(verb), { "data-key": verb, ...more });
const fallenFoes = () => table.state.characters.filter((who) => who.side === "foes" && isFallen(who));

export function isDecided() {
  const { round, order } = table.state;
  return Boolean(round) && new Set(order.map(character).filter((who) => !who.condition).map((who) => who.side)).size < 2;
}

/** The party's own dead are left for the game master to remove by name. */
const clear = () => act("remove", { targets: fallenFoes().map(({ id }) => ref(id)) });

export const clearButton = (style) => fallenFoes().length > 0 && button("Clear fallen foes", shown(clear), { class: style, "data-key": "clear" });

/** What comes next, and what is wanted less often. */
function offers() {
  const { round, turn } = table.state;
  if (isDecided()) {
    return [[does("End fight", "F", "end", PRIMARY), fallenFoes().length > 0 && opens("xp", "Experience", {}), clearButton()], does("Next turn", "N", "next", QUIET)];
  }
  if (round) {
    const waiting = character(turn)?.side === "party" && { disabled: true, title: "It is the party’s turn." };
    return [
      [does("Next turn", "N", "next", PRIMARY), does("Monsters", "M", "auto", waiting || {}), keyed("Type initiative", "I", openInitiative)],
      button("End fight", shown(() => act("end")), QUIET),
    ];
  }
  if (isChasing()) {
    return [[does("Next round", "N", "chase", PRIMARY), button("Change pace", openChaseRound, { "data-key": "pace" })], button("Give up", shown(() => act("chase", { stop: true })), QUIET)];
  }
  return [
    [does("Start fight", "F", "fight", PRIMARY), keyed("Type initiative", "I", openInitiative), opens("fight", "Ambush", {})],
    [opens("chase"), opens("march"), opens("rest"), opens("xp", "Experience")],
  ];
}

export function flowControls() {
  const [next, seldom] = offers();
  return h("div.flow.stack", h("div.row.seldom", h("h2.grow", title()), seldom), h("div.row", next));
}
