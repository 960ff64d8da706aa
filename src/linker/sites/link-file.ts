/**
 * Turns the sites of one file into edges, and keeps those that do not resolve.
 *
 * Dependencies are opaque at first. Only the sites that this leaves on a receiver of unknown type are tried again by
 * an evaluator that reads installed declarations, so a dependency is parsed only when a type passes through it.
 */
import type { Expression } from '../../facts/expression.js';
import type { Site } from '../../facts/file-facts.js';
import type { CallCounts, FileLinks, Gap, Link } from '../../facts/links.js';
import type { Evaluator } from '../evaluator.js';
import { importedModule } from '../exports.js';
import { EDGE_KIND, isCallSite, linkSite, type SiteResult } from './link-site.js';
import type { Reads } from '../memo.js';

export function linkFile(ev: Evaluator, sites: readonly Site[], withDependencies: () => Evaluator): FileLinks {
  let results: SiteResult[] = [];
  const { keys, warnings, externals } = readsOf(ev, () => (results = sites.map(linkerOf(ev))));
  let reads = keys;
  if (externals.length > 0 && results.some(isOnUnknownReceiver)) {
    const deep = withDependencies();
    const retry = (): void => {
      const isInstalled = (imported: Expression): boolean =>
        typeof deep.tracker.settle((node) => importedModule(deep, node), imported) === 'object';
      const link = linkerOf(deep);
      if (externals.filter(isInstalled).length > 0)
        results = results.map((result) => (isOnUnknownReceiver(result) ? link(result.site) : result));
    };
    reads = [...new Set([...keys, ...readsOf(deep, retry).keys])];
  }
  const links: Link[] = [];
  const gaps: Gap[] = [];
  const externalImports = new Set<string>();
  for (const result of results) {
    for (const link of result.links) links.push(link);
    const gap = gapOf(result);
    if (gap) gaps.push(gap);
    if (result.site.kind === 'import' && result.outcome === 'external')
      externalImports.add(result.site.expression.name);
  }
  return {
    links,
    gaps,
    calls: countCalls(results),
    externalImports: [...externalImports].sort(),
    warnings,
    typedBy: '',
    reads,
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
  }
}

function linkerOf(ev: Evaluator): (site: Site) => SiteResult {
  const link = (site: Site): SiteResult => linkSite(ev, site);
  return (site) => ev.tracker.settle(link, site) ?? { site, outcome: 'limit', links: [] };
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
