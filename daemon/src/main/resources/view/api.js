/**
 * Fetches `api/v1/<path>` and returns the JSON body. Throws the body's `message` if the status is not 2xx.
 * @template T
 * @param {string} path
 * @param {Record<string, string | number>} [parameters]
 * @returns {Promise<T>}
 */
export async function fetchJson(path, parameters = {}) {
  const url = new URL(`api/v1/${path.split("/").map(encodeURIComponent).join("/")}`, location.href);
  // fetch rejects a URL that contains credentials. The browser sends those of the page URL automatically.
  url.username = "";
  url.password = "";
  for (const [name, value] of Object.entries(parameters)) {
    url.searchParams.set(name, String(value));
  }
  const response = await fetch(url, { signal: AbortSignal.timeout(60_000) });
  const body = await response.json();
  if (!response.ok) {
    throw new Error(body.message);
  }
  return body;
}
