// The view state is stored in the URL fragment, so that every view can be bookmarked or shared.

function parseUrlParameters() {
  return new URLSearchParams(location.hash.replace(/^#\/?\??/, ""));
}

/** @param {string} name */
export function getUrlParameter(name) {
  return parseUrlParameters().get(name) ?? "";
}

/**
 * Returns the current URL fragment with `overrides` applied. A value of "" or 0 removes the parameter.
 * @param {Record<string, string | number>} overrides
 */
export function buildHref(overrides) {
  const parameters = parseUrlParameters();
  for (const [name, value] of Object.entries(overrides)) {
    if (value) {
      parameters.set(name, String(value));
    } else {
      parameters.delete(name);
    }
  }
  return `#/?${parameters.toString().replaceAll("%2F", "/").replaceAll("%2C", ",")}`;
}

/** @param {string} id a service id, "Node/<device name>", or "" to clear the selection */
export function buildDetailHref(id) {
  const isDevice = id.startsWith("Node/");
  const previousSelection = isDevice ? getUrlParameter("router") : getUrlParameter("service");
  return buildHref({
    service: isDevice ? "" : id,
    router: isDevice ? id.slice("Node/".length) : "",
    show: id && previousSelection ? getUrlParameter("show") : "",
    at: "",
  });
}
