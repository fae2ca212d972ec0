// The order of play, or the roster between fights.

import { $, button, capital, fill, gauge, h, shown } from "../shared/dom.js";
import { formOf } from "../shared/forms.js";
import { act, character, table } from "../shared/live.js";
import { chips } from "../shared/parts.js";
import { isChasing, openChaseRound, openFilled } from "./actions.js";
import { openAdd } from "./adding.js";
import { openCharacter } from "./character.js";
import { aim, targets } from "./choice.js";
import { hint, keyed } from "./keys.js";

function row(who) {
  const place = listed().flat().indexOf(who) + 1;
  const { now, max } = who.meters[table.state.health_meter];
  const spent = Object.entries(who.meters).filter(([name, meter]) => name !== table.state.health_meter && meter.now < meter.max);
  const facts = [...Object.entries(who.numbers).slice(0, 2), ...spent.map(([name, meter]) => [name, `${meter.now}/${meter.max}`])];
  const box = h("input", { type: "checkbox", "data-key": `aim-${who.id}`, "aria-label": `Target ${who.name}`, checked: targets().includes(who), onchange: () => aim(who.id) });
  return h(`li.fighter.${who.side}${who.condition ? ".down" : ""}`, { "aria-current": who.id === table.state.turn && "true" },
    h("span.rank", who.initiative),
    h("label", box, h("span", h("strong", who.name), place <= 10 && hint(String(place % 10)), chips(who), h("small", facts.map((fact) => fact.join(" ")).join(" · ")))),
    h("div.health", h("span.unseen", `${table.state.health_meter} `), h("strong", now), h("span.soft", `/${max}`), gauge(now, max)),
    button("Sheet", shown(() => openCharacter(who.id)), { class: "quiet", "data-key": `sheet-${who.id}`, "aria-label": `Sheet of ${who.name}` }));
}

const list = (title, members) => members.length > 0 && h("div", title && h("h3", title), h(title ? "ul.roster" : "ol", members.map(row)));

export function listed() {
  const { order, characters } = table.state;
  const others = (side) => characters.filter((each) => each.side === side && !order.includes(each.id));
  return [order.map(character), others("party"), others("foes")];
}

export function drawOrder() {
  const { round, characters, situation } = table.state;
  const key = (label, letter, verb, style) => keyed(label, letter, () => act(verb), { class: style });
  const opens = (verb, label = capital(verb)) => formOf(verb) && button(label, () => openFilled(verb), { "data-key": verb });
  let controls = [key("Start fight", "F", "fight", "primary"), opens("fight", "Ambush…"), opens("chase"), opens("march"), opens("rest"), opens("xp", "Experience")];
  if (isChasing()) {
    controls = [key("Next round", "N", "chase", "primary"), button("Change pace…", openChaseRound, { "data-key": "pace" }), button("Give up", shown(() => act("chase", { stop: true })), { class: "quiet" })];
  }
  if (round) controls = [key("Next turn", "N", "next", "primary"), key("Monsters", "M", "auto"), button("End fight", shown(() => act("end")), { class: "quiet" })];
  const [fighting, party, foes] = listed();
  fill($("order"),
    h("div.row", h("h2", round ? `Round ${round}` : "At the table"), characters.length > 0 && h(round ? "div.row.push" : "div.row.between", controls)),
    situation.map((text) => h("p.situation", text)),
    list("", fighting), list(round ? "Party, out of the fight" : "Party", party), list(round ? "Foes, out of the fight" : "Foes", foes),
    !characters.length && h("div.empty.stack", h("p", "Nobody is here yet. Make a character, paste a monster, or borrow the examples."), h("p", button("Add someone", shown(openAdd), { class: "primary" }))));
}
