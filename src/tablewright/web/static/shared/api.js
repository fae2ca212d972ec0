// Requests, with the secret from the page's own link.

const token = location.hash.slice(1);
addEventListener("hashchange", () => location.hash.slice(1) !== token && location.reload());

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** A refusal throws an Error with the server's code, hint and other fields, and the whole `reply`. */
export async function request(path, { body, method, signal } = {}) {
  const headers = token ? { Authorization: `Bearer ${encodeURIComponent(token)}` } : {};
  const json = body?.constructor === Object;
  if (json) headers["Content-Type"] = "application/json";
  let response;
  try {
    method ??= body === undefined ? "GET" : "POST";
    response = await fetch(`/api/v1${path}`, { method, headers, signal, body: json ? JSON.stringify(body) : body });
  } catch {
    throw Object.assign(new Error("The server cannot be reached."), { code: "offline", hint: "Is it still running?" });
  }
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({ error: { code: "offline", message: "The server did not answer." } }));
  throw Object.assign(new Error(), reply.error, { reply });
}

export const api = async (path, body, method) => (await request(path, { body, method })).json();

export async function download(path) {
  const link = document.createElement("a");
  const response = await request(path);
  link.href = URL.createObjectURL(await response.blob());
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
