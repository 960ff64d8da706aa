/** What the graph hands to those who ask it questions. */
import type { EdgeKind, Evidence, GapReason } from '../facts/links.js';
import type { FileHeader } from '../facts/modules.js';
import type { SymbolFacts } from '../facts/symbol.js';

export interface FileInfo {
  readonly path: string;
  /** Of the text that was indexed. */
  readonly hash: string;
  /** The language as users call it, such as `javascript` or `go`. */
  readonly language: string;
  /** Files can refer to each other only within one family. JavaScript is in TypeScript's. */
  readonly family: string;
  readonly dialect: string;
  readonly isTest: boolean;
  readonly isGenerated: boolean;
  readonly isVendored: boolean;
  /** Lines with syntax errors. A file with any is `partial`. */
  readonly errorLines: readonly number[];
  readonly header: FileHeader;
}

/** Within one snapshot, a symbol is always the same object. */
export interface CodeSymbol extends SymbolFacts {
  /** `path#Qualified.name`, with `~2` for the second of that name. A file's own symbol has just the path. */
  readonly id: string;
  readonly qualifiedName: string;
  readonly file: FileInfo;
  /** In a test file, or inside a test. */
  readonly isTest: boolean;
}

/** A declaration in an installed dependency. It is not in the graph. */
export interface DependencySymbol extends SymbolFacts {
  /** Relative to the root when it lies below it, and otherwise absolute. */
  readonly path: string;
}

export interface SitePlace {
  /** The symbol whose code holds the site. */
  readonly source: CodeSymbol;
  readonly line: number;
  readonly column: number;
  /** As it is written there. */
  readonly name: string;
  readonly kind: EdgeKind;
}

export interface Edge extends SitePlace {
  readonly target: CodeSymbol;
  readonly evidence: Evidence;
  /** True where no override can run instead, as in a call through `super`. */
  readonly isExact: boolean;
}

export interface UnresolvedSite extends SitePlace {
  /** Only `externalNamed`, `externalIn` and `possibleSitesOf` give sites that are `external`. */
  readonly reason: GapReason | 'external';
}

export function siteKey({ source, line, column }: SitePlace): string {
  return `${source.file.path}:${line}:${column}`;
}

export function isImport({ kind }: SitePlace): boolean {
  return kind === 'binds' || kind === 'imports';
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function compareSymbols(a: CodeSymbol, b: CodeSymbol): number {
  return compareText(a.file.path, b.file.path) || a.line - b.line || a.column - b.column || compareText(a.id, b.id);
}

export function compareSites(a: SitePlace, b: SitePlace): number {
  return (
    compareText(a.source.file.path, b.source.file.path) ||
    a.line - b.line ||
    a.column - b.column ||
    compareText(a.kind, b.kind)
  );
}

export function compareEdges(a: Edge, b: Edge): number {
  return compareSites(a, b) || compareSymbols(a.target, b.target) || compareText(a.name, b.name);
}

export function isCallKind(kind: EdgeKind): boolean {
  return kind === 'calls' || kind === 'instantiates';
}

const BOOKKEEPING_KINDS: ReadonlySet<EdgeKind> = new Set([
  'overrides',
  'provides',
  'requires',
  'passes',
  'receives',
  'invokes',
]);

/** These kinds are not references. They are what `hierarchy.ts` and `value-flow.ts` work from. */
export function isBookkeepingKind(kind: EdgeKind): boolean {
  return BOOKKEEPING_KINDS.has(kind);
}
