// From the server's numbers to what a panel shows: a few figures and a plot.

import { capital, percent } from "../shared/dom.js";

const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });
const figure = (label, { value, fraction }, mean) => [label, mean ? number(value) : percent(value), fraction?.includes("/") && fraction];

function span(min, max) {
  if (min === null) return max === null ? "any" : `${number(max)} or less`;
  if (max === null) return `${number(min)} or more`;
  return min === max ? number(min) : `${number(min)} to ${number(max)}`;
}

export function diceAnswer(found, { bins, charts, total }, view) {
  const [first, last] = bins[0];
  const width = bins.length > 1 ? bins[1][0] - first : 1;
  const counts = {
    exactly: ([from, to]) => from <= total && total <= to,
    at_least: ([from]) => from >= total,
    at_most: ([, to]) => to <= total,
  };
  const label = ([from, to]) => (view === "at_most" ? `${to}` : view === "at_least" || from === to ? `${from}` : `${from} to ${to}`);
  const centre = { exactly: (first + last) / 2, at_least: first, at_most: last }[view];
  return {
    figures: [
      ...(total === null ? [] : [figure(`${capital(view)} ${total}`, found.answers[view])]),
      figure("Mean", found.mean, true),
      ["Range", span(found.min, found.max)],
    ],
    notes: found.notes,
    plot: {
      labels: bins.map(label),
      shares: found[view],
      tallest: Math.max(...charts.flatMap((each) => each[view] ?? [])),
      marked: total !== null && bins.map(counts[view]),
      mean: (found.mean.value - centre) / width,
      axis: first === last || view !== "exactly" ? "Total" : `Total, in groups of ${number(width)}`,
      measure: `Chance of ${view.replace("_", " ")}`,
    },
  };
}

export const checkAnswer = (found, kind) => ({
  figures: Object.entries(found.answers).map(([name, chance]) => figure(capital(name), chance, name.startsWith("mean"))),
  notes: [],
  plot: {
    labels: found.targets.map(String),
    shares: found.chances,
    tallest: 1,
    marked: found.targets.map((target) => target === found.chosen),
    axis: kind.settings.find(({ key }) => key === kind.target).label,
    measure: "Chance of success",
  },
});
