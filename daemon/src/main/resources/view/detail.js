/** @import { BlameEntry, ConfigStatus, Device, DomContent, ListItem, Page } from "./types.d.ts" */
/** @import { ResourceSummary, Service } from "./types.d.ts" */
import { fetchJson } from "./api.js";
import {
  createElement,
  createLink,
  formatCount,
  PAGE_SIZE,
  renderBadge,
  renderBadges,
  renderCommitHash,
  renderPager,
  renderStatusDot,
  renderTabs,
  renderTime,
} from "./dom.js";
import { renderHistory } from "./history.js";
import { renderListRow } from "./lists.js";
import { renderLeaf } from "./paths.js";
import { buildDetailHref, getUrlParameter } from "./route.js";
import { getStatusCategory } from "./status.js";

/**
 * Renders the heading of `resource` and the tab that the URL parameter `show` selects.
 * @param {ResourceSummary} resource
 * @param {DomContent} subtitle
 * @param {Record<string, () => DomContent | Promise<DomContent>>} tabRenderers
 */
async function renderPanel(resource, subtitle, tabRenderers) {
  const tabNames = Object.keys(tabRenderers);
  const activeTab = tabNames.find((name) => name === getUrlParameter("show")) ?? tabNames[0] ?? "";
  const closeLink = createLink("a.close", buildDetailHref(""), "×");
  closeLink.setAttribute("aria-label", "Close");
  const content = await Promise.resolve(tabRenderers[activeTab]?.()).catch((error) =>
    createElement("div.note.error", error.message),
  );
  return [
    createElement(
      "div.heading",
      createElement("h2", resource.name),
      renderBadge(resource.state),
      renderBadge(resource.health),
      closeLink,
    ),
    createElement("p.subtitle", subtitle),
    [resource.cause, resource.healthCause].map(
      (reason) => reason && createElement(`div.note.${getStatusCategory(resource)}`, reason),
    ),
    renderTabs("show", tabNames, activeTab, { at: "" }),
    content,
  ];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => DomContent} renderItem
 */
function renderPage(items, renderItem) {
  const offset = Number(getUrlParameter("at")) || 0;
  return [items.slice(offset, offset + PAGE_SIZE).map(renderItem), renderPager({ total: items.length, offset }, "at")];
}

/**
 * @param {ConfigStatus} configStatus
 * @param {string} id
 * @param {string} name
 */
function renderConfigRow(configStatus, id, name) {
  return createLink(
    "a.row",
    buildDetailHref(id),
    renderStatusDot(configStatus),
    createElement(
      "span.row-text",
      createElement("b", name),
      createElement("small", configStatus.config),
      configStatus.cause && createElement("small.reason", configStatus.cause),
    ),
    renderBadges(configStatus),
  );
}

/** @param {Service} service */
export function renderServicePanel(service) {
  const { id, children, allocations, configs } = service;
  return renderPanel(
    service,
    [
      service.kind,
      service.file && ` · ${service.file}`,
      service.sourceCommit && [" · ", renderCommitHash(service.sourceCommit)],
    ],
    {
      overview: () => [
        createElement("h3", "Routers"),
        configs.length > 0
          ? renderPage(configs, (configStatus) =>
              renderConfigRow(configStatus, `Node/${configStatus.router}`, configStatus.router),
            )
          : createElement("p.empty", "The service has no Config on any router."),
        children.length > 0 && [
          createElement("h3", "Children"),
          renderPage(children, (child) =>
            createElement(
              "div.row",
              renderStatusDot(child),
              createElement("span.row-text", createElement("b", child.name), createElement("small", child.kind)),
              renderBadges(child),
            ),
          ),
        ],
        allocations.length > 0 && [
          createElement("h3", "Allocations"),
          renderPage(allocations, (allocation) =>
            createElement(
              "div.row",
              createElement(
                "span.row-text",
                createElement("b", `${allocation.field} ${allocation.value}`),
                createElement("small", `${allocation.resource} · pool ${allocation.pool}`),
              ),
            ),
          ),
        ],
      ],
      source: async () => {
        /** @type {{file: string, text?: string}} */
        const { file, text } = await fetchJson(`source/${id}`);
        return text === undefined
          ? createElement("p.empty", "The source file is unavailable. Only a process that translates can read it.")
          : [createElement("h3.path", file), createElement("pre", text)];
      },
      manifests: async () => {
        /** @type {Page & {manifests: {path: string, text: string}[]}} */
        const page = await fetchJson(`manifests/${id}`, { offset: getUrlParameter("at"), limit: PAGE_SIZE });
        return [
          page.manifests.map(({ path, text }) => [createElement("h3.path", path), createElement("pre", text)]),
          renderPager(page, "at"),
        ];
      },
      history: () => renderHistory(id),
    },
  );
}

/** @param {Device} device */
export function renderDevicePanel(device) {
  const pagination = { offset: getUrlParameter("at"), limit: PAGE_SIZE };
  const subtitle = [
    [device.zone, device.address, formatCount(device.services, "service")].filter(Boolean).join(" · "),
    device.sourceCommit && [" · ", renderCommitHash(device.sourceCommit)],
  ];
  return renderPanel(device, subtitle, {
    services: async () => {
      /** @type {Page & {services: ListItem[]}} */
      const page = await fetchJson("services", { router: device.name, ...pagination });
      return [
        page.services.map(renderListRow),
        page.total === 0 && createElement("p.empty", "The router has no services."),
        renderPager(page, "at"),
      ];
    },
    drift: () => [
      createElement("h3", "Unrepaired drift"),
      device.drift.length > 0
        ? renderPage(device.drift, (configStatus) =>
            renderConfigRow(configStatus, configStatus.serviceId, configStatus.service),
          )
        : createElement("p.empty", "Nothing has drifted."),
      device.repairs.length > 0 && [
        createElement("h3", "Recent repairs"),
        renderPage(device.repairs, (repair) =>
          createElement("div.note.neutral", createElement("small", renderTime(repair.time)), repair.path),
        ),
      ],
    ],
    blame: async () => {
      /** @type {Page & {leaves: BlameEntry[]}} */
      const page = await fetchJson(`routers/${device.name}/blame`, pagination);
      return [
        createElement("p.empty", "Applied values and their owners. The blame command also shows unmanaged values."),
        page.leaves.map(({ path, value, owner, overruled }, index) => [
          renderLeaf(
            path,
            page.leaves[index - 1]?.owner?.serviceId === owner?.serviceId ? page.leaves[index - 1]?.path : "",
            createElement("b", JSON.stringify(value)),
            owner && createLink("a", buildDetailHref(owner.serviceId), owner.service),
          ),
          overruled.map((overriddenOwner) =>
            createElement(
              "div.leaf",
              "overrides",
              createElement("del", JSON.stringify(overriddenOwner.value)),
              createLink("a", buildDetailHref(overriddenOwner.serviceId), overriddenOwner.service),
            ),
          ),
        ]),
        renderPager(page, "at"),
      ];
    },
    history: () => renderHistory(device.id),
  });
}
