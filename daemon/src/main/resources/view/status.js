/** @import { Status } from "./types.d.ts" */

/** Each category combines sync status and health, and is also a CSS class. Ordered by ascending severity. */
export const STATUS_CATEGORIES = {
  success: { color: "#3fcf8e", label: "Up" },
  neutral: { color: "#6b7f99", label: "Applied, unchecked" },
  info: { color: "#6cb6ff", label: "Pending or paused" },
  warning: { color: "#f5b544", label: "Degraded or drifted" },
  error: { color: "#ff5d5d", label: "Down or failed" },
  unreachable: { color: "#c490ff", label: "Unreachable" },
};

/** @typedef {keyof typeof STATUS_CATEGORIES} StatusCategory */

/** @type {Record<string, StatusCategory>} */
const CATEGORY_BY_VALUE = {
  Up: "success",
  Pending: "info",
  Paused: "info",
  Released: "info",
  Degraded: "warning",
  Drifted: "warning",
  Down: "error",
  Failed: "error",
  Conflict: "error",
  Held: "error",
  Unreachable: "unreachable",
};

/** @param {string} statusValue a sync status or a health value */
export function getValueCategory(statusValue) {
  return CATEGORY_BY_VALUE[statusValue] ?? "neutral";
}

/** @param {Status} status */
export function getStatusCategory({ state, health }) {
  const categories = [getValueCategory(state), getValueCategory(health)];
  /** @type {StatusCategory[]} */
  const categoriesByPrecedence = ["unreachable", "error", "warning", "info", "success"];
  return categoriesByPrecedence.find((category) => categories.includes(category)) ?? "neutral";
}

/** @param {Status} status */
export function isUnhealthy(status) {
  return ["unreachable", "error", "warning"].includes(getStatusCategory(status));
}

/** @param {Status} status */
export function getSeverity(status) {
  return Object.keys(STATUS_CATEGORIES).indexOf(getStatusCategory(status));
}
