// What several pages draw: the log, effects, odds and sheets.

import { api } from "./api.js";
import { $, button, capital, fill, h, percent, shown } from "./dom.js";
import { table } from "./live.js";

const TONES = { success: ".good", hit: ".good", failure: ".bad", miss: ".bad", botch: ".bad" };
const PAGE = 50;

export const sentences = (entry) =>
  entry.sentences.map(([lead, outcome, rest]) => h("p", lead, outcome && h(`strong${TONES[outcome] ?? ""}`, outcome), rest));

/** Draws the log, newest first, and reads each new entry out through #announcer. */
export function logDrawer(node, { most = PAGE, earlier = true } = {}) {
  let announced;
  let oldest;
  const showEarlier = shown(async () => {
    const { log } = await api(`/log?before=${table.log[0].revision}&last=${PAGE}`);
    table.log.unshift(...log.filter(({ revision }) => revision < table.log[0].revision));
    if (log.length < PAGE) oldest = table.log[0].revision;
    most += PAGE;
    draw();
  });
  function draw() {
    const entries = table.log.slice(-most).reverse();
    const item = (entry) =>
      h(entry.undone ? "li.undone" : "li", entry.undone && h("span.unseen", "Undone: "), entry.secret && h("span.chip", "secret"), sentences(entry));
    const more = earlier && (table.log.length > most || (table.log.length >= PAGE && table.log[0].revision !== oldest));
    fill(
      node,
      entries.length ? h("ol.log", entries.map(item)) : h("p.empty", "Rolls and rulings will appear here, with their working."),
      more && button("Show earlier", showEarlier, { class: "quiet", "data-key": "earlier" }),
    );
    if (announced !== undefined && entries[0] && entries[0].revision !== announced) $("announcer").textContent = entries[0].text;
    announced = entries[0]?.revision ?? 0;
  }
  return draw;
}

export const chips = (who) => [
  who.hidden && h("span.chip", "hidden"),
  who.condition && h("span.chip.bad", who.condition),
  who.surprised && h("span.chip", "surprised"),
  who.effects.map(({ name, rounds }) => h("span.chip", rounds == null ? name : `${name} · ${rounds}`)),
];

export const oddsText = (odds) =>
  Object.entries(odds)
    .map(([name, { value }]) =>
      name.startsWith("mean_") ? `${Number(value.toFixed(1))} ${name.slice(5)} on average` : `${percent(value)} ${name.replaceAll("_", " ")}`)
    .join(" · ");

export const sheetView = (sheet) =>
  h("div",
    sheet.warnings.map((text) => h("p.problem", text)),
    sheet.unread.map((text) => h("p.soft", `Kept as a note: ${text}`)),
    sheet.sections.filter(({ rows }) => rows.length).map(({ title, rows }) =>
      h("table.sheet", h("caption.eyebrow", title), h("tbody", rows.map(({ label, value, working }) =>
        h("tr", h("th", { scope: "row" }, capital(label)), h("td", value, working && h("small", working))))))));
