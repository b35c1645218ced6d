/** @import { ElementDefinition } from "cytoscape" */
/** @import { Link, Topology, TopologyDevice, Zone } from "./types.d.ts" */
import { formatCount, formatNumber } from "./dom.js";
import { layOutDevices, packLayouts } from "./layout.js";
import { getSeverity, getStatusCategory, isUnhealthy, STATUS_CATEGORIES } from "./status.js";

/** Zones are collapsed by default if the total device count exceeds this. */
const MAX_EXPANDED_DEVICES = 80;
/** The maximum number of devices drawn around the donut chart of a collapsed zone. */
const MAX_COLLAPSED_ZONE_DEVICES = 8;

/**
 * The view state that determines the graph elements.
 * @typedef {object} ViewState
 * @property {Set<string>} toggledZones the zones whose expansion state differs from the default
 * @property {Map<string, string>} highlightColors color by device name, for the selected device or service
 * @property {string} pathColor the color of the edges between highlighted devices; "" omits these edges
 * @property {number} aspectRatio
 */

/**
 * @param {Zone} zone
 * @param {boolean} isExpanded
 * @param {Map<string, string>} highlightColors
 */
function selectVisibleDevices({ routers: devices }, isExpanded, highlightColors) {
  const candidates =
    highlightColors.size > 0 ? devices.filter(({ name }) => highlightColors.has(name)) : devices.filter(isUnhealthy);
  const visibleDevices = isExpanded
    ? devices
    : candidates.toSorted((a, b) => getSeverity(b) - getSeverity(a)).slice(0, MAX_COLLAPSED_ZONE_DEVICES);
  return visibleDevices.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/**
 * Builds the donut chart of a collapsed zone. Each non-empty status category gets about 3% or more, to stay visible.
 * @param {TopologyDevice[]} devices
 */
function buildDonutData(devices) {
  const fractions = Object.keys(STATUS_CATEGORIES).map((category) => {
    const fraction = devices.filter((device) => getStatusCategory(device) === category).length / devices.length;
    return fraction > 0 ? Math.max(fraction, 0.03) : 0;
  });
  const fractionSum = fractions.reduce((sum, fraction) => sum + fraction);
  const unhealthyCount = devices.filter(isUnhealthy).length;
  return {
    label:
      formatCount(devices.length, "router") + (unhealthyCount > 0 ? `\n${formatNumber(unhealthyCount)} unhealthy` : ""),
    ...Object.fromEntries(fractions.map((fraction, index) => [`percent${index}`, (100 * fraction) / fractionSum])),
  };
}

/**
 * @param {Link[]} links
 * @returns {ElementDefinition[]}
 */
function buildLinkEdges(links) {
  const maxServiceCount = Math.max(4, ...links.map((link) => link.services));
  return links.map(({ from, to, services, failing }) => ({
    data: {
      id: `link:${from} ${to}`,
      source: `device:${from}`,
      target: `device:${to}`,
      width: 1 + 4 * Math.sqrt(services / maxServiceCount),
    },
    classes: failing > 0 ? "failing" : "",
  }));
}

/**
 * @param {Topology} topology
 * @param {ViewState} view
 * @returns {ElementDefinition[]}
 */
export function buildGraphElements({ zones, links }, { toggledZones, highlightColors, pathColor, aspectRatio }) {
  const isExpandedByDefault = zones.reduce((sum, zone) => sum + zone.routers.length, 0) <= MAX_EXPANDED_DEVICES;
  const zoneViews = zones.map((zone) => {
    const isExpanded = isExpandedByDefault !== toggledZones.has(zone.name);
    const devices = selectVisibleDevices(zone, isExpanded, highlightColors);
    return { zone, isExpanded, devices, layout: layOutDevices(devices.length, !isExpanded) };
  });
  const centers = packLayouts(
    zoneViews.map((zoneView) => zoneView.layout),
    aspectRatio,
  );
  const dimmedClass = highlightColors.size > 0 ? " dimmed" : "";
  const nodes = zoneViews.flatMap(({ zone, isExpanded, devices, layout }, index) => {
    const { x, y } = centers[index] ?? { x: 0, y: 0 };
    const parent = `zone:${zone.name}`;
    return [
      {
        data: { id: parent, zone: zone.name, label: zone.name, width: layout.width - 40, height: layout.height - 20 },
        classes: isExpanded ? (devices.length > MAX_EXPANDED_DEVICES ? "zone large" : "zone") : "zone collapsed",
      },
      ...(isExpanded
        ? []
        : [
            {
              data: { id: `donut:${zone.name}`, parent, zone: zone.name, ...buildDonutData(zone.routers) },
              position: { x, y },
              classes: "donut",
            },
          ]),
      ...devices.map((device, deviceIndex) => ({
        data: {
          id: `device:${device.name}`,
          parent,
          device: device.name,
          label: device.name,
          color: highlightColors.get(device.name) ?? STATUS_CATEGORIES[getStatusCategory(device)].color,
        },
        position: { x: x + (layout.points[deviceIndex]?.x ?? 0), y: y + (layout.points[deviceIndex]?.y ?? 0) },
        classes: highlightColors.has(device.name) ? "device highlighted" : `device${dimmedClass}`,
      })),
    ];
  });
  const positionsById = new Map(nodes.map((node) => [node.data.id, "position" in node ? node.position : undefined]));

  const pathDevices = pathColor
    ? zoneViews.flatMap((zoneView) => zoneView.devices).filter(({ name }) => highlightColors.has(name))
    : [];
  const edges = [
    ...buildLinkEdges(links).map((edge) => ({ ...edge, classes: edge.classes + dimmedClass })),
    ...pathDevices.slice(1).map(({ name }, index) => ({
      data: {
        id: `service-path:${pathDevices[index]?.name} ${name}`,
        source: `device:${pathDevices[index]?.name}`,
        target: `device:${name}`,
        width: 5,
        color: pathColor,
      },
      classes: "service-path",
    })),
  ];
  // Longer edges are curved more, so that they do not cross devices that are collinear with their source and target.
  return [
    ...nodes,
    ...edges.flatMap((edge) => {
      const [from, to] = [positionsById.get(edge.data.source), positionsById.get(edge.data.target)];
      return from && to
        ? [
            {
              ...edge,
              data: { ...edge.data, curveOffset: 0.26 * Math.max(0, Math.hypot(from.x - to.x, from.y - to.y) - 140) },
            },
          ]
        : [];
    }),
  ];
}
