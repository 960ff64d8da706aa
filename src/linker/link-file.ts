/** Turns the sites of one file into edges, and keeps those that do not resolve. */
import { Flag, type Declaration } from '../facts/declaration.js';
import type { Site, SiteKind } from '../facts/file-facts.js';
import {
  MODULE_KEY,
  type EdgeKind,
  type Evidence,
  type FileLinks,
  type Gap,
  type GapReason,
  type Link,
} from '../facts/links.js';
import type { LocalModule } from '../facts/modules.js';
import type { Evaluator } from './evaluator.js';
import { importedModule } from './exports.js';
import { likelyTargets } from './function-values.js';
import { isMiss, isNominalType, type Binding } from './lookup.js';
import { lookupDeclaredMember } from './members.js';
import { methodSetOf } from './method-sets.js';
import { resolveName } from './names.js';
import { valueType } from './values.js';

const EDGE_KIND: Readonly<Record<SiteKind, EdgeKind>> = {
  call: 'calls',
  indexedCall: 'calls',
  construct: 'instantiates',
  read: 'reads',
  write: 'writes',
  initialize: 'writes',
  type: 'uses_type',
  extends: 'extends',
  implements: 'implements',
  import: 'imports',
  bind: 'binds',
  methodSet: 'provides',
};

export function linkFile(ev: Evaluator, sites: readonly Site[]): FileLinks {
  const linker = new FileLinker(ev);
  for (const site of sites) linker.add(site);
  const { keys, warnings } = ev.tracker.takeReads();
  ev.forgetBodies();
  const { links, gaps, calls } = linker;
  return {
    links,
    gaps,
    calls,
    externalImports: [...linker.externalImports].sort(),
    warnings,
    typedBy: '',
    reads: keys,
  };
}

// A receiver that could be more types than this came out of a factory or a table. No one of them is the target.
const MAX_STATIC_TARGETS = 8;

/** Of several definitions of one name, the last stands when the module has run. A variable only rebinds it. */
function mainDeclaration(declarations: readonly Declaration[]): Declaration | undefined {
  return declarations.findLast(({ kind }) => kind !== 'variable') ?? declarations.at(-1);
}

type Outcome = 'resolved' | 'external' | GapReason;

class FileLinker {
  readonly links: Link[] = [];
  readonly gaps: Gap[] = [];
  readonly calls = { resolved: 0, external: 0, throughValues: 0, unresolved: 0 };
  readonly externalImports = new Set<string>();
  /** Where the links of the current site start. */
  #firstLink = 0;

  constructor(private readonly ev: Evaluator) {}

