// The page's whole state as a URL query. A check's settings follow it: ?dice=2d6&check=GAME.NAME&bonus=2&rule.NAME=x

export function readLink() {
  const state = { view: "exactly", total: "", questions: [] };
  for (const [key, value] of new URLSearchParams(location.search)) {
    const last = state.questions.at(-1);
    if (key === "view" || key === "total") state[key] = value;
    else if (key === "dice") state.questions.push({ dice: value });
    else if (key === "check") {
      const [game, check] = value.split(".");
      state.questions.push({ game, check, settings: {}, rules: {} });
    } else if (last?.check && key.startsWith("rule.")) last.rules[key.slice(5)] = value;
    else if (last?.check) last.settings[key] = value;
  }
  return state;
}

export function writeLink({ view, total, questions }) {
  const pairs = questions.flatMap(({ dice, game, check, settings, rules }) => (check
    ? [["check", `${game}.${check}`], ...Object.entries(settings), ...Object.entries(rules).map(([name, value]) => [`rule.${name}`, value])]
    : [["dice", dice]]));
  if (total) pairs.push(["total", total]);
  history.replaceState(null, "", `?${new URLSearchParams([...pairs, ["view", view]])}`);
}

/** The clipboard API is missing over plain HTTP, which is how a phone reaches the table. */
export async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    return true;
  } catch {
    const put = (event) => {
      event.clipboardData.setData("text/plain", location.href);
      event.preventDefault();
    };
    document.addEventListener("copy", put);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", put);
    return copied;
  }
}
