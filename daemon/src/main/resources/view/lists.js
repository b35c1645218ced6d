/** @import { DomContent, ListItem, LogEvent, Page, Problem, TranslationRun } from "./types.d.ts" */
import { fetchJson } from "./api.js";
import {
  createElement,
  createLink,
  formatCount,
  PAGE_SIZE,
  renderBadges,
  renderCommitHash,
  renderPager,
  renderStatusDot,
  renderTime,
} from "./dom.js";
import { abbreviateMessage } from "./paths.js";
import { buildDetailHref, buildHref, getUrlParameter } from "./route.js";

/** @param {ListItem} item */
export function renderListRow(item) {
  const { routers: devices = [], zone } = item;
  const deviceLabel = devices.length > 2 ? formatCount(devices.length, "router") : devices.join(" ↔ ");
  const isSelected = item.id === (getUrlParameter("service") || `Node/${getUrlParameter("router")}`);
  const namespace = item.id.split("/").length > 2 ? item.id.split("/")[1] : "default";
  return createLink(
    isSelected ? "a.row.current" : "a.row",
    buildDetailHref(item.id),
    renderStatusDot(item),
    createElement(
      "span.row-text",
      createElement("b", namespace === "default" ? item.name : `${namespace}/${item.name}`),
      createElement("small", zone ?? [item.kind, deviceLabel].filter(Boolean).join(" · ")),
    ),
    renderBadges(item),
  );
}

/** @param {"services" | "routers"} kind */
export async function renderList(kind) {
  const filter = { q: getUrlParameter("q"), state: getUrlParameter("state"), health: getUrlParameter("health") };
  /** @type {Page & Record<typeof kind, ListItem[]>} */
  const page = await fetchJson(kind, { ...filter, offset: getUrlParameter("from"), limit: PAGE_SIZE });
  const filterLabel = [filter.state, filter.health].filter(Boolean).join(" and ");
  return [
    filterLabel &&
      createElement(
        "div.filter",
        `Only ${filterLabel}`,
        createLink("a", buildHref({ state: "", health: "", from: "" }), "Show all"),
      ),
    page[kind].map(renderListRow),
    page.total === 0 && createElement("p.empty", `No ${kind} match.`),
    renderPager(page, "from"),
  ];
}

/**
 * @param {string} title
 * @param {DomContent[]} items
 * @param {string} emptyMessage
 */
function renderSection(title, items, emptyMessage) {
  return [createElement("h3", title), items.length > 0 ? items : createElement("p.empty", emptyMessage)];
}

export async function renderActivity() {
  /** @type {[Page & {problems: Problem[]}, {events: LogEvent[]}, {runs: TranslationRun[]}]} */
  const [problems, { events }, { runs }] = await Promise.all([
    fetchJson("problems", { offset: getUrlParameter("from"), limit: PAGE_SIZE }),
    fetchJson("events", { limit: 200 }),
    fetchJson("runs", { limit: 20 }),
  ]);
  return [
    renderSection(
      "Errors in the services repository",
      problems.problems.map((problem) => createLink("a.note.error", buildDetailHref(problem.id), problem.message)),
      "None.",
    ),
    renderPager(problems, "from"),
    renderSection(
      "Recent warnings and errors",
      events
        .filter((event) => event.level !== "info")
        .slice(0, 10)
        .map((event) =>
          createElement(
            `div.note.${event.level === "error" ? "error" : "warning"}`,
            createElement(
              "small",
              renderTime(event.time),
              event.router && [" · ", createLink("a", buildDetailHref(`Node/${event.router}`), event.router)],
              event.config && ` · ${event.config}`,
            ),
            abbreviateMessage(event.message),
          ),
        ),
      "None since this process started.",
    ),
    renderSection(
      "Recent runs",
      runs.map((run) =>
        createElement(
          "div.note.neutral",
          createElement("small", renderTime(run.time)),
          createElement("b", run.summary),
          run.commits
            .slice(0, 3)
            .map((commit) =>
              createElement(
                "div",
                renderCommitHash(commit.commit),
                ` ${commit.subject}`,
                createElement("small", commit.author),
              ),
            ),
        ),
      ),
      "None.",
    ),
  ];
}
