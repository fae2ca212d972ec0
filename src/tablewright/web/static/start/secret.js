// Imported before api.js, which takes its secret from the link as it loads.

const KEY = "start-page-secret";
const borrowed = !location.hash && localStorage.getItem(KEY);
if (borrowed) history.replaceState(null, "", `#${borrowed}`);

export const hadSecret = Boolean(location.hash);
const secret = location.hash.slice(1);

/** Only a secret that worked is kept, so that a mistyped link cannot displace it. */
export const rememberSecret = () => localStorage.setItem(KEY, secret);

export function tidyLink() {
  if (borrowed) history.replaceState(null, "", "/");
}
