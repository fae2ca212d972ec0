// What the acting character can do, with the chances shown before the roll.

import { api } from "../shared/api.js";
import { $, button, capital, fill, h, shown, tick } from "../shared/dom.js";
import { catalogue, formOf, openAction, ref } from "../shared/forms.js";
import { act, table } from "../shared/live.js";
import { oddsText } from "../shared/parts.js";
import { openAdd } from "./adding.js";
import { openCharacter } from "./character.js";
import { actor, aimAtNobody, choose, targetRefs, targets } from "./choice.js";
import { openRules } from "./menus.js";

const OWN_DIALOGS = { add: openAdd, rule: openRules, edit: () => openCharacter(actor().id) };
const hint = (letter) => h("kbd", { "aria-hidden": "true" }, letter);

// These keep what was typed in them while the rest is redrawn.
const amount = h("input.grow", { "aria-label": "Amount", placeholder: "4 or 2d6", autocomplete: "off" });
const rolled = h("input.grow", { "aria-label": "Real dice", placeholder: "Real dice, such as 14, 6", autocomplete: "off" });
const [secret, same] = [tick("Secret"), tick("Same dice")];
const [heading, deeds] = [h("div.stack"), h("div.stack")];
const unfolded = new Set();
let sheet = null;
let wound = "damage";

async function take(verb, fields) {
  const options = { rolled: rolled.value.trim(), secret: secret.firstChild.checked, same_dice: !same.hidden && same.firstChild.checked };
  if (!(await act(verb, fields, options))) return;
  rolled.value = amount.value = "";
  same.firstChild.checked = false;
  if (document.activeElement.matches("input")) document.activeElement.blur();
}

/** An action's dialog, with the acting character and the targets filled in. */
function open(verb, given = {}) {
  if (verb in OWN_DIALOGS) return OWN_DIALOGS[verb]();
  const aimed = targetRefs();
  const picked = { who: actor() && ref(actor().id), targets: aimed, fighters: aimed };
  if (formOf(verb).fields.some(({ name, kind }) => name === "target" && kind === "character")) picked.target = aimed[0];
  if (!formOf(verb).fields.some(({ name, required }) => name === "who" && required)) delete picked.who;
  return openAction(verb, { ...picked, ...given }, sheet?.buttons);
}

function strike(deed, first) {
  const fields = { ...deed.fields, [deed.aim]: targetRefs() };
  const chance = h("span.chance");
  if (targets().length) {
    api(`/actions/${deed.action}/preview`, { fields }).then(({ odds, objection }) => {
      chance.textContent = objection ?? oddsText(odds);
      chance.classList.toggle("bad", Boolean(objection));
    }, () => {});
  }
  const go = shown(() => (targets().length ? take(deed.action, fields) : open(deed.action, deed.fields)));
  return h("div.strike",
    button([h("strong", capital(deed.label)), first && hint("A"), h("small", deed.detail), chance], go, { "data-key": `strike-${deed.label}`, "aria-keyshortcuts": first && "A" }),
    button("…", () => open(deed.action, deed.fields), { "data-key": `more-${deed.label}`, "aria-label": `${deed.label} with options` }));
}

function drawDeeds() {
  const groups = new Map();
  for (const deed of sheet.buttons) groups.set(deed.group, [...(groups.get(deed.group) ?? []), deed]);
  const plain = (deed) => button([deed.label, h("small", deed.detail)], () => open(deed.action, deed.fields), { "data-key": `${deed.group}-${deed.label}` });
  const fold = (name, members) =>
    h("details", { open: unfolded.has(name), ontoggle: ({ target }) => unfolded[target.open ? "add" : "delete"](name) },
      h("summary", { "data-key": name }, name), h("div.deeds", members.map(plain)));
  fill(deeds,
    groups.has("Attacks") ? h("div.deeds", groups.get("Attacks").map((deed, at) => strike(deed, at === 0))) : h("p.soft", "No attack is on this sheet."),
    h("div", [...groups].filter(([name]) => name !== "Attacks").map(([name, members]) => fold(name, members))));
}

export function setUpControls() {
  const wounds = (verb) => shown(() => {
    wound = verb;
    if (!targets().length) return open(verb, { amount: amount.value });
    return amount.value.trim() ? take(verb, { targets: targetRefs(), amount: amount.value }) : amount.focus();
  });
  amount.onkeydown = (event) => { if (event.key === "Enter") wounds(wound)(); };
  const every = h("select.grow", { "aria-label": "Any action" },
    [...catalogue.actions].sort((a, b) => a.verb.localeCompare(b.verb)).map(({ verb, summary }) => h("option", { value: verb }, `${capital(verb)}: ${summary}`)));
  const quick = (verb, letter) => formOf(verb) && button([capital(verb), hint(letter)], () => open(verb), { "aria-keyshortcuts": letter });
  fill($("controls"), heading, deeds,
    h("div.row.divided", amount, ...[["damage", "D"], ["heal", "H"]].map(([verb, letter]) => button([capital(verb), hint(letter)], wounds(verb), { "aria-keyshortcuts": letter }))),
    h("div.row", rolled, secret, same),
    h("div.row.divided", quick("cast", "C"), quick("check", "K"), quick("effect", "E"), quick("roll", "L")),
    h("div.row", every, button("Open", shown(() => open(every.value)))));
}

export function drawControls() {
  const who = actor();
  const { characters, revision, can_redo } = table.state;
  same.hidden = !can_redo;
  if (!who) return fill(heading, h("h2", "Actions"), h("p.soft", "Attacks and checks appear here once someone is at the table.")), fill(deeds);
  const picker = h("select", { "data-key": "actor", onchange: ({ target }) => choose(Number(target.value)) },
    characters.map(({ id, name }) => h("option", { value: id, selected: id === who.id }, name)));
  const names = targets().map(({ name }) => name).join(", ");
  fill(heading,
    h("div.row", h("div.grow", h("h2", who.name), h("small", who.headline)), h("label.tick.soft", "Acting", picker)),
    names ? h("p.row", h("span", "Target: ", h("strong", names)), button("Clear", aimAtNobody, { class: "quiet push" }))
      : h("p.soft", "Tick a target in the list, or press its number, to see the chances."));
  if (sheet?.id === who.id && sheet.revision === revision) return drawDeeds();
  // Never leave the last character's attacks under a new name.
  if (sheet?.id !== who.id) fill(deeds);
  return api(`/characters/${who.id}`).then((fresh) => {
    if (actor()?.id !== who.id) return;
    sheet = { ...fresh, revision };
    drawDeeds();
  }, () => {});
}
