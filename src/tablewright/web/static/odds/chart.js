// A column chart, and the same numbers as a table.

import { h, percent } from "../shared/dom.js";

const [HEIGHT, LEFT, TOP, BASE] = [236, 42, 20, 194];

function s(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.append(...children);
  return node;
}

/** `tallest` is the largest share in any chart on the same scale; `mean` is a place counted in columns. */
export function chart({ labels, shares, tallest, marked, mean, axis, measure }, width) {
  const unit = 10 ** Math.floor(Math.log10(tallest / 5));
  const step = unit * [1, 2, 5, 10].find((n) => n * unit * 5 >= tallest * 0.999);
  const steps = Math.ceil(tallest / step - 0.01);
  const y = (share) => BASE - ((BASE - TOP) * share) / (steps * step);
  const slot = (width - LEFT - 8) / labels.length;
  const x = (place) => LEFT + slot * (place + 0.5);
  const bar = Math.min(slot * 0.8, 48);
  const ticks = labels.map((label) => label.split(" ")[0]);
  const every = Math.ceil((Math.max(...ticks.map((tick) => tick.length)) * 7 + 12) / slot);
  const svg = s("svg", { viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": `${measure}, by ${axis.toLowerCase()}. The table follows.` });
  for (let n = 0; n <= steps; n++) {
    svg.append(s("path", { class: "grid", d: `M${LEFT} ${y(n * step)}H${width}` }),
      s("text", { class: "level", x: LEFT - 6, y: y(n * step) + 4 }, `${Number((n * step * 100).toPrecision(3))}%`));
  }
  shares.forEach((share, place) => {
    const kind = !marked ? "plain" : marked[place] ? "marked" : "faint";
    svg.append(s("rect", { class: kind, x: x(place) - bar / 2, y: y(share), width: bar, height: BASE - y(share), rx: 2 },
      s("title", {}, `${labels[place]}: ${percent(share)}`)));
    if (place % every === 0) svg.append(s("text", { x: x(place), y: BASE + 16 }, ticks[place]));
  });
  if (mean >= -0.5 && mean <= labels.length - 0.5) {
    svg.append(s("path", { class: "mean", d: `M${x(mean)} ${TOP - 5}V${BASE}` }), s("text", { x: Math.min(x(mean), width - 18), y: TOP - 9 }, "mean"));
  }
  svg.append(s("text", { x: (LEFT + width) / 2, y: HEIGHT - 4 }, axis));
  return svg;
}

export const table = ({ labels, shares, axis, measure }) =>
  h("table.sheet",
    h("thead", h("tr", h("th", { scope: "col" }, axis), h("th", { scope: "col" }, measure))),
    h("tbody", labels.map((label, place) => h("tr", h("th", { scope: "row" }, label), h("td", percent(shares[place]))))));
