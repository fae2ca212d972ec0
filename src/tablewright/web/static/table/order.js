// The order of play, or the roster between fights.

import { $, button, fill, gauge, h, shown } from "../shared/dom.js";
import { ref } from "../shared/forms.js";
import { act, character, table } from "../shared/live.js";
import { chips, isFallen, situation, spentMeters } from "../shared/parts.js";
import { openAdd } from "./adding.js";
import { openCharacter } from "./character.js";
import { aim, dealDigits, digitOf, targets } from "./choice.js";
import { clearButton, flowControls, isDecided } from "./flow.js";
import { hint } from "./keys.js";

let showFallen = false;

function row(who) {
  const { health_meter, turn } = table.state;
  const { now, max } = who.meters[health_meter];
  const facts = Object.entries(who.numbers).slice(0, 2).map((fact) => h("span", fact.join(" ")));
  const box = h("input", { type: "checkbox", "data-key": `aim-${who.id}`, "aria-label": `Target ${who.name}`, checked: targets().includes(who), onchange: () => aim(who.id) });
  const reveal = () => act("reveal", { targets: [ref(who.id)] });
  return h(`li.fighter.${who.side}${who.condition ? ".down" : ""}`, { "aria-current": who.id === turn && "true" },
    h("span.rank", { title: "Initiative" }, who.initiative),
    h("label", h("span.keycap", box, digitOf(who) && hint(digitOf(who))),
      h("span", h("strong", who.name), " ", chips(who), spentMeters(who).map((text) => h("small.spent", text)), h("small.facts", facts))),
    who.hidden && button("Reveal", shown(reveal), { "data-key": `reveal-${who.id}`, "aria-label": `Reveal ${who.name}` }),
    h("div.health", h("span.unseen", `${who.meter_labels[health_meter]} `), h("strong", now), h("span.soft", `/${max}`), gauge(now, max)),
    button("Sheet", shown(() => openCharacter(who.id)), { class: "quiet", "data-key": `sheet-${who.id}`, "aria-label": `Sheet of ${who.name}` }));
}

const roster = (members) => h("ul.roster", members.map(row));
const side = (title, members) => members.length > 0 && h("div", h("h3", table.state.round ? `${title}, out of the fight` : title), roster(members));

const fallenGroup = (fallen) =>
  h("div.fallen",
    h("details", { open: showFallen, ontoggle: ({ target }) => { showFallen = target.open; } },
      h("summary.soft", { "data-key": "fallen" }, `${fallen.length} fallen`), roster(fallen)),
    !isDecided() && clearButton("quiet"));

let followed = null;

export function drawOrder() {
  const { round, turn, order, characters } = table.state;
  const fallen = characters.filter((who) => isFallen(who) && who.id !== turn);
  const fighting = order.map(character).filter((who) => !fallen.includes(who));
  const [party, foes] = ["party", "foes"].map((name) => characters.filter((who) => who.side === name && !order.includes(who.id) && !fallen.includes(who)));
  dealDigits([...fighting.toSorted((one, other) => (other.side === "party") - (one.side === "party") || one.id - other.id), ...party, ...foes]);
  if (!characters.length) {
    fill($("order"), h("h2", "At the table"),
      h("div.empty.stack", h("p", "Nobody is here yet. Make a character, paste a monster, or borrow the examples."), h("p", button("Add someone", shown(openAdd), { class: "primary" }))));
    return;
  }
  const scrolled = $("order").scrollTop;
  fill($("order"), flowControls(), situation(), round && h("ol", fighting.map(row)), side("Party", party), side("Foes", foes), fallen.length > 0 && fallenGroup(fallen));
  $("order").scrollTop = scrolled;
  // Only where the list scrolls by itself: on a narrow screen this would move the whole page.
  if (followed !== (followed = turn) && $("order").scrollHeight > $("order").clientHeight) $("order").querySelector("li[aria-current]")?.scrollIntoView({ block: "nearest" });
}
