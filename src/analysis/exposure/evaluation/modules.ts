/** The files of one evaluation: each runs once, when it is first needed, and the graph says where imports lead. */
import { packageFilesOf } from '../../../graph/imports.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Ecosystem } from '../framework.js';
import type { Reader, Source, Sources } from '../syntax/sources.js';
import { EXPORTS, type Step, type Term } from '../syntax/tree.js';
import { Scope, UNKNOWN, valueOf, type Known, type Operand } from './values.js';

export class Modules {
  readonly scopes = new Map<string, Scope>();
  /** The files that may register something. Any other is read only for a value that a framework needs. */
  readonly relevant = new Set<string>();
  readonly unreadable = new Set<string>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly ecosystem: Ecosystem,
    private readonly sources: Sources,
    private readonly read: Reader,
    private readonly run: (steps: readonly Step[], scope: Scope) => void,
  ) {}

  load(path: string): Scope | undefined {
    const known = this.scopes.get(path);
    const file = this.snapshot.files.get(path)?.info;
    if (known || !file || !this.ecosystem.families.includes(file.family) || file.isTest) return known;
    const source = this.sources.of(this.snapshot, file);
    const scope = new Scope(source);
    this.scopes.set(path, scope);
    const steps = source.stepsBy(this.read);
    if (steps) this.run(steps, scope);
    else this.unreadable.add(path);
    return scope;
  }

  /** The module that an import names, or the submodule, where the imported name is one. */
  resolve(source: Source, term: Term & { op: 'import' }): { module: Known; name: string | undefined } {
    const { specifier, name } = term;
    if (this.ecosystem.frameworks.some(({ ownModules }) => ownModules?.test(specifier)))
      return { module: { kind: 'external', name: specifier }, name };
    const edges = this.snapshot.edgesIn(source.path);
    const { line, column } = source.placeOf(term.start);
    const submodule = this.ecosystem.submodule
      ? edges.find((edge) => edge.line === line && edge.column === column && edge.target.parent < 0)
      : undefined;
    if (submodule) return { module: { kind: 'module', path: submodule.target.file.path }, name: undefined };
    const edge = edges.find((each) => each.kind === 'imports' && each.name === specifier);
    if (edge) return { module: { kind: 'module', path: edge.target.file.path }, name };
    if (specifier.startsWith('.')) return { module: UNKNOWN, name };
    return { module: { kind: 'external', name: this.ecosystem.externalName?.(specifier) ?? specifier }, name };
  }

  /** The files whose top-level names are one module's. */
  filesOf(path: string): string[] {
    const file = this.snapshot.files.get(path)?.info;
    if (!file || !this.ecosystem.sharesPackage) return [path];
    return packageFilesOf(this.snapshot, file).flatMap((each) => (each.isTest ? [] : each.path));
  }

  /** The file of a package that declares a name at its top, or as a member of the type `container`. */
  declarerOf(path: string, name: string, container = ''): string | undefined {
    if (!this.ecosystem.sharesPackage) return undefined;
    return this.filesOf(path).find((each) =>
      this.snapshot.files
        .get(each)
        ?.symbols.named(name)
        .some((symbol) => symbol.container === container),
    );
  }

  /** What a CommonJS module has put in the place of its exports. */
  replacementOf(path: string): Operand | undefined {
    const exports = this.load(path)?.names.get(EXPORTS);
    return exports && exports.term.end > 0 ? exports : undefined;
  }

  exportOf(path: string, name: string, seen = new Set<string>()): Operand | undefined {
    if (seen.has(path)) return undefined;
    seen.add(path);
    const scope = this.load(this.declarerOf(path, name) ?? path);
    const exports = valueOf(scope?.names.get(EXPORTS));
    const own = (exports.kind === 'record' ? exports.fields.get(name) : undefined) ?? scope?.names.get(name);
    if (own || !scope) return own;
    return name === 'default' ? this.replacementOf(path) : this.openedBy(scope, name, seen);
  }

  openedBy(scope: Scope, name: string, seen = new Set<string>()): Operand | undefined {
    for (const module of scope.opened.map(valueOf)) {
      const found = module.kind === 'module' ? this.exportOf(module.path, name, seen) : undefined;
      if (found) return found;
    }
    return undefined;
  }
}
