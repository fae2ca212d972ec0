// The simulator's report, drawn for the risk panel.

import { capital, h, percent } from "../shared/dom.js";

const OUTCOMES = { party_wins: "Victory", any_death: "Any death", wipe: "Wipe" };
// From one chance in ten, a death is worth catching the eye.
const tone = ({ value }) => (value >= 0.1 ? ".grave" : "");

const outcome = (key, chance) =>
  h("div", h("dt", OUTCOMES[key]),
    h("dd", h(`strong${key === "party_wins" ? "" : tone(chance)}`, percent(chance.value)), h("small", `${percent(chance.low)} to ${percent(chance.high)}`)));

const fate = ({ name, drops, dies }) => h("tr", h("th", { scope: "row" }, name), h("td", percent(drops.value)), h(`td${tone(dies)}`, percent(dies.value)));

export const figures = (report) => [
  h("dl.risks", Object.keys(OUTCOMES).map((key) => outcome(key, report[key]))),
  h("table.fates",
    h("thead", h("tr", ["Character", "Drops", "Dies"].map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", report.characters.map(fate))),
  h("small", `${report.fights.toLocaleString("en")} fights of ${report.rounds.mean.toFixed(1)} rounds on average; 95% intervals.`,
    report.draw.value >= 0.01 && ` ${percent(report.draw.value)} never end.`,
    report.engine === "plain" && " Played by the plain engine, which is slower."),
];

export const assumptions = (report) => [
  report.ignored.map(({ name, abilities }) => h("p", h("strong", `Ignored for ${name}: `), abilities.join("; "))),
  Object.entries(report.tactics).map(([side, { words }]) => h("p", h("strong", `${capital(side)}: `), `${words}.`)),
  h("p", report.assumptions.join(" ")),
];
