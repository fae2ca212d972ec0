// From a tap to an action: the target, real dice, and the other actions' forms.

import { ask, button, capital, dialog, explain, field, h, shown, tick } from "../shared/dom.js";
import { formOf, openAction, ref } from "../shared/forms.js";
import { act, table } from "../shared/live.js";
import { me } from "./me.js";
import { healthOf } from "./order.js";
import { showResult } from "./result.js";

// These take no turn, so what others did meanwhile is no reason to refuse them.
const ANY_TIME = ["check", "roll", "say"];
const guard = (verb) => (ANY_TIME.includes(verb) ? { if_revision: undefined } : {});
const FOR_FOES = ["attack", "turn", "cast"];
let busy = false;

export const realDice = tick("I roll real dice", {
  checked: localStorage.realDice === "true",
  onchange: ({ target }) => { localStorage.realDice = target.checked; },
});

async function take({ action, label, detail }, fields) {
  if (busy) return;
  busy = true;
  try {
    const rolled = realDice.firstChild.checked && action !== "say"
      ? await ask(capital(label), `${detail ? `${detail}. ` : ""}Type what the dice show, without bonuses, or ? to have them rolled.`, "Go on", "Real dice")
      : "";
    const entry = rolled !== null && (await act(action, fields, { rolled: rolled.trim() === "?" ? "" : rolled.trim(), ...guard(action) }));
    if (entry) showResult(entry);
  } finally {
    busy = false;
  }
}

function chooseTarget(deed, buttons) {
  const first = FOR_FOES.includes(deed.action) ? "foes" : "party";
  const rank = (who) => 2 * (who.side !== first) + Boolean(who.side === "foes" && who.condition);
  const everyone = table.state.characters.filter(({ id }) => deed.action !== "attack" || id !== me().id).sort((a, b) => rank(a) - rank(b));
  const then = (work) => shown(() => {
    box.close();
    return work();
  });
  const at = (who) => then(() => take(deed, { ...deed.fields, [deed.aim]: deed.aim === "targets" ? [ref(who.id)] : ref(who.id) }));
  const optional = !formOf(deed.action).fields.find(({ name }) => name === deed.aim).required;
  const box = dialog(`${capital(deed.label)}: at whom?`,
    everyone.length ? h("div.targets", everyone.map((who) => button([h("strong", who.name), " ", h("small", healthOf(who))], at(who), { class: who.side })))
      : h("p.empty", "There is nobody in sight."),
    h("div.row", optional && button("No target", then(() => take(deed, deed.fields))),
      button("More options…", then(() => openOther(deed.action, deed.fields, buttons)), { class: "quiet push" })));
  box.classList.add("drawer");
}

export const tap = (deed, buttons) => (deed.aim ? chooseTarget(deed, buttons) : take(deed, deed.fields));

/** A roll or a word needs one line of text and nothing more. */
function openLine(verb) {
  const { summary, fields } = formOf(verb);
  const spec = fields.find(({ kind, required }) => required && kind === "text");
  const [input, problem, who] = [h("input", { required: true, autocomplete: "off" }), h("p.problem", { role: "alert" }), ref(me().id)];
  const onsubmit = (event) => {
    event.preventDefault();
    take({ action: verb, label: input.value }, { who, [spec.name]: input.value }).then(() => box.close(), (error) => { problem.textContent = explain(error); });
  };
  const box = dialog(summary, h("form.stack", { onsubmit }, field(capital(spec.name), input, capital(spec.help)), problem, h("button.primary", capital(verb))));
}

export function openOther(verb, given, buttons) {
  if (verb === "roll" || verb === "say") return openLine(verb);
  return openAction(verb, { ...given, who: ref(me().id) }, buttons, { options: guard(verb), done: showResult });
}
