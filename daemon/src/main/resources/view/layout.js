// Computes the positions of zones and devices from their counts only, so a status change does not move them.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number, points: Point[]}} Layout */

const MAX_RING_DEVICES = 14;
const CELL_SIZE = { width: 96, height: 64 };
const ZONE_GAP = 90;

/**
 * Lays out devices on a ring, so that no edge crosses a device, or in a grid if the zone is expanded and
 * `deviceCount` exceeds MAX_RING_DEVICES.
 * @param {number} deviceCount
 * @param {boolean} isCollapsed whether the zone's donut chart occupies the center
 * @returns {Layout}
 */
export function layOutDevices(deviceCount, isCollapsed) {
  const indexes = [...Array(deviceCount).keys()];
  if (isCollapsed || deviceCount <= MAX_RING_DEVICES) {
    const radius = isCollapsed ? 170 : deviceCount === 1 ? 0 : Math.max(58, deviceCount * 17);
    const startAngle = deviceCount === 2 ? 0 : -Math.PI / 2;
    return {
      width: 2 * radius + CELL_SIZE.width,
      height: 2 * radius + CELL_SIZE.height,
      points: indexes.map((index) => {
        const angle = startAngle + (2 * Math.PI * index) / deviceCount;
        return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
      }),
    };
  }
  const columnCount = Math.ceil(Math.sqrt(deviceCount));
  const rowCount = Math.ceil(deviceCount / columnCount);
  return {
    width: columnCount * CELL_SIZE.width,
    height: rowCount * CELL_SIZE.height,
    points: indexes.map((index) => ({
      x: ((index % columnCount) - (columnCount - 1) / 2) * CELL_SIZE.width,
      y: (Math.floor(index / columnCount) - (rowCount - 1) / 2) * CELL_SIZE.height,
    })),
  };
}

/**
 * Packs `layouts` into the rows that best fit a viewport of `aspectRatio`, and returns the center of each layout.
 * @param {Layout[]} layouts
 * @param {number} aspectRatio width divided by height
 */
export function packLayouts(layouts, aspectRatio) {
  const idealWidth = Math.sqrt(
    aspectRatio * layouts.reduce((area, { width, height }) => area + (width + ZONE_GAP) * (height + ZONE_GAP), 0),
  );
  return [0.8, 0.9, 1, 1.1, 1.2, 1.35, 1.5]
    .map((factor) => packIntoRows(layouts, idealWidth * factor))
    .reduce((best, candidate) =>
      Math.max(candidate.width, candidate.height * aspectRatio) < Math.max(best.width, best.height * aspectRatio)
        ? candidate
        : best,
    ).points;
}

/**
 * @param {Layout[]} layouts
 * @param {number} maxWidth
 * @returns {Layout}
 */
function packIntoRows(layouts, maxWidth) {
  const getRowWidth = (/** @type {Layout[]} */ row) => row.reduce((sum, { width }) => sum + width + ZONE_GAP, 0);
  /** @type {Layout[][]} */
  const rows = [];
  for (const layout of layouts) {
    const lastRow = rows.at(-1);
    if (lastRow && getRowWidth([...lastRow, layout]) <= maxWidth) {
      lastRow.push(layout);
    } else {
      rows.push([layout]);
    }
  }
  /** @type {Point[]} */
  const points = [];
  let top = 0;
  for (const row of rows) {
    const height = Math.max(...row.map((layout) => layout.height)) + ZONE_GAP;
    let left = -getRowWidth(row) / 2;
    for (const { width } of row) {
      points.push({ x: left + (width + ZONE_GAP) / 2, y: top + height / 2 });
      left += width + ZONE_GAP;
    }
    top += height;
  }
  return { width: Math.max(0, ...rows.map(getRowWidth)), height: top, points };
}
