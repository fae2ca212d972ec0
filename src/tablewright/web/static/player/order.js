// Whose turn it is, and the order of play.

import { $, button, capital, fill, gauge, h, shown } from "../shared/dom.js";
import { act, character, table } from "../shared/live.js";
import { chips } from "../shared/parts.js";
import { mine } from "./me.js";
import { closeResult } from "./result.js";

let said;
const endTurn = button("End turn", shown(async () => {
  endTurn.disabled = true;
  await act("next").finally(() => { endTurn.disabled = false; });
  closeResult();
}));

export function drawTurn() {
  const { round, turn, order, clock } = table.state;
  const isMine = (id) => mine().some((each) => each.id === id);
  const up = character(turn);
  const next = order[order.indexOf(turn) + 1];
  const headline = !up ? "No fight just now" : !isMine(turn) ? `${up.name}’s turn` : mine().length > 1 ? `Your turn, ${up.name}` : "Your turn";
  const detail = round ? `Round ${round}${isMine(next) && !character(next).condition ? " · you are next" : ""}` : capital(clock);
  // Redrawing the same words would have a screen reader say them again.
  if (said !== headline + detail) fill($("whose"), h("strong", round && !up ? "Waiting for the game master" : headline), " ", h("span", detail));
  said = headline + detail;
  $("turn").hidden = false;
  $("turn").classList.toggle("mine", isMine(turn));
  if (!isMine(turn)) endTurn.remove();
  else if (!endTurn.isConnected) $("end").append(endTurn);
}

export function healthOf(who) {
  const health = who.meters?.[table.state.health_meter];
  return health ? `${health.now}/${health.max}` : who.health;
}

function row(who) {
  const health = who.meters?.[table.state.health_meter];
  return h(`li.fighter.${who.side}`, { "aria-current": who.id === table.state.turn && "true" },
    h("div", h("strong", who.name), " ", chips({ ...who, condition: health && who.condition })),
    h("div.health", healthOf(who), health && gauge(health.now, health.max)));
}

export function drawOrder() {
  const { round, order, characters, situation } = table.state;
  const list = (title, members) => members.length > 0 && h("div", h("h2", title), h("ol", members.map(row)));
  fill($("order"), situation.map((text) => h("p.offline", text)),
    list(`Round ${round}`, order.map(character)),
    list(round ? "Out of the fight" : "At the table", characters.filter(({ id }) => !order.includes(id))),
    !characters.length && h("p.empty", "Nobody is at the table yet."));
}
