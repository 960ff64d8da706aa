/** Tells the operator what a process does: each event is counted, and is a line of the log. */
import type { AuditEntry } from '../../../team/audit/audit-log.js';
import type { Job } from '../../../team/jobs/jobs.js';
import { described, openLog, type Log } from '../../../team/operations/log.js';
import type { OperationSettings } from '../../../team/operations/operation-settings.js';
import { Metrics, operationOf } from './metrics.js';

export class Telemetry {
  readonly log: Log;
  readonly metrics: Metrics;

  constructor(settings: OperationSettings) {
    this.log = openLog(settings.logLevel);
    this.metrics = new Metrics(settings);
  }

  readonly onError = (error: unknown): void => {
    this.metrics.error();
    this.log.error({ error: described(error) }, 'error');
  };

  readonly onRequest = (entry: AuditEntry): void => {
    this.metrics.request(entry);
    const { id, org_id, user_id, key_id, kind, repo, outcome, error_code, duration_ms, bytes } = entry;
    const operation = operationOf(entry);
    this.log[outcome === 'denied' ? 'warn' : 'info'](
      { audit_id: id, org_id, user_id, key_id, kind, operation, repo, outcome, error_code, duration_ms, bytes },
      'request',
    );
  };

  readonly onJob = (job: Job, status: Job['status'], ms: number): void => {
    this.metrics.job(job, status, ms);
    const { id, org_id, repo_id, kind, attempts } = job;
    this.log[status === 'failed' ? 'warn' : 'info'](
      { job_id: id, org_id, repo_id, kind, status, attempts, duration_ms: Math.round(ms) },
      'job',
    );
  };
}
