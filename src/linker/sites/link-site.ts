/** The edges of one site. */
import { Flag, type Declaration } from '../../facts/declaration.js';
import { isOutsideWorkspace } from '../../facts/dependencies.js';
import type { Expression } from '../../facts/expression.js';
import type { Site, SiteKind } from '../../facts/file-facts.js';
import { MODULE_KEY, type EdgeKind, type Evidence, type GapReason, type Link } from '../../facts/links.js';
import type { LocalModule } from '../../facts/modules.js';
import type { Evaluator } from '../evaluator.js';
import { importedModule, moduleValue } from '../exports.js';
import { likelyTargets } from './function-values.js';
import { bindingOf, isMiss, isNominalType, type Binding, type Lookup } from '../lookup.js';
import { lookupDeclaredMember } from '../members.js';
import { methodSetOf } from './method-sets.js';
import { resolveName } from '../names.js';
import { narrowToOverload } from './overloaded-calls.js';
import { declaredBy, definitionsOf, overriddenBy } from './related-declarations.js';
import { flowOf, slotOf } from './value-flow.js';
import { valueType } from '../values.js';

export interface SiteResult {
  /** What the site turned out to be, where its syntax left that open. */
  readonly site: Site;
  readonly outcome: 'resolved' | 'external' | GapReason;
  readonly links: readonly Link[];
}

export const EDGE_KIND: Readonly<Record<SiteKind, EdgeKind>> = {
  call: 'calls',
  callIfFunction: 'calls',
  construct: 'instantiates',
  read: 'reads',
  readIfDeclared: 'reads',
  write: 'writes',
  initialize: 'writes',
  pass: 'passes',
  type: 'uses_type',
  extends: 'extends',
  implements: 'implements',
  import: 'imports',
  bind: 'binds',
  methodSet: 'provides',
  declare: 'declares',
  override: 'overrides',
};

// A receiver that could be more types than this came out of a factory or a table. No one of them is the target.
const MAX_STATIC_TARGETS = 8;

export function isCallSite({ kind }: Site): boolean {
  return kind === 'call' || kind === 'construct';
}

export function linkSite(ev: Evaluator, written: Site): SiteResult {
  const site = decided(ev, written);
  if (site.kind === 'import') return linkImport(ev, site);
  if (site.kind === 'methodSet') return { site, outcome: 'resolved', links: methodSetLinks(ev, site) };
  if (site.kind === 'pass') return { site, outcome: 'resolved', links: flowLinks(ev, site) };
  if (site.kind === 'declare' || site.kind === 'override')
    return { site, outcome: 'resolved', links: relativeLinks(ev, site) };
  const lookup = lookupAt(ev, site);
  if (isMiss(lookup)) return { site, outcome: lookup, links: [] };
  return site.expression === written.expression || !isCallSite(site)
    ? linkBindings(ev, site, lookup)
    : linkOverloads(ev, site, lookup, written.expression);
}

function linkOverloads(ev: Evaluator, site: Site, found: readonly Binding[], call: Expression): SiteResult {
  const { bindings, guesses } = narrowToOverload(ev, found, call);
  const certain = bindings.length > 0 ? linkBindings(ev, site, bindings) : undefined;
  const possible = guesses.length > 0 ? linkBindings(ev, site, [bindingOf(guesses)]) : undefined;
  const guessed = (possible?.links ?? []).map((link): Link => ({ ...link, kind: 'calls', evidence: 'inferred' }));
  const outcome = certain?.outcome ?? possible?.outcome ?? 'external';
  return { site, outcome, links: [...(certain?.links ?? []), ...guessed] };
}

function relativeLinks(ev: Evaluator, site: Site): Link[] {
  const { declaration } = site.expression;
  const relatives = declaration ? (site.kind === 'declare' ? declaredBy : overriddenBy)(ev, declaration) : [];
  return relatives
    .flatMap((relative) => (site.kind === 'override' ? definedAs(ev, relative, site) : relative))
    .filter(({ symbolKey, origin }) => symbolKey !== 0 && !isOutsideWorkspace(origin.path))
    .map((relative) => linkTo(site, EDGE_KIND[site.kind], relative));
}

