// Bringing people in: paste, upload, make or borrow, and look before adding.

import { api } from "../shared/api.js";
import { button, capital, debounce, dialog, explain, field, fill, h, tick } from "../shared/dom.js";
import { act, isBusy, table } from "../shared/live.js";
import { sheetView } from "../shared/parts.js";

export async function openAdd() {
  const { questions } = await api("/sheets/new");
  const [problem, preview] = [h("p.problem", { role: "alert" }), h("div")];
  const side = h("select", [["", "As suits each"], ["party", "Party"], ["foes", "Foes"]].map(([value, text]) => h("option", { value }, text)));
  const count = h("input.short", { type: "number", min: 1 });
  const hidden = tick("Hidden from players");
  let found = [];
  let asked = 0;

  const attempt = (work) => async () => {
    problem.textContent = "";
    await work().catch((error) => { problem.textContent = explain(error); });
  };
  async function show(reading, chosen = true) {
    const mine = ++asked;
    found = [];
    fill(preview);
    footer.hidden = true;
    const { sheets } = await reading;
    if (mine !== asked) return;
    found = sheets.map((sheet) => [sheet, tick([h("strong", sheet.count > 1 ? `${sheet.name} × ${sheet.count}` : sheet.name), h("span.soft", sheet.headline)], { checked: chosen })]);
    const doubtful = (sheet) => sheets.length === 1 || (chosen && sheet.warnings.length + sheet.unread.length > 0);
    fill(preview, sheets.length > 0 && h("h3", "What was read"), found.map(([sheet, box]) => h("div", box, h("details", { open: doubtful(sheet) }, h("summary.soft", `Numbers of ${sheet.name}`), sheetView(sheet)))));
    footer.hidden = !sheets.length;
    if (document.activeElement !== paste) preview.scrollIntoView({ block: "nearest" });
  }
  const read = (body, name) => show(api(`/sheets/read?name=${encodeURIComponent(name)}`, body));

  const sample = table.state.game === "cnc" ? "Goblin x 6 (HD 1d6, AC 15, short sword 1d6, saves P)" : 'name = "Scout"\nskills = { sword = 3 }';
  const paste = h("textarea", { rows: 4, placeholder: sample, oninput: debounce(attempt(async () => (paste.value.trim() ? read(paste.value, "pasted text") : show({ sheets: [] }))), 350) });
  const upload = h("input", { type: "file", accept: ".toml,.csv,.tsv,.xlsx,.txt,.md", onchange: attempt(async () => upload.files[0] && read(upload.files[0], upload.files[0].name)) });
  const borrow = (label, kind, usual) => button(label, attempt(() => { side.value = usual; return show(api(`/sheets/examples/${kind}`), kind === "party"); }));
  const answers = questions.map(({ choices }) => (choices.length ? h("select", ["", ...choices].map((value) => h("option", { value }, capital(value) || "Any"))) : h("input", { autocomplete: "off" })));
  const make = attempt(() => show(api("/sheets/new", { answers: Object.fromEntries(questions.map(({ key }, at) => [key, answers[at].value])) })));

  const add = attempt(async () => {
    const sheets = found.filter(([, box]) => box.firstChild.checked).map(([sheet]) => sheet.record);
    if (!sheets.length) throw new Error("Tick at least one.");
    const fields = { sheets, side: side.value || null, count: count.value || null, hidden: hidden.firstChild.checked };
    if (!isBusy() && (await act("add", fields, { if_revision: null }))) box.close();
  });
  const footer = h("div.row.footer", { hidden: true }, h("label.tick", "Side", side), h("label.tick", "How many", count), hidden, button("Add to the table", add, { class: "primary push" }));
  const box = dialog("Add characters or creatures",
    field(table.state.game === "cnc" ? "Paste stat lines, a sheet or a roster" : "Paste a sheet or a roster", paste),
    field("Or upload a file", upload),
    h("div.row", borrow("Example party", "party", "party"), borrow("Bestiary", "bestiary", "foes")),
    h("details", h("summary", "Make a character"), h("div.stack", h("div.fields", questions.map(({ key, text }, at) => field(capital(key), answers[at], text))), h("p", button("Roll them up", make), h("small", " Whatever you leave empty is chosen for you.")))),
    problem, preview, footer);
}
