// The odds page: a row of questions, asked again whenever one changes.

import { api } from "../shared/api.js";
import { $, button, capital, debounce, explain, fill, h, themeButton, toast } from "../shared/dom.js";
import { checkAnswer, diceAnswer } from "./answers.js";
import { copyLink, readLink, writeLink } from "./link.js";
import { panel } from "./panel.js";

const VIEWS = ["exactly", "at_least", "at_most"];
const IDEAS = ["4d6kh3", "2d20kh1", "3d6!", "1d20+5 >= 15"];
const state = readLink();
const panels = [];
let catalogue, shown, asking = false, edits = 0;

const remember = () => writeLink({ ...state, questions: panels.map(({ question }) => question) });

function draw() {
  if (!shown) return;
  for (const each of panels) {
    const found = shown.charts[shown.asked.indexOf(each)];
    if (!found || found.error) each.show(found ?? {});
    else each.show(each.kind ? checkAnswer(found, each.kind) : diceAnswer(found, shown, state.view));
  }
}

/** One request at a time, so that fast typing cannot fill the server's queue. An overtaken reply is dropped. */
async function ask() {
  if (asking) return;
  asking = true;
  remember();
  const edit = edits;
  const asked = panels.filter(({ kind, question }) => kind || question.dice.trim());
  const total = /^-?\d{1,15}$/.test(state.total) ? Number(state.total) : null;
  const reply = await api("/odds", { questions: asked.map(({ question }) => question), total }).catch((error) => ({ error }));
  asking = false;
  if (edit !== edits) return ask();
  $("panels").removeAttribute("aria-busy");
  fill($("problem"), reply.error && explain(reply.error));
  shown = reply.error ? { charts: [], asked: [] } : { ...reply, asked, total };
  draw();
}

const askSoon = debounce(ask, 120);
function changed() {
  edits++;
  $("panels").setAttribute("aria-busy", "true");
  for (const control of document.querySelectorAll("#adding > *, #ideas button")) control.disabled = panels.length >= catalogue.most;
  askSoon();
}

function add(question) {
  const kind = catalogue.checks.find(({ game, check }) => game === question.game && check === question.check);
  if (!kind && !("dice" in question)) return toast("The link names a check that is not known here.");
  // Links gather stray parameters as they are passed around.
  if (kind) question.settings = Object.fromEntries(kind.settings.map(({ key }) => [key, question.settings[key]]));
  const remove = () => {
    panels.splice(panels.indexOf(made), 1);
    made.node.remove();
    changed();
    $("adding").firstChild.focus();
  };
  const made = panel(question, kind, { games: catalogue.games, changed, remove });
  panels.push(made);
  $("panels").append(made.node);
  changed();
  return made.node;
}

function addTools() {
  const begin = (question) => add(question).querySelector("input, select").focus();
  const offer = ({ game, check, title }) => h("option", { value: `${game}.${check}` }, title);
  const kinds = h("select", { "aria-label": "Kind of check" },
    Object.entries(catalogue.games).map(([name, label]) => h("optgroup", { label }, catalogue.checks.filter(({ game }) => game === name).map(offer))));
  const addCheck = () => {
    const [game, check] = kinds.value.split(".");
    begin({ game, check, settings: {}, rules: {} });
  };
  fill($("adding"), button("Add dice", () => begin({ dice: "" }), { class: "primary" }), kinds, button("Add check", addCheck));
  fill($("ideas"), "Try ", IDEAS.map((dice) => button(dice, () => begin({ dice }), { class: "quiet" })));
}

async function copy() {
  remember();
  toast(await copyLink() ? "Link copied." : "Copy the link from the address bar.");
}

const choose = (view) => () => {
  state.view = view;
  remember();
  draw();
};

if (!VIEWS.includes(state.view)) state.view = VIEWS[0];
fill($("menu"), h("a.button.quiet", { href: "/" }, "Start"), button("Copy link", copy, { class: "quiet" }), themeButton());
fill($("views"), VIEWS.map((view) => h("label", h("input", { type: "radio", name: "view", checked: view === state.view, onchange: choose(view) }), capital(view))));
$("total").value = state.total;
try {
  catalogue = await api("/odds/checks");
  addTools();
  (state.questions.length ? state.questions : [{ dice: "2d6" }, { dice: "1d12" }]).slice(0, catalogue.most).forEach(add);
  $("total").oninput = () => {
    state.total = $("total").value;
    changed();
  };
  addEventListener("resize", debounce(draw, 100));
} catch (error) {
  fill($("problem"), explain(error));
}