/** Edges go past a prototype to its definition, where the repository has one. */
function definedAs(ev: Evaluator, declaration: Declaration, { expression }: Site): readonly Declaration[] {
  const definitions = declaration.flags & Flag.Prototype ? definitionsOf(ev, declaration, expression.origin.path) : [];
  return definitions.length > 0 ? definitions : [declaration];
}

function isWholeCall({ op }: Expression): boolean {
  return op === 'call' || op === 'construct';
}

export function lookupAt(ev: Evaluator, { kind, expression }: Site): Lookup {
  const lookup = resolveName(
    ev,
    (isWholeCall(expression) && expression.of) || expression,
    kind === 'type' || kind === 'implements' || kind === 'extends' ? 'type' : 'value',
  );
  if (kind !== 'bind' || isMiss(lookup)) return lookup;
  // An imported name brings both its meanings.
  const asType = resolveName(ev, expression, 'type');
  return isMiss(asType) ? lookup : [...lookup, ...asType];
}

function decided(ev: Evaluator, site: Site): Site {
  if (isWholeCall(site.expression) && site.expression.of) return { ...site, expression: site.expression.of };
  if (site.kind === 'callIfFunction') {
    const { kind } = valueType(ev, site.expression);
    return { ...site, kind: kind === 'function' || kind === 'class' ? 'call' : 'read' };
  }
  const { of, args } = site.expression;
  const { index } = ev.rules.protocol;
  if (site.kind !== 'initialize' || !of || index === undefined || !args[0]) return site;
  const isCollection = !isMiss(lookupDeclaredMember(ev, valueType(ev, of), index, 'value'));
  return isCollection ? { ...site, kind: 'read', expression: args[0] } : site;
}

function linkTo(
  site: Site,
  kind: EdgeKind,
  target: Declaration,
  evidence: Evidence = 'syntactic',
  name = site.name,
): Link {
  const { owner, line, column, expression } = site;
  const isExact = expression.op === 'member' && expression.of?.op === 'super';
  return {
    owner,
    line,
    column,
    name,
    kind,
    evidence,
    isExact,
    targetPath: target.origin.path,
    targetKey: target.symbolKey,
  };
}

function addOnce(links: Link[], link: Link): void {
  if (!links.some((known) => known.targetKey === link.targetKey && known.targetPath === link.targetPath))
    links.push(link);
}

/** Of several definitions of one name, the last stands when the module has run. A variable only rebinds it. */
function mainDeclaration(declarations: readonly Declaration[]): Declaration | undefined {
  const definitions = declarations.filter(({ kind }) => kind !== 'variable');
  return definitions.findLast(({ flags }) => !(flags & Flag.Fallback)) ?? definitions.at(-1) ?? declarations.at(-1);
}

function inDefaultBuild(variants: readonly Declaration[]): Declaration[] {
  const replacing = variants.filter(({ flags }) => flags & Flag.Replaces);
  return replacing.length > 0 ? replacing : variants.filter(({ flags }) => !(flags & Flag.Fallback));
}

function linkBindings(ev: Evaluator, site: Site, bindings: readonly Binding[]): SiteResult {
  const isCall = isCallSite(site);
  let links: Link[] = [];
  let outcome: SiteResult['outcome'] = 'function-value';
  let holdsValue = false;
  for (const { declarations: named, type, isAccessor } of bindings) {
    const isAnnounced = named.some(({ flags }) => flags & Flag.Prototype);
    const declarations = isAnnounced ? named.flatMap((each) => definedAs(ev, each, site)) : named;
    if (type?.kind === 'package') outcome = 'resolved';
    if (type?.kind === 'module' && site.kind === 'bind')
      for (const link of moduleLinks(site, type.module)) addOnce(links, link);
    const usual = ev.resolver.definersAmong ? inDefaultBuild(named) : [];
    const main =
      isCall && declarations.length > 1
        ? mainDeclaration(usual.length > 0 ? usual.flatMap((each) => definedAs(ev, each, site)) : declarations)
        : undefined;
    for (const target of declarations) {
      if (main && target.kind === 'namespace') continue;
      if (isOutsideWorkspace(target.origin.path)) {
        if (outcome !== 'resolved') outcome = 'external';
        continue;
      }
      holdsValue ||=
        (target.kind === 'variable' || target.kind === 'parameter') && !(target.flags & Flag.HoldsDefinition);
      const slot = isCall && target.kind === 'parameter' ? slotOf(target) : undefined;
      if (slot) links.push(linkTo(site, 'invokes', slot.symbol, 'dataflow', `${slot.parameter} ${site.name}`));
      if (target.symbolKey === 0) continue;
      const isMain = main?.symbolKey === target.symbolKey && main.origin.path === target.origin.path;
      const isAlternative = main !== undefined && !isMain && !ev.rules.mergesDeclarations;
      addOnce(
        links,
        isAlternative
          ? linkTo(site, 'may_call', target, 'dataflow')
          : linkTo(site, isAccessor ? 'calls' : edgeKindOf(ev, site, target), target),
      );
      outcome = 'resolved';
    }
  }
  // A method of a type without a name has no symbol, and anything with that method may stand behind it.
  const isNameless =
    outcome === 'function-value' &&
    site.expression.op === 'member' &&
    bindings.some(({ declarations }) => declarations[0]?.kind === 'function');
  if (isNameless) outcome = 'unknown-receiver';
  if (isCall && links.length > MAX_STATIC_TARGETS)
    links = links.map((link) => ({ ...link, kind: 'may_call', evidence: 'dataflow' }));
  if (isCall && holdsValue) {
    for (const target of likelyTargets(ev, site.expression, bindings))
      addOnce(links, linkTo(site, 'may_call', target, 'dataflow'));
  }
  return { site, outcome, links };
}

