// The simulator's report, drawn for the risk panel.

import { capital, h, percent } from "../shared/dom.js";

const OUTCOMES = { party_wins: "Victory", any_death: "Any death", wipe: "Wipe" };
// From one chance in ten, a death is worth catching the eye.
const tone = ({ value }) => (value >= 0.1 ? ".grave" : "");

function interval({ low, high }) {
  const [from, to] = [low, high].map((end) => Number((100 * end).toFixed(high - low < 0.002 ? 2 : 1)));
  return `${from}–${to}%`;
}

export const headline = (report) =>
  h("dl.risks", Object.entries(OUTCOMES).map(([key, label]) =>
    h("div", h("dt", label), h("dd", h(`strong${key === "party_wins" ? "" : tone(report[key])}`, percent(report[key].value)), h("small", interval(report[key]))))));

export function moreLabel({ ignored }) {
  const count = ignored.flatMap(({ abilities }) => abilities).length;
  return count ? `Details · ${count} ${count > 1 ? "abilities" : "ability"} ignored` : "Details";
}

const fate = ({ name, drops, dies }) => h("tr", h("th", { scope: "row" }, name), h("td", percent(drops.value)), h(`td${tone(dies)}`, percent(dies.value)));

export const details = (report) => [
  h("table.fates",
    h("thead", h("tr", ["Character", "Drops", "Dies"].map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", report.characters.map(fate))),
  h("small", `${report.fights.toLocaleString("en")} fights of ${report.rounds.mean.toFixed(1)} rounds on average. The ranges are 95% intervals.`,
    report.draw.value >= 0.01 && ` ${percent(report.draw.value)} never end.`,
    report.engine === "plain" && " Played by the plain engine, which is slower."),
  report.ignored.map(({ name, abilities }) => h("p", h("strong", `Ignored for ${name}: `), abilities.join("; "))),
  Object.entries(report.tactics).map(([side, { words }]) => h("p", h("strong", `${capital(side)}: `), `${words}.`)),
  h("p", report.assumptions.join(" ")),
];
