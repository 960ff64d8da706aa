/**
 * Turns the sites of one file into edges, and keeps those that do not resolve.
 *
 * Dependencies are opaque at first. Only the sites that this leaves on a receiver of unknown type are tried again by
 * an evaluator that reads installed declarations, so a dependency is parsed only when a type passes through it.
 */
import type { Expression } from '../../facts/expression.js';
import type { Site } from '../../facts/file-facts.js';
import { MODULE_KEY, type CallCounts, type FileLinks, type Gap, type Link } from '../../facts/links.js';
import type { Evaluator } from '../evaluator.js';
import { importedModule } from '../exports.js';
import { EDGE_KIND, isCallSite, linkSite, type SiteResult } from './link-site.js';
import { tableOf } from '../members.js';
import type { Reads } from '../memo.js';

export function linkFile(ev: Evaluator, sites: readonly Site[], withDependencies: () => Evaluator): FileLinks {
  let results: SiteResult[] = [];
  const { keys, warnings, externals } = readsOf(ev, () => (results = sites.map(linkerOf(ev))));
  let reads = keys;
  if (externals.length > 0 && ev.rules.createDependencyResolver && results.some(isOnUnknownReceiver)) {
    const deep = withDependencies();
    const retry = (): void => {
      const isInstalled = (imported: Expression): boolean =>
        typeof deep.tracker.settle((node) => importedModule(deep, node), imported) === 'object';
      const link = linkerOf(deep);
      if (externals.filter(isInstalled).length > 0)
        results = results.map((result, at) => (isOnUnknownReceiver(result) ? link(sites[at] ?? result.site) : result));
    };
    reads = [...new Set([...keys, ...readsOf(deep, retry).keys])];
  }
  const links: Link[] = [];
  const gaps: Gap[] = [];
  const externalImports = new Set<string>();
  for (const result of results) {
    for (const link of result.links) links.push(link);
    const gap = gapOf(ev, result);
    if (gap) gaps.push(gap);
    const { kind, expression } = result.site;
    if (result.outcome !== 'external') continue;
    const imported = expression.op === 'either' ? expression.args[0] : expression;
    if (kind === 'import') externalImports.add(expression.name);
    else if (kind === 'bind' && imported?.op === 'qualified') externalImports.add(imported.name.replace(/^.*?\./, ''));
  }
  return {
    links: ev.rules.dependsByUse ? withImportsByUse(links, sites[0]?.expression.origin.path) : links,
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

/** The first use of each other file stands for its import. */
function withImportsByUse(links: readonly Link[], ownPath: string | undefined): Link[] {
  const imported = new Set([
    ownPath,
    ...links.flatMap(({ kind, targetPath }) => (kind === 'imports' ? targetPath : [])),
  ]);
  return links.flatMap((link) => {
    const isUse = link.evidence !== 'dataflow' && link.kind !== 'declares' && link.kind !== 'overrides';
    if (!isUse || imported.size === imported.add(link.targetPath).size) return link;
    return [link, { ...link, owner: 0, kind: 'imports', evidence: 'syntactic', isExact: false, targetKey: MODULE_KEY }];
  });
}

function gapOf(ev: Evaluator, { site, outcome }: SiteResult): Gap | undefined {
  const { owner, line, column, name, kind } = site;
  if (outcome === 'resolved' || kind === 'initialize' || kind === 'readIfDeclared' || kind === 'pass') return undefined;
  // A dependency may call back into the repository, and an alias may pass for a dependency. Built-ins do neither.
  // Where a dependency's namespace is open, a name that the repository has lost passes for one of its names too.
  const { op, of } = site.expression;
  const isKept =
    kind === 'bind' ||
    kind === 'extends' ||
    kind === 'implements' ||
    (kind === 'type' && op === 'member' && ev.rules.dependsByUse === true && !isBuiltIn(ev, of?.name ?? '')) ||
    (op === 'scoped' || (op === 'applicable' && !of)
      ? !isBuiltIn(ev, site.expression.name)
      : isCallSite(site) && op !== 'global');
  if (outcome === 'external' && !isKept) return undefined;
  return outcome === 'function-value' && !isCallSite(site)
    ? undefined
    : { owner, line, column, name, kind: EDGE_KIND[kind], reason: outcome };
}

function isBuiltIn(ev: Evaluator, name: string): boolean {
  const prelude = ev.sources.surfaceOf(ev.rules.preludePath);
  return ev.rules.builtinNames.has(name) || (prelude !== undefined && tableOf(ev, prelude.module).has(name));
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