function edgeKindOf(ev: Evaluator, { kind }: Site, target: Declaration): EdgeKind {
  const isType = isNominalType(target) || target.kind === 'typeAlias';
  if (kind === 'construct' && target.kind === 'function' && ev.rules.overloads) return 'calls';
  if (kind === 'call' && isType) return ev.rules.callingType === 'constructs' ? 'instantiates' : 'uses_type';
  if (kind !== 'read') return EDGE_KIND[kind];
  const isData = (target.kind === 'variable' && !(target.flags & Flag.HoldsDefinition)) || target.kind === 'getter';
  return isData ? 'reads' : 'references';
}

function linkImport(ev: Evaluator, site: Site): SiteResult {
  const module = importedModule(ev, site.expression);
  if (typeof module === 'string') return { site, outcome: module, links: [] };
  const links = moduleLinks(site, module);
  // Requiring a module that is one class or function names that class or function.
  const whole = site.expression.number === 1 ? moduleValue(ev, module, 'value') : undefined;
  for (const target of whole && !isMiss(whole) ? whole.flatMap((binding) => binding.declarations) : []) {
    if (target.symbolKey !== 0 && !isOutsideWorkspace(target.origin.path))
      addOnce(links, linkTo(site, 'binds', target));
  }
  return { site, outcome: isOutsideWorkspace(module.files[0] ?? '') ? 'external' : 'resolved', links };
}

/** A package of several files is stood for by its first. */
function moduleLinks({ owner, line, column, name, expression }: Site, { files: [path] }: LocalModule): Link[] {
  if (path === undefined || isOutsideWorkspace(path) || path === expression.origin.path) return [];
  return [
    {
      owner,
      line,
      column,
      name,
      kind: 'imports',
      evidence: 'syntactic',
      isExact: false,
      targetPath: path,
      targetKey: MODULE_KEY,
    },
  ];
}

function methodSetLinks(ev: Evaluator, site: Site): Link[] {
  const type = site.expression.declaration;
  if (!type) return [];
  const { methods, isComplete } = methodSetOf(ev, type);
  const kind = type.flags & Flag.Structural ? 'requires' : 'provides';
  // An interface that embeds one from a dependency needs more than is known here, so a match is only likely.
  const evidence = isComplete || kind === 'provides' ? 'syntactic' : 'inferred';
  // A method of the prelude has no symbol, so the type stands for it.
  return methods.map(({ declaration, fingerprint }) =>
    linkTo(site, kind, ev.isStandard(declaration) ? type : declaration, evidence, fingerprint),
  );
}

function flowLinks(ev: Evaluator, site: Site): Link[] {
  const flow = flowOf(ev, site.expression);
  if (!flow) return [];
  const { from, to } = flow;
  return [
    ...from.map(({ symbol, parameter }) => linkTo(site, 'passes', symbol, 'dataflow', parameter)),
    ...to.map(({ symbol, parameter }) => linkTo(site, 'receives', symbol, 'dataflow', parameter)),
  ];
}