  add(written: Site): void {
    const site =
      written.kind === 'indexedCall' || written.kind === 'initialize'
        ? (this.ev.tracker.settle(this.#decide, written) ?? written)
        : written;
    this.#firstLink = this.links.length;
    const outcome = this.ev.tracker.settle(this.#link, site) ?? 'limit';
    const isCall = site.kind === 'call' || site.kind === 'construct';
    if (isCall) {
      if (outcome === 'resolved' || outcome === 'external') this.calls[outcome]++;
      else this.calls[outcome === 'function-value' ? 'throughValues' : 'unresolved']++;
    }
    if (outcome === 'resolved' || outcome === 'external' || (outcome === 'function-value' && !isCall)) return;
    if (site.kind === 'initialize') return;
    const { owner, line, column, name } = site;
    this.gaps.push({ owner, line, column, name, kind: EDGE_KIND[site.kind], reason: outcome });
  }

  /** Settles what a site is, where the syntax alone could not. */
  readonly #decide = (site: Site): Site => {
    const { ev } = this;
    const { of, args } = site.expression;
    if (site.kind === 'indexedCall') {
      const { kind } = valueType(ev, site.expression);
      return { ...site, kind: kind === 'function' || kind === 'class' ? 'call' : 'read' };
    }
    const { index } = ev.rules.protocol;
    const isKey =
      of && index !== undefined && args[0] && !isMiss(lookupDeclaredMember(ev, valueType(ev, of), index, 'value'));
    return isKey && args[0] ? { ...site, kind: 'read', expression: args[0] } : site;
  };

  readonly #link = (site: Site): Outcome => {
    // Evaluation may start a site over.
    this.links.length = this.#firstLink;
    if (site.kind === 'import') return this.#linkImport(site);
    if (site.kind === 'methodSet') return this.#linkMethodSet(site);
    const isType = site.kind === 'type' || site.kind === 'implements' || site.kind === 'extends';
    const lookup = resolveName(this.ev, site.expression, isType ? 'type' : 'value');
    if (isMiss(lookup)) return lookup;
    // An imported name brings both its meanings.
    const asType = site.kind === 'bind' ? resolveName(this.ev, site.expression, 'type') : [];
    return this.#linkBindings(site, isMiss(asType) || asType.length === 0 ? lookup : [...lookup, ...asType]);
  };

  #linkBindings(site: Site, bindings: readonly Binding[]): Outcome {
    const { ev } = this;
    const isCall = site.kind === 'call' || site.kind === 'construct';
    let outcome: Outcome = 'function-value';
    let holdsValue = false;
    for (const { declarations, type } of bindings) {
      if (type?.kind === 'module' && site.kind === 'bind') this.#addModule(site, type.module);
      const main = isCall && declarations.length > 1 ? mainDeclaration(declarations) : undefined;
      for (const target of declarations) {
        if (main && target.kind === 'namespace') continue;
        if (ev.isStandard(target)) {
          if (outcome !== 'resolved') outcome = 'external';
          continue;
        }
        holdsValue ||=
          (target.kind === 'variable' || target.kind === 'parameter') && !(target.flags & Flag.HoldsDefinition);
        if (target.symbolKey === 0) continue;
        const isAlternative = main !== undefined && main.symbolKey !== target.symbolKey && !ev.rules.mergesDeclarations;
        if (isAlternative) this.#addLink(site, 'may_call', 'dataflow', target.origin.path, target.symbolKey);
        else this.#addLink(site, this.#edgeKind(site.kind, target), 'syntactic', target.origin.path, target.symbolKey);
        outcome = 'resolved';
      }
    }
    if (!isCall) return outcome;
    if (this.links.length - this.#firstLink > MAX_STATIC_TARGETS) {
      const wide = this.links.splice(this.#firstLink);
      for (const link of wide) this.links.push({ ...link, kind: 'may_call', evidence: 'dataflow' });
    }
    for (const target of holdsValue ? likelyTargets(ev, site.expression, bindings) : []) {
      this.#addLink(site, 'may_call', 'dataflow', target.origin.path, target.symbolKey);
    }
    return outcome;
  }

  #edgeKind(site: SiteKind, target: Declaration): EdgeKind {
    const isType = isNominalType(target) || target.kind === 'typeAlias';
    if (site === 'call' && isType) return this.ev.rules.callingType === 'constructs' ? 'instantiates' : 'uses_type';
    if (site !== 'read') return EDGE_KIND[site];
    return (target.kind === 'variable' && !(target.flags & Flag.HoldsDefinition)) || target.kind === 'getter'
      ? 'reads'
      : 'references';
  }

  #linkImport(site: Site): Outcome {
    const module = importedModule(this.ev, site.expression);
    if (module === 'external' || (typeof module !== 'string' && module.files[0] === this.ev.rules.preludePath)) {
      this.externalImports.add(site.expression.name);
      return 'external';
    }
    if (typeof module === 'string') return module;
    this.#addModule(site, module);
    return 'resolved';
  }

  /** A package of several files is stood for by its first. */
  #addModule(site: Site, { files: [path] }: LocalModule): void {
    if (path !== undefined && path !== this.ev.rules.preludePath && path !== site.expression.origin.path) {
      this.#addLink(site, 'imports', 'syntactic', path, MODULE_KEY);
    }
  }

  #linkMethodSet({ expression, owner, line, column }: Site): Outcome {
    const type = expression.declaration;
    if (!type) return 'resolved';
    const { methods, isComplete } = methodSetOf(this.ev, type);
    const kind = type.flags & Flag.Structural ? 'requires' : 'provides';
    // An interface that embeds one from a dependency needs more than is known here, so a match is only likely.
    const evidence = isComplete || kind === 'provides' ? 'syntactic' : 'inferred';
    for (const { declaration, fingerprint } of methods) {
      // A method of the prelude has no symbol, so the type stands for it.
      const target = this.ev.isStandard(declaration) ? type : declaration;
      this.links.push({
        owner,
        line,
        column,
        name: fingerprint,
        kind,
        evidence,
        isExact: false,
        targetPath: target.origin.path,
        targetKey: target.symbolKey,
      });
    }
    return 'resolved';
  }

  #addLink(
    { owner, line, column, name, expression }: Site,
    kind: EdgeKind,
    evidence: Evidence,
    targetPath: string,
    targetKey: number,
  ): void {
    for (let index = this.#firstLink; index < this.links.length; index++) {
      const known = this.links[index];
      if (known?.targetKey === targetKey && known.targetPath === targetPath) return;
    }
    const isExact = expression.op === 'member' && expression.of?.op === 'super';
    this.links.push({ owner, line, column, name, kind, evidence, isExact, targetPath, targetKey });
  }
}
