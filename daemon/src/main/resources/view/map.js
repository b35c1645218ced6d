/** @import { ElementDefinition, StylesheetJson } from "cytoscape" */
import cytoscape from "./cytoscape.js";
import { createElement, getElementById, updateChildren } from "./dom.js";
import { buildDetailHref, buildHref, getUrlParameter } from "./route.js";
import { STATUS_CATEGORIES } from "./status.js";

const LABEL_STYLE = { color: "#dfe7f2", "font-family": "system-ui, sans-serif", label: "data(label)" };
const PIE_SLICE_STYLES = Object.values(STATUS_CATEGORIES).flatMap(({ color }, index) => [
  [`pie-${index + 1}-background-color`, color],
  [`pie-${index + 1}-background-size`, `data(percent${index})`],
]);

const STYLE = /** @type {StylesheetJson} */ ([
  { selector: "node", style: { "overlay-opacity": 0 } },
  {
    selector: ".zone",
    style: {
      ...LABEL_STYLE,
      shape: "round-rectangle",
      "corner-radius": "18",
      "background-color": "#151f30",
      "background-opacity": 0.75,
      "border-color": "#2a3a52",
      "border-width": 1.5,
      padding: "16px",
      "min-width": "data(width)",
      "min-height": "data(height)",
      "font-size": 20,
      "font-weight": "bold",
      "text-valign": "top",
      "text-margin-y": -6,
    },
  },
  { selector: ".collapsed, .large", style: { "font-size": 30 } },
  {
    selector: ".donut",
    style: {
      ...LABEL_STYLE,
      ...Object.fromEntries(PIE_SLICE_STYLES),
      width: 200,
      height: 200,
      "pie-hole": "76%",
      "background-color": "#101826",
      "text-valign": "center",
      "text-wrap": "wrap",
      "font-size": 21,
      "line-height": 1.3,
    },
  },
  {
    selector: ".device",
    style: {
      ...LABEL_STYLE,
      width: 28,
      height: 28,
      "background-color": "data(color)",
      "border-width": 3,
      "border-color": "#0b111b",
      "font-size": 14,
      "min-zoomed-font-size": 6,
      "text-valign": "bottom",
      "text-margin-y": 4,
      "text-outline-color": "#131c2b",
      "text-outline-width": 2.5,
    },
  },
  { selector: ".collapsed > .device, .large > .device", style: { "font-size": 20 } },
  {
    selector: ".highlighted",
    style: {
      width: 36,
      height: 36,
      "border-color": "#ffffff",
      "font-weight": "bold",
      "underlay-color": "data(color)",
      "underlay-opacity": 0.3,
      "underlay-padding": 12,
      "underlay-shape": "ellipse",
    },
  },
  {
    selector: "edge",
    style: {
      width: "data(width)",
      "line-color": "#41587a",
      opacity: 0.7,
      "curve-style": "unbundled-bezier",
      "control-point-distances": "data(curveOffset)",
      events: "no",
    },
  },
  { selector: ".failing", style: { "line-color": STATUS_CATEGORIES.error.color, "line-style": "dashed" } },
  { selector: "node.dimmed", style: { opacity: 0.45 } },
  { selector: "edge.dimmed", style: { opacity: 0.2 } },
  {
    selector: ".service-path",
    style: { "line-color": "data(color)", opacity: 1, "z-compound-depth": "auto", "z-index": 9 },
  },
]);

const container = getElementById("graph");
const graph = cytoscape({
  container,
  style: STYLE,
  autoungrabify: true,
  autounselectify: true,
  minZoom: 0.03,
  maxZoom: 2.2,
});
let fittedLayoutKey = "";

export function getToggledZones() {
  return new Set(getUrlParameter("zones").split(",").filter(Boolean));
}

graph.on("tap", ({ target }) => {
  const { device, zone } = target.data();
  if (zone) {
    const toggledZones = getToggledZones();
    if (!toggledZones.delete(zone)) {
      toggledZones.add(zone);
    }
    location.hash = buildHref({ zones: [...toggledZones].join(",") });
  } else {
    location.hash = buildDetailHref(device ? `Node/${device}` : "");
  }
});

updateChildren(
  getElementById("legend"),
  Object.entries(STATUS_CATEGORIES).map(([category, { label }]) =>
    createElement("span", createElement(`span.dot.${category}`), label),
  ),
  createElement("span.hint", "Click a zone to collapse or expand it"),
);

/** Returns the map's aspect ratio as if the detail panel were half open, so that opening it does not move zones. */
export function getAspectRatio() {
  return (0.66 * innerWidth) / Math.max(1, innerHeight - 110);
}

/**
 * Replaces the graph's elements. Preserves the zoom unless the container size or the zone data has changed.
 * @param {ElementDefinition[]} elements
 */
export function drawGraph(elements) {
  graph.resize();
  graph.batch(() => {
    graph.elements().remove();
    graph.add(elements);
  });
  const layoutKey = JSON.stringify([
    container.clientWidth,
    container.clientHeight,
    graph.$(".zone").map((zone) => zone.data()),
  ]);
  if (layoutKey !== fittedLayoutKey) {
    fittedLayoutKey = layoutKey;
    // Fit only the large expanded zones, if any: fitting all zones would make their labels too small to read.
    graph.fit(graph.$(".large").nonempty() ? graph.$(".large") : undefined, 28);
  }
  const highlightedDevices = graph.$(".highlighted").map((device) => device.data("device"));
  container.setAttribute("role", "img");
  container.setAttribute(
    "aria-label",
    `Map with ${graph.$(".device").length} routers drawn${highlightedDevices.length > 0 ? `; highlighted: ${highlightedDevices.join(", ")}` : ""}`,
  );
}
