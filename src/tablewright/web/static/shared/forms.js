// A dialog for any action, built from the server's description of its fields.

import { api } from "./api.js";
import { capital, debounce, dialog, explain, field, h, tick } from "./dom.js";
import { act, table } from "./live.js";
import { oddsText } from "./parts.js";

export const catalogue = { actions: [], health: "", boosts: [] };
export const loadCatalogue = async () => Object.assign(catalogue, await api("/actions"));
export const formOf = (verb) => catalogue.actions.find((form) => form.verb === verb);
export const ref = (id) => `#${id}`;

const label = (spec) => capital(spec.name);
const option = (value, text, chosen) => h("option", { value, selected: value === chosen }, text);
const group = (spec, children) => h("fieldset.wide", h("legend", label(spec)), h("div.row", children), h("small", capital(spec.help)));
const labelled = (spec, control) => field(label(spec), control, capital(spec.help));

function select(spec, choices, value) {
  const control = h("select", { required: spec.required }, spec.default == null && option("", "–"), choices.map(([key, text]) => option(key, text, value)));
  return [labelled(spec, control), () => control.value];
}

function numbers(spec, names) {
  const inputs = names.map(() => h("input", { type: "number", class: "short" }));
  const read = () => Object.fromEntries(names.map(([key], at) => [key, inputs[at].value]).filter(([, value]) => value));
  return [group(spec, names.map(([, text], at) => field(text, inputs[at]))), read];
}

function text(spec, value, suggestions) {
  const list = suggestions.length > 0 && h("datalist", { id: `suggest-${spec.name}` }, suggestions.map((each) => option(each, each)));
  const type = spec.kind === "number" ? "number" : "text";
  const control = h("input", { type, value: [value].flat().join(", "), required: spec.required, list: list && list.id, autocomplete: "off" });
  const read = () => (spec.kind === "words" ? control.value.split(",").map((each) => each.trim()).filter(Boolean) : control.value.trim());
  return [[labelled(spec, control), list], read];
}

/** Each kind of field gives its nodes and a function that reads its value. */
function control(spec, value, suggestions) {
  const everyone = table.state.characters.map(({ id, name }) => [ref(id), name]);
  switch (spec.kind) {
    case "character":
      return select(spec, everyone, value);
    case "choice":
      return select(spec, spec.choices.map((each) => [each, capital(each)]), value);
    case "characters": {
      const ticks = everyone.map(([key, name]) => tick(name, { value: key, checked: [value].flat().includes(key) }));
      return [group(spec, ticks), () => ticks.map((each) => each.firstChild).filter((box) => box.checked).map((box) => box.value)];
    }
    case "numbers":
      return numbers(spec, everyone);
    case "boosts":
      return numbers(spec, catalogue.boosts.map((each) => [each, capital(each)]));
    case "switch": {
      const box = tick(label(spec), { checked: Boolean(value) });
      return [h("div.field", box, h("small", capital(spec.help))), () => box.firstChild.checked || ""];
    }
    default:
      return text(spec, value, suggestions);
  }
}

/** `given` fills fields in; `buttons` (a character's) offer its weapons, skills and spells by name. */
export function openAction(verb, given = {}, buttons = []) {
  const form = formOf(verb);
  const master = table.you.role === "master";
  const specs = form.fields.filter((spec) => master || !spec.reserved);
  const controls = specs.map((spec) => {
    const names = buttons.filter((each) => each.action === verb).map((each) => each.fields[spec.name]);
    const value = given[spec.name] ?? (spec.default || "");
    return control(spec, value, [...new Set(names.filter((name) => typeof name === "string"))]);
  });
  const isSet = (value) => (typeof value === "object" ? Object.keys(value).length > 0 : value !== "");
  const read = () => Object.fromEntries(specs.map((spec, at) => [spec.name, controls[at][1]()]).filter(([, value]) => isSet(value)));
  const rolled = h("input", { autocomplete: "off", placeholder: "Leave empty to have them rolled" });
  const [secret, same] = [tick("Secret"), tick("Same dice as the undone action")];
  const [chances, problem] = [h("p", { role: "status" }), h("p.problem", { role: "alert" })];

  let asked = 0;
  const preview = debounce(async () => {
    const [mine, fields] = [++asked, read()];
    if (specs.some((spec) => spec.required && !(spec.name in fields))) return;
    const answer = await api(`/actions/${verb}/preview`, { fields }).catch((error) => ({ odds: {}, objection: explain(error) }));
    if (mine !== asked) return;
    chances.textContent = oddsText(answer.odds);
    problem.textContent = answer.objection ?? "";
  }, 200);

  async function onsubmit(event) {
    event.preventDefault();
    asked++;
    go.disabled = true;
    const options = { rolled: rolled.value.trim(), secret: secret.firstChild.checked, same_dice: same.firstChild.checked };
    try {
      if (await act(verb, read(), options)) box.close();
    } catch (error) {
      problem.textContent = explain(error);
    }
    go.disabled = false;
  }

  const isMain = (spec, at) => specs.length <= 6 || spec.required || spec.positional || spec.name in given || at < 4;
  const nodes = (main) => controls.filter((_, at) => isMain(specs[at], at) === main).map(([node]) => node);
  const go = h("button.primary.push", capital(verb.replace("-", " ")));
  const box = dialog(
    form.summary,
    h("form.stack", { onsubmit, oninput: preview },
      h("div.fields", nodes(true)),
      nodes(false).length > 0 && h("details", h("summary", "More options"), h("div.fields", nodes(false))),
      field("Real dice", rolled),
      master && h("div.row", secret, table.state.can_redo && same),
      problem,
      h("div.row", chances, go)),
  );
  preview();
  return box;
}
