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

/** A player is sent only sentences, so the total is the one that the first working comes to. */
function headline(entry) {
  const totalOf = ([lead]) => [...lead.split(" against ")[0].matchAll(/(?: = |Highest |Sum |: 1d\d+: )(-?\d+)/g)].at(-1)?.[1];
  const ruling = entry.sentences.find(([, outcome]) => outcome) ?? entry.sentences.find(totalOf);
  return ruling && h("p.total", h("strong", totalOf(ruling)), " ", h("span", ruling[1]));
}

export function showResult(entry) {
  showing = entry.revision;
  fill($("result"), button("Close", closeResult, { class: "quiet", "aria-label": "Close the result" }), headline(entry), sentences(entry));
  $("result").hidden = false;
}

addEventListener("keydown", ({ key }) => key === "Escape" && closeResult());
