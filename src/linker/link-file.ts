/**
 * Turns the sites of one file into edges, and keeps those that do not resolve.
 *
 * Dependencies are opaque at first. Only the sites that this leaves on a receiver of unknown type are tried again by
 * an evaluator that reads installed declarations, so a dependency is parsed only when a type passes through it.
 */
import type { Site } from '../facts/file-facts.js';
import type { CallCounts, FileLinks, Gap } from '../facts/links.js';
import type { Evaluator } from './evaluator.js';
import { importedModule } from './exports.js';
import { EDGE_KIND, isCallSite, linkSite, type SiteResult } from './link-site.js';
import type { Reads } from './memo.js';

export function linkFile(ev: Evaluator, sites: readonly Site[], withDependencies: () => Evaluator): FileLinks {
  let results: SiteResult[] = [];
  const reads = [readsOf(ev, () => (results = sites.map((site) => settled(ev, site))))];
  const externals = reads[0]?.externals ?? [];
  if (externals.length > 0 && results.some(isOnUnknownReceiver)) {
    const deep = withDependencies();
    const retry = (): void => {
      if (
        !externals.some(
          (imported) => typeof deep.tracker.settle((node) => importedModule(deep, node), imported) === 'object',
        )
      )
        return;
      results = results.map((result) => (isOnUnknownReceiver(result) ? settled(deep, result.site) : result));
    };
    reads.push(readsOf(deep, retry));
  }
  const externalImports = results.flatMap(({ site, outcome }) =>
    site.kind === 'import' && outcome === 'external' ? site.expression.name : [],
  );
  return {
    links: results.flatMap((result) => result.links),
    gaps: results.flatMap((result) => gapOf(result) ?? []),
    calls: countCalls(results),
    externalImports: [...new Set(externalImports)].sort(),
    warnings: reads[0]?.warnings ?? [],
    typedBy: '',
    reads: [...new Set(reads.flatMap(({ keys }) => keys))],
  };
}

/** Whether or not the work succeeds, the evaluator is left ready for another file. */
export function readsOf(ev: Evaluator, work: () => void): Reads {
  try {
    work();
    return ev.tracker.takeReads();
  } catch (error) {
    ev.tracker.takeReads();
    throw error;
  } finally {
    ev.forgetBodies();
  }
}

function settled(ev: Evaluator, site: Site): SiteResult {
  return ev.tracker.settle((each) => linkSite(ev, each), site) ?? { site, outcome: 'limit', links: [] };
}

function isOnUnknownReceiver({ outcome }: SiteResult): boolean {
  return outcome === 'unknown-receiver';
}

function gapOf({ site, outcome }: SiteResult): Gap | undefined {
  const { owner, line, column, name, kind } = site;
  if (outcome === 'resolved' || kind === 'initialize' || kind === 'readIfDeclared' || kind === 'pass') return undefined;
  // A dependency may call back into the repository, and an alias may pass for a dependency. Built-ins do neither.
  const isKept =
    kind === 'bind' ||
    kind === 'extends' ||
    kind === 'implements' ||
    (isCallSite(site) && site.expression.op !== 'global');
  if (outcome === 'external' && !isKept) return undefined;
  return outcome === 'function-value' && !isCallSite(site)
    ? undefined
    : { owner, line, column, name, kind: EDGE_KIND[kind], reason: outcome };
}

function countCalls(results: readonly SiteResult[]): CallCounts {
  const calls = { resolved: 0, external: 0, throughValues: 0, unresolved: 0 };
  for (const { site, outcome } of results) {
    if (!isCallSite(site)) continue;
    if (outcome === 'resolved' || outcome === 'external') calls[outcome]++;
    else calls[outcome === 'function-value' ? 'throughValues' : 'unresolved']++;
  }
  return calls;
}
