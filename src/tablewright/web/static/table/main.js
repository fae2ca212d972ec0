// The game master's screen.

import { $, button, capital, fill, h, shown, themeButton } from "../shared/dom.js";
import { loadCatalogue } from "../shared/forms.js";
import { connect, onChange, send, table } from "../shared/live.js";
import { logDrawer } from "../shared/parts.js";
import { openAdd } from "./adding.js";
import { actor, aim, aimAtNobody } from "./choice.js";
import { drawControls, setUpControls } from "./controls.js";
import { openExport, openPlayers, openRules } from "./menus.js";
import { drawOrder, listed } from "./order.js";

const history = (verb, letter) =>
  button([capital(verb), h("kbd", { "aria-hidden": "true" }, letter)], shown(() => send(`/${verb}`)), { "aria-keyshortcuts": letter });
const [undo, redo, theme] = [history("undo", "U"), history("redo", "R"), themeButton()];
const drawLog = logDrawer($("log"));

function press(event) {
  const typing = event.target.matches("textarea, select, input:not([type=checkbox])");
  if (typing && event.key === "Escape") event.target.blur();
  if (typing || event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog")) return;
  if (event.key === "Escape") return aimAtNobody();
  const digit = event.code.match(/^Digit(\d)$/);
  const who = digit && listed().flat()[(Number(digit[1]) + 9) % 10];
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toUpperCase())}"]`);
  if (who) aim(who.id, !event.shiftKey);
  else control?.click();
  if (who || control) event.preventDefault();
}

onChange(() => {
  const { name, clock, can_undo, can_redo } = table.state;
  document.title = `${name} · tablewright`;
  $("title").textContent = name;
  $("clock").textContent = capital(clock);
  [undo.disabled, redo.disabled] = [!can_undo, !can_redo];
  actor();
  drawOrder();
  drawControls();
  drawLog();
});

connect("master", async () => {
  await loadCatalogue();
  setUpControls();
  const opens = (label, open) => button(label, shown(open), { class: "quiet" });
  fill($("menu"), undo, redo, opens("Add", openAdd), opens("Players", openPlayers), opens("House rules", openRules), opens("Export", openExport),
    h("a.button.quiet", { href: "/odds", target: "_blank" }, "Odds"), theme);
  addEventListener("keydown", press);
});
