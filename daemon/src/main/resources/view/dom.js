/** @import { DomContent, Page, Status } from "./types.d.ts" */
import { buildHref } from "./route.js";
import { getStatusCategory, getValueCategory } from "./status.js";

export const PAGE_SIZE = 50;

/**
 * Creates an element from a `selector` such as "div.row.wide". Strings in `children` become text nodes, never HTML.
 * @param {string} selector
 * @param {...DomContent} children
 */
export function createElement(selector, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...flattenContent(children));
  return element;
}

/**
 * @param {DomContent} child
 * @returns {(Node | string)[]}
 */
function flattenContent(child) {
  return Array.isArray(child) ? child.flatMap(flattenContent) : child ? [child] : [];
}

/**
 * @param {string} selector
 * @param {string} url
 * @param {...DomContent} children
 */
export function createLink(selector, url, ...children) {
  const anchor = createElement(selector, children);
  anchor.setAttribute("href", url);
  return anchor;
}

/** @param {string} id */
export function getElementById(id) {
  const element = document.getElementById(id);
  if (!element) {
    throw new Error(`no element with id "${id}"`);
  }
  return element;
}

/**
 * Replaces the children of `parent` only if the HTML differs, which preserves text selection and focus otherwise.
 * @param {HTMLElement} parent
 * @param {...DomContent} children
 */
export function updateChildren(parent, ...children) {
  const container = createElement("div", children);
  if (container.innerHTML !== parent.innerHTML) {
    parent.replaceChildren(...container.childNodes);
  }
}

/** @param {Status} status */
export function renderStatusDot(status) {
  return createElement(`span.dot.${getStatusCategory(status)}`);
}

/** @param {string} statusValue */
export function renderBadge(statusValue) {
  return createElement(`span.badge.${getValueCategory(statusValue)}`, statusValue);
}

/**
 * Renders the badges of a list row. Omits `state` if it is "Applied"; otherwise omits `health` if it is "Unknown".
 * @param {Status} status
 */
export function renderBadges({ state, health }) {
  return createElement(
    "span.badges",
    state !== "Applied" && renderBadge(state),
    (health !== "Unknown" || state === "Applied") && renderBadge(health),
  );
}

/** @param {number} value */
export function formatNumber(value) {
  return value.toLocaleString("en");
}

/**
 * @param {number} value
 * @param {string} noun
 */
export function formatCount(value, noun) {
  return `${formatNumber(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/** @param {string} timestamp */
export function renderTime(timestamp) {
  const options = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "medium", hourCycle: "h23" });
  return createElement("time", new Date(timestamp).toLocaleString(undefined, options));
}

/** @param {string} commit */
export function renderCommitHash(commit) {
  return createElement("code", commit.slice(0, 10));
}

/**
 * @param {Page} page
 * @param {string} parameterName the URL parameter that stores the offset
 */
export function renderPager({ total, offset }, parameterName) {
  const endIndex = Math.min(total, offset + PAGE_SIZE);
  return (
    (total > PAGE_SIZE || offset > 0) &&
    createElement(
      "div.pager",
      offset > 0
        ? createLink("a", buildHref({ [parameterName]: Math.max(0, offset - PAGE_SIZE) }), "‹ Previous")
        : createElement("span"),
      createElement(
        "span",
        `${formatNumber(Math.min(offset + 1, endIndex))}–${formatNumber(endIndex)} of ${formatNumber(total)}`,
      ),
      endIndex < total ? createLink("a", buildHref({ [parameterName]: endIndex }), "Next ›") : createElement("span"),
    )
  );
}

/**
 * @param {string} parameterName
 * @param {string[]} tabNames the first is the default tab
 * @param {string} activeTab
 * @param {Record<string, string>} resetParameters
 */
export function renderTabs(parameterName, tabNames, activeTab, resetParameters) {
  return createElement(
    "div.tabs",
    tabNames.map((name, index) =>
      createLink(
        name === activeTab ? "a.current" : "a",
        buildHref({ ...resetParameters, [parameterName]: index === 0 ? "" : name }),
        name,
      ),
    ),
  );
}
