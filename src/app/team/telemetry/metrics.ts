/**
 * What one process counts.
 *
 * Invariant: a label is a word of this program or of the operator's settings, or one of a limited number of
 * organisations' ids. Nothing that a caller sends becomes one.
 */
import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { AuditEntry } from '../../../team/audit/audit-log.js';
import type { Job } from '../../../team/jobs/jobs.js';
import { costOf } from '../../../team/operations/cost.js';
import type { OperationSettings } from '../../../team/operations/operation-settings.js';
import type { ModelUse } from '../tenants/operator-models.js';
import { TEAM_TOOLS } from '../toolsets.js';

/** What is read at each scrape. */
export interface Levels {
  readonly cacheBytes: number;
  /** Undefined when the store cannot be reached. */
  readonly openJobs: readonly { kind: string; status: string; count: number; oldest: string }[] | undefined;
}

const TOOL_NAMES = new Set(TEAM_TOOLS.map(({ name }) => name));
const RECALLS = new Set(['recall_context', 'api_session_memory_recall']);
const REQUEST_SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30, 60];
const JOB_SECONDS = [1, 5, 15, 60, 300, 1800, 7200];
const MODEL = ['org', 'provider', 'model'] as const;

/** A tool's name is whatever its caller wrote. A route's id is ours. */
export function operationOf({ kind, operation }: AuditEntry): string {
  return kind === 'route' || TOOL_NAMES.has(operation) ? operation : 'unknown';
}

export class Metrics {
  readonly registry = new Registry();
  readonly #orgs = new Set<string>();
  readonly #requests = this.#counter('requests_total', 'Audited calls of tools and routes', [
    'org',
    'kind',
    'operation',
    'outcome',
  ]);
  readonly #requestSeconds = this.#histogram('request_seconds', 'Time to answer', 'operation', REQUEST_SECONDS);
  readonly #responses = this.#counter('http_responses_total', 'HTTP responses, audited or not', ['status']);
  readonly #mcpBytes = this.#counter('mcp_bytes_total', 'Bodies of MCP over HTTP', ['org', 'direction', 'tool']);
  readonly #recalls = this.#counter('memory_recalls_total', 'Recalls that were answered', ['org']);
  readonly #jobs = this.#counter('jobs_total', 'Runs of jobs, by how they ended', ['org', 'kind', 'status']);
  readonly #jobSeconds = this.#histogram('job_seconds', 'Time of a run of a job', 'kind', JOB_SECONDS);
  readonly #modelRequests = this.#counter('model_requests_total', 'Requests to models', [...MODEL, 'kind', 'outcome']);
  readonly #tokens = this.#counter('model_tokens_total', 'As the provider reported them', [...MODEL, 'type']);
  readonly #cost = this.#counter('model_cost_total', 'Estimated from the configured rates', MODEL);
  readonly #unpriced = this.#counter('model_unpriced_total', 'Answers whose cost is unknown', MODEL);
  readonly #errors = this.#counter('errors_total', 'Failures that were logged', []);
  readonly #storeUp = this.#gauge('store_up', 'Whether the store answered this scrape', []);
  readonly #cacheBytes = this.#gauge('cache_bytes', "Snapshots on this process's disk", []);
  readonly #queued = this.#gauge('queue_jobs', 'Unfinished jobs of the whole server', ['kind', 'status']);
  readonly #oldest = this.#gauge('queue_oldest_seconds', 'Age of the oldest job that waits', []);

  constructor(private readonly settings: Pick<OperationSettings, 'labelledOrgs' | 'rates'>) {}

  request(entry: AuditEntry): void {
    const [org, operation, { kind, outcome }] = [this.#labelOf(entry.org_id), operationOf(entry), entry];
    this.#requests.inc({ org, kind, operation, outcome });
    this.#requestSeconds.observe({ operation }, entry.duration_ms / 1000);
    if (outcome === 'ok' && RECALLS.has(operation)) this.#recalls.inc({ org });
  }

  response(status: number): void {
    this.#responses.inc({ status });
  }

  /** A notification or a stream belongs to no one tool. */
  mcpExchange(orgId: string, read: number, written: number): void {
    const org = this.#labelOf(orgId);
    this.#mcpBytes.inc({ org, direction: 'in', tool: 'transport' }, read);
    this.#mcpBytes.inc({ org, direction: 'out', tool: 'transport' }, written);
  }

  job({ org_id, kind }: Job, status: Job['status'], ms: number): void {
    this.#jobs.inc({ org: this.#labelOf(org_id), kind, status });
    this.#jobSeconds.observe({ kind }, ms / 1000);
  }

  modelUse({ orgId, provider, model, kind, outcome, usage }: ModelUse): void {
    const labels = { org: this.#labelOf(orgId), provider, model };
    this.#modelRequests.inc({ ...labels, kind, outcome });
    if (!usage) return;
    const { input, output, cacheRead: cache_read, cacheWrite: cache_write } = usage;
    for (const [type, tokens] of Object.entries({ input, output, cache_read, cache_write }))
      if (tokens !== null) this.#tokens.inc({ ...labels, type }, tokens);
    const cost = this.settings.rates && costOf(usage, this.settings.rates);
    if (cost === undefined) this.#unpriced.inc(labels);
    else this.#cost.inc(labels, cost);
  }

  error(): void {
    this.#errors.inc();
  }

  /** In Prometheus's text format. */
  text({ cacheBytes, openJobs }: Levels): Promise<string> {
    this.#cacheBytes.set(cacheBytes);
    this.#storeUp.set(Number(openJobs !== undefined));
    this.#queued.reset();
    for (const { kind, status, count } of openJobs ?? []) this.#queued.set({ kind, status }, count);
    const waits = (openJobs ?? []).flatMap(({ status, oldest }) =>
      status === 'queued' ? Date.now() - Date.parse(oldest) : [],
    );
    this.#oldest.set(Math.max(0, ...waits) / 1000);
    return this.registry.metrics();
  }

  #labelOf(orgId: string): string {
    if (orgId === '') return 'none';
    if (this.#orgs.size < this.settings.labelledOrgs) this.#orgs.add(orgId);
    return this.#orgs.has(orgId) ? orgId : 'other';
  }

  #counter<Label extends string>(name: string, help: string, labelNames: readonly Label[]): Counter<Label> {
    return new Counter({ name: `sextant_${name}`, help, labelNames, registers: [this.registry] });
  }

  #gauge<Label extends string>(name: string, help: string, labelNames: readonly Label[]): Gauge<Label> {
    return new Gauge({ name: `sextant_${name}`, help, labelNames, registers: [this.registry] });
  }

  #histogram<Label extends string>(name: string, help: string, label: Label, buckets: number[]): Histogram<Label> {
    return new Histogram({ name: `sextant_${name}`, help, labelNames: [label], buckets, registers: [this.registry] });
  }
}
