/** Keeps each report's reading until its file changes, in memory and beside the index, so that it is parsed once. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import { FrameLog, packFrame, unpackFrame } from '../../storage/frame-log.js';
import { unlessUnusable } from '../../storage/storage-error.js';
import { stampOf, type ReportFile } from './places.js';
import type { Reading } from './readings.js';

interface Kept {
  readonly key: string;
  readonly stamp: string;
  readonly reading: Reading;
}

// Reports that are named for their time would otherwise pile up.
const MAX_KEPT = 500;

class ReadingCache {
  readonly #kept = new Map<string, Kept>();
  readonly #log: FrameLog | undefined;
  #isSaved = true;

  constructor(private readonly project: Project) {
    const file = project.storeFile('measured-runs');
    this.#log = file === undefined ? undefined : new FrameLog(file);
    unlessUnusable(() => {
      for (const frame of this.#log?.read() ?? []) {
        const { head } = unpackFrame<Kept>(frame);
        this.#kept.set(head.key, head);
      }
    });
  }

  async readingOf(snapshot: Snapshot, report: ReportFile): Promise<Reading> {
    const [key, stamp] = [[report.kind, report.isGiven, report.folder, report.path].join('\0'), stampOf(report.stats)];
    const known = this.#kept.get(key);
    if (known?.stamp === stamp) return known.reading;
    const { readReport } = await import('./readings.js');
    const reading = readReport(this.project, snapshot, report);
    this.#kept.delete(key);
    this.#kept.set(key, { key, stamp, reading });
    for (const oldest of [...this.#kept.keys()].slice(0, -MAX_KEPT)) this.#kept.delete(oldest);
    this.#isSaved = false;
    this.project.saveSoon();
    return reading;
  }

  save(): void {
    if (this.#isSaved) return;
    this.#isSaved = true;
    const worthKeeping = [...this.#kept.values()].filter(({ reading }) => reading.kind !== 'failed');
    unlessUnusable(() => this.#log?.replace(worthKeeping.map((kept) => packFrame(kept, []))));
  }
}

const createCache = (project: Project): ReadingCache => new ReadingCache(project);

export function readingOf(project: Project, snapshot: Snapshot, report: ReportFile): Promise<Reading> {
  return project.held(createCache).readingOf(snapshot, report);
}
