/** @import { CommitEvent, DomContent, LeafDiff, TransactionEvent } from "./types.d.ts" */
import { fetchJson } from "./api.js";
import { createElement, formatNumber, renderCommitHash, renderTime } from "./dom.js";
import { renderLeaf } from "./paths.js";

const MAX_VISIBLE_ITEMS = 30;
/** @type {Record<string, string>} */
const OUTCOME_LABELS = { applied: "applied", refused: "rejected", unknown: "outcome not recorded" };

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => DomContent} renderItem
 */
function renderTruncatedList(items, renderItem) {
  return [
    items.slice(0, MAX_VISIBLE_ITEMS).map(renderItem),
    items.length > MAX_VISIBLE_ITEMS &&
      createElement("small", `and ${formatNumber(items.length - MAX_VISIBLE_ITEMS)} more`),
  ];
}

/** @param {LeafDiff[]} leaves */
function renderLeafDiffs(leaves) {
  return renderTruncatedList(leaves, (leaf, index) =>
    renderLeaf(leaf.path, leaves[index - 1]?.path, [
      "old" in leaf && createElement("del", JSON.stringify(leaf.old)),
      "new" in leaf && createElement("ins", JSON.stringify(leaf.new)),
    ]),
  );
}

/** @param {string} id */
export async function renderHistory(id) {
  /** @type {{events: (CommitEvent | TransactionEvent)[]}} */
  const { events } = await fetchJson(`history/${id}`, { limit: 20 });
  const eventElements = events.map((event) =>
    event.type === "commit"
      ? createElement(
          `div.note.${event.error ? "error" : "info"}`,
          createElement("small", renderTime(event.time)),
          renderTruncatedList(event.commits, (commit) =>
            createElement(
              "div",
              renderCommitHash(commit.commit),
              " ",
              createElement("b", commit.subject),
              createElement("small", commit.author),
            ),
          ),
          renderTruncatedList(event.services, ({ service, change }) => createElement("div", `${service} ${change}`)),
          event.error,
        )
      : createElement(
          `div.note.${event.outcome === "applied" ? "success" : "error"}`,
          createElement("small", renderTime(event.time)),
          createElement("b", `Transaction on ${event.router}: ${OUTCOME_LABELS[event.outcome]}`),
          event.error && createElement("div", event.error),
          renderTruncatedList(event.configs, (config) => [
            createElement("div", config.service ? `${config.service} ${config.cause}` : "Retained paths deleted"),
            renderLeafDiffs(config.leaves),
          ]),
        ),
  );
  return eventElements.length > 0 ? eventElements : createElement("p.empty", "No events are recorded.");
}
