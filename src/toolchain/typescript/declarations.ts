/** From a name in a file to its declarations, past imports and past the declarations that only hand it on. */
import type * as Ast from 'typescript/ast';
import type * as Api from 'typescript/sync';
import { ownPathOf, type Definition, type NamePlace, type Resolution } from '../compiler.js';
import { LineMap } from '../../workspace/strings/line-map.js';

export interface Modules {
  readonly api: typeof Api;
  readonly ast: typeof Ast;
}

interface Found {
  readonly definitions: Definition[];
  readonly forwarders: Definition[];
  readonly seen: Set<Api.Symbol>;
  externals: number;
}

const EXPORTS = /^(?:module\s*\.\s*)?exports\b/;

export class Declarations {
  readonly #resolutions = new Map<Api.Symbol, Resolution | null>();
  readonly #lines = new Map<string, LineMap>();
  readonly #ast: typeof Ast;
  readonly #checker: Api.Checker;

  constructor(
    private readonly modules: Modules,
    private readonly project: Api.Project,
    private readonly root: string,
  ) {
    this.#ast = modules.ast;
    this.#checker = project.checker;
  }

  /** Undefined when the program does not hold the file. */
  resolve(file: string, places: readonly NamePlace[]): (Resolution | null)[] | undefined {
    const source = this.project.program.getSourceFile(file);
    if (!source) return undefined;
    const lines = this.#linesOf(source);
    const offsets = places.map((place) => lines.offsetOf(place));
    const symbols = offsets.length === 0 ? [] : this.#checker.getSymbolAtPosition(file, offsets);
    return places.map(({ name }, index) => {
      const symbol = symbols[index];
      return symbol && source.text.startsWith(name, offsets[index]) ? this.#resolutionOf(symbol) : null;
    });
  }

  #resolutionOf(symbol: Api.Symbol): Resolution | null {
    let resolution = this.#resolutions.get(symbol);
    if (resolution !== undefined) return resolution;
    const found: Found = { definitions: [], forwarders: [], seen: new Set(), externals: 0 };
    this.#collect(symbol, found);
    const { definitions, forwarders, externals } = found;
    resolution = definitions.length + externals > 0 ? { definitions, forwarders, isExternal: externals > 0 } : null;
    this.#resolutions.set(symbol, resolution);
    return resolution;
  }

  #collect(written: Api.Symbol, found: Found): void {
    const isAlias = (written.flags & this.modules.api.SymbolFlags.Alias) !== 0;
    const symbol = isAlias ? this.#checker.getAliasedSymbol(written) : written;
    if (found.seen.has(symbol)) return;
    found.seen.add(symbol);
    const { SourceFile, IndexSignature, Identifier } = this.#ast.SyntaxKind;
    for (const handle of symbol.declarations) {
      // A bare identifier is the `f` of `f.x = ...`, which declares `x`.
      if (handle.kind === SourceFile || handle.kind === IndexSignature || handle.kind === Identifier) continue;
      // Fetching a dependency's syntax tree would cost more than all the rest.
      const node = handle.path.includes('/node_modules/') ? undefined : handle.resolve(this.project);
      const path = node && ownPathOf(this.root, node.getSourceFile().fileName);
      if (!node || path === undefined) {
        found.externals++;
        continue;
      }
      if (this.#isLocalPart(node) || this.#isStandIn(node)) continue;
      const before = found.definitions.length + found.externals;
      const next = this.#handedOn(node);
      if (next) this.#collect(next, found);
      const leadsFurther = found.definitions.length + found.externals > before;
      (leadsFurther ? found.forwarders : found.definitions).push(this.#placeOf(node, path));
    }
  }

  /** `const { f } = x` in a function. The checker stops at the variable, which says nothing against `x.f`. */
  #isLocalPart(node: Ast.Node): boolean {
    if (!this.#ast.isBindingElement(node)) return false;
    for (let outer: Ast.Node = node; !this.#ast.isSourceFile(outer); outer = outer.parent)
      if (this.#ast.isBlock(outer) || this.#ast.isParameterDeclaration(outer)) return true;
    return false;
  }

  /** `declare module '*.vue'` stands in for files that the compiler cannot read, and that the graph may have. */
  #isStandIn(node: Ast.Node): boolean {
    for (let outer: Ast.Node = node; !this.#ast.isSourceFile(outer); outer = outer.parent)
      if (this.#ast.isModuleDeclaration(outer) && /^\*\.(?:vue|svelte)$/.test(outer.name.text)) return true;
    return false;
  }

  /** What `{ f }`, `const { f } = x`, `exports.f = g` or `export default g` stands for. */
  #handedOn(node: Ast.Node): Api.Symbol | undefined {
    const ast = this.#ast;
    if (ast.isShorthandPropertyAssignment(node)) return this.#checker.getShorthandAssignmentValueSymbol(node);
    if (ast.isBindingElement(node) && ast.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
      const key = node.propertyName ?? node.name;
      const whole = this.#checker.getTypeAtLocation(node.parent);
      return key && ast.isIdentifier(key) ? this.#checker.getPropertyOfType(whole, key.text) : undefined;
    }
    const assignment = this.#assignmentOf(node);
    let value: Ast.Node | undefined;
    if (ast.isExportAssignment(node)) value = node.expression;
    else if (assignment && EXPORTS.test(assignment.left.getText())) value = assignment.right;
    while (value && (ast.isParenthesizedExpression(value) || ast.isAsExpression(value))) value = value.expression;
    if (value && ast.isPropertyAccessExpression(value)) value = value.name;
    return value && ast.isIdentifier(value) ? this.#checker.getSymbolAtLocation(value) : undefined;
  }

  #assignmentOf(node: Ast.Node): Ast.BinaryExpression | undefined {
    const ast = this.#ast;
    if (ast.isBinaryExpression(node)) return node;
    return ast.isPropertyAccessExpression(node) && ast.isBinaryExpression(node.parent) ? node.parent : undefined;
  }

  #placeOf(node: Ast.Node, path: string): Definition {
    const ast = this.#ast;
    const source = node.getSourceFile();
    let name: Ast.Node | undefined = ast.getNameOfDeclaration(node as Ast.Declaration);
    if (name && ast.isPropertyAccessExpression(name)) name = name.name;
    if (name && ast.isQualifiedName(name)) name = name.right;
    const text = name && 'text' in name && typeof name.text === 'string' ? name.text : '';
    return { path, ...this.#linesOf(source).placeOf((name ?? node).getStart()), name: text };
  }

  #linesOf(source: Ast.SourceFile): LineMap {
    let lines = this.#lines.get(source.fileName);
    if (!lines) this.#lines.set(source.fileName, (lines = new LineMap(source.text)));
    return lines;
  }
}
