/** The parts of a team server that an API process and a worker both have. */
import { assetPath } from '../../languages/common/asset-path.js';
import { isRecordsProblem } from '../../records/problems.js';
import { Directory } from '../../team/access/directory.js';
import { AuditLog } from '../../team/audit/audit-log.js';
import { addJob, type Job, type JobRequest } from '../../team/jobs/jobs.js';
import { openQueue, type Queue } from '../../team/jobs/queue.js';
import type { TeamSettings } from '../../team/settings.js';
import { TeamStore } from '../../team/store/team-store.js';
import { InputError } from '../../workspace/input-error.js';
import { allowStarter } from '../../workspace/programs/starter.js';
import { Graphs } from './graphs.js';
import { Telemetry } from './telemetry/telemetry.js';
import { OperatorModels } from './tenants/operator-models.js';
import { tenantFor } from './tenants/tenant.js';
import { VectorShelves } from './tenants/vector-shelves.js';

export class Team {
  readonly directory: Directory;
  readonly audit: AuditLog;
  readonly graphs: Graphs;
  readonly models: OperatorModels;
  readonly shelves: VectorShelves;
  /** For what no caller can be told. */
  readonly onError: (error: unknown) => void;
  /** Once it is set, the process says that it is not ready. */
  isStopping = false;

  private constructor(
    readonly settings: TeamSettings,
    readonly store: TeamStore,
    readonly queue: Queue,
    readonly telemetry: Telemetry,
  ) {
    this.onError = telemetry.onError;
    this.directory = new Directory(store);
    this.audit = new AuditLog(store, this.onError);
    this.audit.observers.add(telemetry.onRequest);
    this.graphs = new Graphs(store, settings, (repository) => tenantFor(this, repository));
    this.models = new OperatorModels(this.onError);
    this.models.observers.add((use) => telemetry.metrics.modelUse(use));
    this.shelves = new VectorShelves(settings, this.onError);
  }

  static async open(settings: TeamSettings): Promise<Team> {
    allowStarter(assetPath('starter-helper.js'));
    const telemetry = new Telemetry(settings.operations);
    const store = await TeamStore.open(settings);
    try {
      return new Team(settings, store, await openQueue(settings.databaseUrl, telemetry.onError), telemetry);
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  /** Tells the workers of a job that has been saved. If that fails, they find it by themselves a little later. */
  async announce({ id }: Pick<Job, 'id'>): Promise<void> {
    await this.queue.send(id).catch(this.onError);
  }

  async request(request: JobRequest): Promise<Job> {
    const job = await this.store.write('jobs', (db) => addJob(db, request));
    await this.announce(job);
    return job;
  }

  /** What a caller is told of an error. A failure of the server is logged, since its words may hold a path or an address. */
  failureFor(error: unknown): InputError {
    if (error instanceof InputError && !/^(?:records_|bad_setting$)/.test(error.code)) return error;
    if (error instanceof Error && error.name === 'AbortError')
      return new InputError('cancelled', 'The call was cancelled.');
    this.onError(error);
    return isRecordsProblem(error)
      ? new InputError('store_unavailable', "The server's database cannot be used just now; try again later.")
      : new InputError('unexpected', "The server failed; its operator's log says why.");
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.queue.close(), this.graphs.close()]);
    await Promise.allSettled([this.shelves.close(), this.audit.drained()]);
    await this.store.close();
  }
}
