// The risk panel: when to ask the simulator, and what to say meanwhile.

import { api } from "../shared/api.js";
import { $, button, debounce, explain, fill, h } from "../shared/dom.js";
import { table } from "../shared/live.js";
import { assumptions, figures } from "./report.js";

const TARGETS = { random: "At random", weakest: "The weakest", front: "The front rank" };
// What these change in sheets and house rules is not to be seen in the table's state.
const UNSEEN = ["cast", "drink", "edit", "give", "hands", "level-up", "rest", "rule"];
// An answer that takes longer than this is waiting for the compiler.
const SLOW = 5_000;

const target = h("select", { onchange: followRisk }, Object.entries(TARGETS).map(([value, text]) => h("option", { value }, text)));
const choice = h("label.tick.soft", "Foes strike", target);
const [note, answer, assumed] = [h("p.soft", { role: "status" }), h("div.stack"), h("div.stack")];
const finePrint = h("details", { hidden: true }, h("summary.soft"), assumed);
const panel = h("details", { open: localStorage.risk !== "folded", ontoggle }, h("summary", h("h2", "Will this fight kill the party?")), h("div.stack", answer, note, choice, finePrint));
let wanted = null;
let asking = false;
let lastUnseen = 0;

function ontoggle() {
  localStorage.risk = panel.open ? "open" : "folded";
  wanted = null;
  followRisk();
}

/** Everything that the answer depends on, so that a note, a roll or a passing turn asks nothing. */
function question() {
  const verbOf = ({ action, of }) => (of ? table.log.find(({ revision }) => revision === of)?.action ?? "edit" : action);
  lastUnseen = table.log.findLast((entry) => UNSEEN.includes(verbOf(entry)))?.revision ?? lastUnseen;
  const everyone = table.state.characters.map(({ id, name, side, condition, meters, effects }) => [id, name, side, condition, meters, effects.map((each) => each.name)]);
  return JSON.stringify([target.value, lastUnseen, everyone, [...table.state.order].sort()]);
}

function lacking() {
  const has = (side) => table.state.characters.some((each) => each.side === side && each.condition !== "dead");
  if (!has("party")) return "Add the party and some foes, and their fight is played thousands of times here before you run it.";
  return has("foes") ? "" : "Add some foes, hidden if you like, to see the chances of victory and of a death.";
}

function show(report, ...words) {
  fill(answer, report && figures(report));
  fill(assumed, report && assumptions(report));
  fill(note, words);
  finePrint.hidden = !report;
  if (report) finePrint.firstChild.textContent = report.ignored.length ? "Assumptions, and what was ignored" : "Assumptions";
  answer.setAttribute("aria-busy", "false");
}

async function ask() {
  if (asking || !panel.open || lacking()) return;
  asking = true;
  const asked = wanted;
  const slow = setTimeout(() => {
    if (!lacking()) note.textContent = "Getting the simulator ready. The first time, this can take a few minutes. Play on: the table does not wait for it.";
  }, SLOW);
  const [report, error] = await api("/risk", { foes_target: target.value }).then((reply) => [reply], (failure) => [null, failure]);
  clearTimeout(slow);
  asking = false;
  if (asked !== wanted) askSoon();
  else if (report) show(report);
  else show(null, explain(error), " ", button("Try again", ontoggle));
}

const askSoon = debounce(ask, 400);

export function followRisk() {
  if (!table.state || !panel.open || wanted === (wanted = question())) return;
  choice.hidden = Boolean(lacking());
  if (lacking()) return show(null, lacking());
  answer.setAttribute("aria-busy", "true");
  if (!asking && !answer.firstChild) note.textContent = "Playing the fight out…";
  askSoon();
}

export function setUpRisk() {
  fill($("risk"), panel);
  $("risk").hidden = false;
}
