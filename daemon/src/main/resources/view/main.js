/** @import { Device, DomContent, Service, Summary, Topology } from "./types.d.ts" */
import { fetchJson } from "./api.js";
import { renderDevicePanel, renderServicePanel } from "./detail.js";
import { createElement, createLink, getElementById, renderTabs, updateChildren } from "./dom.js";
import { buildGraphElements } from "./elements.js";
import { showBanner, showSummary } from "./header.js";
import { renderActivity, renderList } from "./lists.js";
import { drawGraph, getAspectRatio, getToggledZones } from "./map.js";
import { buildDetailHref, buildHref, getUrlParameter } from "./route.js";
import { getSeverity, getStatusCategory, STATUS_CATEGORIES } from "./status.js";

const POLL_INTERVAL_MILLIS = 2000;
const searchInput = /** @type {HTMLInputElement} */ (getElementById("search"));

/** @type {Topology} */
let topology = { zones: [], links: [] };
let version = "";
/** Incremented by each `renderView` call, so that a late response cannot overwrite a newer render. */
let latestRenderId = 0;

/** @param {Error} error */
function renderError(error) {
  return createElement("div.note.error", error.message);
}

/** @param {number} renderId */
async function showList(renderId) {
  const listNames = ["services", "routers", "activity"];
  const listName = listNames.find((name) => name === getUrlParameter("list")) ?? "services";
  updateChildren(
    getElementById("tabs"),
    renderTabs("list", listNames, listName, { from: "", q: "", state: "", health: "" }),
  );
  searchInput.hidden = listName === "activity";
  const content = await (listName === "activity"
    ? renderActivity()
    : renderList(listName === "routers" ? listName : "services")
  ).catch(renderError);
  if (renderId === latestRenderId) {
    updateChildren(getElementById("list"), content);
  }
}

/** @returns {Promise<{highlightColors: Map<string, string>, pathColor: string, panel: Promise<DomContent>}>} */
async function loadSelection() {
  if (getUrlParameter("service")) {
    /** @type {Service} */
    const service = await fetchJson(`services/${getUrlParameter("service")}`);
    const configsBySeverity = service.configs.toSorted((a, b) => getSeverity(a) - getSeverity(b));

    return {
      highlightColors: new Map(
        configsBySeverity.map((configStatus) => [
          configStatus.router,
          STATUS_CATEGORIES[getStatusCategory(configStatus)].color,
        ]),
      ),
      pathColor: STATUS_CATEGORIES[getStatusCategory(service)].color,
      panel: renderServicePanel(service),
    };
  }
  if (getUrlParameter("router")) {
    /** @type {Device} */
    const device = await fetchJson(`routers/${getUrlParameter("router")}`);
    return {
      highlightColors: new Map([[device.name, STATUS_CATEGORIES[getStatusCategory(device)].color]]),
      pathColor: "",
      panel: renderDevicePanel(device),
    };
  }
  return { highlightColors: new Map(), pathColor: "", panel: Promise.resolve(false) };
}

/** @param {number} renderId */
async function showSelection(renderId) {
  const { highlightColors, pathColor, panel } = await loadSelection().catch((error) => ({
    highlightColors: new Map(),
    pathColor: "",
    panel: [
      createElement(
        "div.heading",
        createElement("h2", getUrlParameter("service") || getUrlParameter("router")),
        createLink("a.close", buildDetailHref(""), "×"),
      ),
      renderError(error),
    ],
  }));
  if (renderId === latestRenderId) {
    getElementById("detail").hidden = !getUrlParameter("service") && !getUrlParameter("router");
    drawGraph(
      buildGraphElements(topology, {
        toggledZones: getToggledZones(),
        highlightColors,
        pathColor,
        aspectRatio: getAspectRatio(),
      }),
    );
  }
  const content = await panel;
  if (renderId === latestRenderId) {
    updateChildren(getElementById("detail"), content);
  }
}

function renderView() {
  latestRenderId += 1;
  if (searchInput.value !== getUrlParameter("q")) {
    searchInput.value = getUrlParameter("q");
  }
  return Promise.all([showList(latestRenderId), showSelection(latestRenderId)]);
}

async function pollSummary() {
  try {
    /** @type {Summary} */
    const summary = await fetchJson("summary");
    showSummary(summary);
    if (summary.version !== version) {
      topology = await fetchJson("topology");
      version = summary.version;
      await renderView();
    } else if (getUrlParameter("list") === "activity") {
      await showList(latestRenderId);
    }
  } catch (error) {
    version = "";
    showBanner(
      `No response from config-translator, so this may be out of date: ${error instanceof Error ? error.message : error}`,
    );
  }
  setTimeout(pollSummary, POLL_INTERVAL_MILLIS);
}

searchInput.addEventListener("input", () => location.replace(buildHref({ q: searchInput.value, from: "" })));
addEventListener("hashchange", renderView);
addEventListener("resize", () => showSelection(latestRenderId));
pollSummary();
