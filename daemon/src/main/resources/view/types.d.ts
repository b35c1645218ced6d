// The API responses described in docs/reference/api.md, limited to the fields that the page reads.
export type Status = { state: string; health: string };
export type ResourceSummary = Status & { id: string; kind: string; name: string; cause?: string; healthCause?: string };
export type ListItem = ResourceSummary & { routers?: string[]; zone?: string };
export type ConfigStatus = Status & {
  service: string;
  serviceId: string;
  router: string;
  config: string;
  cause?: string;
  healthCause?: string;
};
export type Allocation = { resource: string; field: string; value: unknown; pool: string };
export type Service = ResourceSummary & {
  file?: string;
  sourceCommit?: string;
  allocations: Allocation[];
  children: ResourceSummary[];
  configs: ConfigStatus[];
};
export type Device = ResourceSummary & {
  zone: string;
  address?: string;
  sourceCommit?: string;
  services: number;
  drift: ConfigStatus[];
  repairs: { path: string; time: string }[];
};
export type Page = { total: number; offset: number };
export type StatusCounts = { total: number; state: Record<string, number>; health: Record<string, number> };
export type Summary = {
  version: string;
  stale?: string;
  branch: string;
  sourceCommit?: string;
  translatedAt: string;
  services: StatusCounts;
  routers: StatusCounts;
  problems: number;
  paused: Record<string, string>;
  rollouts: { summary: string; halted: boolean; total: number; held: number; services: string[] }[];
};
export type Link = { from: string; to: string; services: number; failing: number };
export type TopologyDevice = Status & { name: string; configs: number };
export type Zone = { name: string; routers: TopologyDevice[] };
export type Topology = { zones: Zone[]; links: Link[] };
export type Commit = { commit: string; author: string; subject: string };
export type LeafDiff = { path: string; old?: unknown; new?: unknown };
export type CommitEvent = {
  type: "commit";
  time: string;
  commits: Commit[];
  services: { service: string; change: string }[];
  error?: string;
};
export type TransactionEvent = {
  type: "set";
  time: string;
  router: string;
  outcome: string;
  error?: string;
  configs: { service?: string; cause: string; leaves: LeafDiff[] }[];
};
export type TranslationRun = { time: string; summary: string; commits: Commit[] };
export type Problem = { id: string; code: string; message: string };
export type LogEvent = { time: string; level: string; message: string; router?: string; config?: string };
export type LeafOwner = { service: string; serviceId: string; priority: number; value: unknown };
export type BlameEntry = { path: string; value: unknown; ours: boolean; owner?: LeafOwner; overruled: LeafOwner[] };
export type DomContent = Node | string | false | undefined | DomContent[];
