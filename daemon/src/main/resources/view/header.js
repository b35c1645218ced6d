/** @import { StatusCounts, Summary } from "./types.d.ts" */
import {
  createElement,
  createLink,
  formatNumber,
  getElementById,
  renderCommitHash,
  renderTime,
  updateChildren,
} from "./dom.js";
import { buildDetailHref, buildHref } from "./route.js";
import { getValueCategory } from "./status.js";

/**
 * @param {string} listName
 * @param {StatusCounts} counts
 * @param {string[]} alwaysVisible the status values whose tiles are shown even if their count is 0
 */
function renderTileGroup(listName, counts, alwaysVisible) {
  /** @type {(label: string, count: number, category: string, filter: Record<string, string>) => HTMLElement} */
  const renderTile = (label, count, category, filter) =>
    createLink(
      `a.tile.${count ? category : "zero"}`,
      buildHref({ list: listName, q: "", from: "", state: "", health: "", ...filter }),
      createElement("b", formatNumber(count)),
      label,
    );
  const tiles = ["Up", "Degraded", "Down", "Pending", "Paused", "Drifted", "Conflict", "Failed", "Unreachable"].map(
    (statusValue) => {
      const isHealthValue = ["Up", "Degraded", "Down"].includes(statusValue);
      const count = (isHealthValue ? counts.health : counts.state)[statusValue] ?? 0;
      return (
        (count > 0 || alwaysVisible.includes(statusValue)) &&
        renderTile(statusValue, count, getValueCategory(statusValue), {
          [isHealthValue ? "health" : "state"]: statusValue,
        })
      );
    },
  );
  return createElement("div.group", renderTile(listName, counts.total, "total", {}), tiles);
}

/** @param {Summary} summary */
export function showSummary(summary) {
  updateChildren(
    getElementById("figures"),
    renderTileGroup("services", summary.services, ["Up", "Degraded", "Down"]),
    renderTileGroup("routers", { ...summary.routers, health: {} }, ["Unreachable"]),
  );
  updateChildren(
    getElementById("last-translation"),
    createElement("div", "Source commit ", summary.sourceCommit ? renderCommitHash(summary.sourceCommit) : "unknown"),
    createElement("div", renderTime(summary.translatedAt)),
  );
  updateChildren(
    getElementById("rollouts"),
    summary.rollouts.map(({ summary: text, halted, total, held, services }) => {
      const progressBar = createElement("progress");
      progressBar.setAttribute("max", String(total));
      progressBar.setAttribute("value", String(total - held));
      return createElement(
        `div.rollout.${halted ? "error" : "info"}`,
        progressBar,
        createElement("span", `The ${text}`),
        services
          .slice(0, 3)
          .map((id) => createLink("a", buildDetailHref(id.replace(/@.*/, "")), id.slice(id.lastIndexOf("/") + 1))),
      );
    }),
  );
  const globalPauseReason = summary.paused.everything;
  showBanner(
    summary.stale
      ? `Git cannot be read, so this may be out of date: ${summary.stale}`
      : globalPauseReason === undefined
        ? ""
        : `Everything is paused: ${globalPauseReason}`,
  );
}

/** @param {string} message an empty string hides the banner */
export function showBanner(message) {
  updateChildren(getElementById("banner"), message);
}
