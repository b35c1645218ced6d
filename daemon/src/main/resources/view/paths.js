/** @import { DomContent } from "./types.d.ts" */
import { createElement } from "./dom.js";

const KEY_PATTERN = /\[[^=\]]+=((?:[^\]\\]|\\.)*)\]/g;
const LIST_ENTRY_PATTERN = /([\w-]+)((?:\[(?:[^\]\\]|\\.)*\])+)/g;
const MODULE_PREFIX_PATTERN = /(^|\/)[\w-]+:/g;

/**
 * Formats the list entries of `path` in device CLI style: each list name followed by its key values.
 * @param {string} path
 */
function formatListEntries(path) {
  return [...path.matchAll(LIST_ENTRY_PATTERN)]
    .map(([, name, keys = ""]) => name + keys.replace(KEY_PATTERN, " $1"))
    .join(" › ");
}

/**
 * If `message` starts with a path, shortens that path to its list entries and the part after the last entry.
 * @param {string} message
 */
export function abbreviateMessage(message) {
  const lastEntryEnd = message.lastIndexOf("]/");
  return message.startsWith("/") && lastEntryEnd > 0
    ? `${formatListEntries(message.slice(0, lastEntryEnd + 1))}: ${message.slice(lastEntryEnd + 2)}`
    : message;
}

/**
 * Renders a leaf, preceded by a heading for its innermost list entry if `previousPath` is in a different entry.
 * @param {string} path
 * @param {string | undefined} previousPath empty or undefined forces a heading
 * @param {DomContent} value
 * @param {DomContent} [headingContent] additional content of the heading
 */
export function renderLeaf(path, previousPath, value, headingContent) {
  const getEntryPath = (text = "") => text.slice(0, text.lastIndexOf("]/") + 1);
  const entryPath = getEntryPath(path);
  const leaf = createElement(
    "div.leaf",
    createElement("span", path.slice(entryPath.length + 1).replace(MODULE_PREFIX_PATTERN, "$1")),
    value,
  );
  leaf.title = path;
  return [
    (!previousPath || entryPath !== getEntryPath(previousPath)) &&
      createElement("div.entry-path", headingContent, formatListEntries(entryPath) || "/"),
    leaf,
  ];
}
