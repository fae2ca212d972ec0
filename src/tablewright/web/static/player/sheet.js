// My sheet, and the buttons that come from it.

import { api } from "../shared/api.js";
import { $, button, capital, explain, fill, h, shown } from "../shared/dom.js";
import { catalogue } from "../shared/forms.js";
import { table } from "../shared/live.js";
import { sheetView } from "../shared/parts.js";
import { openOther, realDice, tap } from "./acting.js";
import { me } from "./me.js";

// Long lists start folded, so that what a turn needs is within reach.
const LONG = 12;
const unfolded = new Map();
const [deeds, others] = [h("div.stack"), h("div")];
let sheet;
let asked = 0;

function fold(name, members, open = members.length <= LONG) {
  const remember = () => unfolded.set(name, !box.open);
  const box = h("details", { open: unfolded.get(name) ?? open },
    h("summary.eyebrow", { "data-key": name, onclick: remember }, name), h("div.deeds", members));
  return box;
}

function drawButtons() {
  const groups = new Map();
  for (const deed of sheet.buttons) groups.set(deed.group, [...(groups.get(deed.group) ?? []), deed]);
  const one = (deed, at) =>
    button([h("strong", capital(deed.label)), " ", h("small", deed.detail)], shown(() => tap(deed, sheet.buttons)),
      { class: deed.aim ? "aimed" : null, "data-key": `${deed.group}-${at}` });
  const other = ({ verb }) => button(capital(verb), () => openOther(verb, {}, sheet.buttons), { "data-key": verb });
  fill(deeds, [...groups].map(([name, members]) => fold(name, members.map(one))));
  fill(others, fold("Other actions", catalogue.actions.filter(({ verb }) => verb !== "next").map(other), true));
}

export async function drawSheet() {
  const [who, { revision }, mine] = [me(), table.state, ++asked];
  // Never leave the last character's buttons under a new name.
  if (sheet?.id !== who?.id) {
    sheet = null;
    fill($("act"));
    fill($("sheet"));
  }
  if (!who || sheet?.revision === revision) return;
  try {
    const fresh = await api(`/characters/${who.id}`);
    if (mine !== asked) return;
    // A button that is replaced under a finger loses the tap.
    const same = JSON.stringify(fresh.buttons) === JSON.stringify(sheet?.buttons);
    sheet = { ...fresh, revision };
    if (!same) drawButtons();
    if (!deeds.isConnected) fill($("act"), realDice, deeds, others);
    fill($("sheet"), sheetView(sheet));
  } catch (error) {
    if (mine !== asked || sheet) return;
    for (const view of ["act", "sheet"]) fill($(view), h("p.problem", explain(error)), button("Try again", drawSheet));
  }
}
