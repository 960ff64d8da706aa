/** Code that no root reaches, dependencies that nothing needs, and Helm values that no template reads. */
import { compareText } from '../../graph/model.js';
import type { Snapshot } from '../../graph/snapshot.js';
import type { Project } from '../../indexer/derived/project.js';
import type { ProgressListener } from '../../indexer/progress.js';
import { documentsOf } from '../documents/documents.js';
import { findUnusedCode } from './code/findings.js';
import { findUnusedDependencies } from './dependencies/index.js';
import { findUnusedValues } from './helm-values.js';
import { CONFIDENCES, UNUSED_KINDS, type Unused, type UnusedItem } from './model.js';
import { surveyOf, type Survey } from './survey.js';

export * from './model.js';

type Finder = (project: Project, snapshot: Snapshot, report?: ProgressListener) => Promise<Unused>;

function compareItems(a: UnusedItem, b: UnusedItem): number {
  return (
    CONFIDENCES.indexOf(a.confidence) - CONFIDENCES.indexOf(b.confidence) ||
    UNUSED_KINDS.indexOf(a.kind) - UNUSED_KINDS.indexOf(b.kind) ||
    compareText(a.path, b.path) ||
    a.line - b.line ||
    compareText(a.name, b.name)
  );
}

/** A survey is the same object until a source file or any other file changes. */
function cached(find: (survey: Survey, project: Project, report: ProgressListener) => Promise<Unused[]>): Finder {
  const known = new WeakMap<Survey, Unused>();
  return async (project, snapshot, report = () => {}) => {
    const survey = await surveyOf(project, snapshot, report);
    let unused = known.get(survey);
    if (!unused) {
      const parts = await find(survey, project, report);
      unused = {
        items: parts.flatMap(({ items }) => items).sort(compareItems),
        gaps: parts.flatMap(({ gaps }) => gaps),
      };
      known.set(survey, unused);
    }
    return unused;
  };
}

/** Unreachable and test-only code. It takes a variant too, whose manifests and templates are then the worktree's. */
export const unusedCodeIn: Finder = cached(async (survey, project) => [await findUnusedCode(survey, project.signal)]);

/** Every kind. Only for the worktree's own snapshot. */
export const unusedIn: Finder = cached(async (survey, project, report) => [
  await unusedCodeIn(project, survey.snapshot, report),
  findUnusedDependencies(survey),
  findUnusedValues(survey, await documentsOf(project, survey.snapshot, report)),
]);
