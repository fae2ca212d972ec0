// What came of my last action, large enough to show across the table.

import { $, button, fill, h } from "../shared/dom.js";
import { table } from "../shared/live.js";
import { sentences } from "../shared/parts.js";

let showing;

export function closeResult() {
  $("result").hidden = true;
}

export function dropUndoneResult() {
  if (table.log.some(({ revision, undone }) => revision === showing && undone)) closeResult();
}

const headline = ({ result }) => result && h("p.total", h("strong", result.total), " ", h("span", result.outcome));

export function showResult(entry) {
  showing = entry.revision;
  fill($("result"), button("Close", closeResult, { class: "quiet", "aria-label": "Close the result" }), headline(entry), sentences(entry));
  $("result").hidden = false;
}

addEventListener("keydown", ({ key }) => key === "Escape" && closeResult());
