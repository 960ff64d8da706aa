import { ByteWriter, codesOf, StringTable } from './bytes.js';
import { DECLARATION_KINDS, type Declaration } from './declaration.js';
import { OPERATIONS, type Expression } from './expression.js';
import { SITE_KINDS, type EncodedFacts, type FileFacts, type Site, type Surface } from './file-facts.js';
import { DeclarationField, ExpressionField } from './layout.js';
import { PairTable } from './pair-table.js';
import { encodeSymbols } from './symbol-codec.js';

const OPERATION_CODES = codesOf(OPERATIONS);
const KIND_CODES = codesOf(DECLARATION_KINDS);
const SITE_CODES = codesOf(SITE_KINDS);

export function encodeFacts(facts: FileFacts): EncodedFacts {
  const encoder = new NodeEncoder();
  return {
    header: facts.header,
    errorLines: facts.errorLines,
    surface: encoder.section((roots) => encoder.surface(facts.surface, roots)),
    bodies: encoder.section((roots) => encoder.sites(facts.sites, roots)),
    symbols: encodeSymbols(facts.symbols, facts.outline),
  };
}

let nodesEncoded = 0;

/** Numbers nodes as they are reached. A work list stands in for recursion, since chains can be very long. */
class NodeEncoder {
  readonly #strings = new StringTable();
  readonly #expressions: Expression[] = [];
  readonly #declarations: Declaration[] = [];
  /** A node's `scratch` is this plus its position. Constants serve many files, and keep the number from the last. */
  readonly #base = nodesEncoded;
  /** Equal names share one node, which shrinks the facts and lets the evaluator answer each once. */
  readonly #shared = new PairTable();

  section(writeRoots: (roots: ByteWriter) => void): Uint8Array {
    const firstString = this.#strings.values.length;
    const firstExpression = this.#expressions.length;
    const firstDeclaration = this.#declarations.length;
    const [roots, expressions, declarations] = [new ByteWriter(), new ByteWriter(), new ByteWriter()];
    writeRoots(roots);
    for (let nextExpression = firstExpression, nextDeclaration = firstDeclaration; ;) {
      const expression = this.#expressions[nextExpression];
      const declaration = this.#declarations[nextDeclaration];
      if (expression) {
        this.#writeExpression(expression, expressions);
        nextExpression++;
      } else if (declaration) {
        this.#writeDeclaration(declaration, declarations);
        nextDeclaration++;
      } else break;
    }
    const section = new ByteWriter();
    section.texts(this.#strings.values.slice(firstString));
    section.number(this.#expressions.length - firstExpression);
    section.number(this.#declarations.length - firstDeclaration);
    for (const part of [roots, expressions, declarations]) section.bytes(part.finish());
    return section.finish();
  }

  surface(surface: Surface, out: ByteWriter): void {
    out.number(this.#declaration(surface.module));
    out.number(this.#declaration(surface.globals));
    this.#writeExpressions(surface.openedModules, out);
    this.#writeExpressions(surface.unnamedImports, out);
    out.number(surface.publicNames ? 1 : 0);
    if (surface.publicNames) out.texts(surface.publicNames);
  }

  sites(sites: readonly Site[], out: ByteWriter): void {
    out.number(sites.length);
    let line = 0;
    for (const site of sites) {
      out.number(SITE_CODES[site.kind]);
      out.number(this.#expression(site.expression));
      out.number(this.#strings.positionOf(site.name));
      out.number(site.owner);
      out.signed(site.line - line);
      out.number(site.column);
      line = site.line;
    }
  }

  #expression(expression: Expression): number {
    let position = this.#positionOf(expression);
    if (position !== undefined) return position;
    const { op, name, number, of, args, declaration, context } = expression;
    if (args.length > 0 || context || number > 0 || (of && declaration))
      return this.#place(expression, this.#expressions.push(expression) - 1);
    const child = of ? this.#expression(of) + 1 : declaration ? this.#declaration(declaration) + 1 : 0;
    const label = this.#strings.positionOf(name) * OPERATIONS.length + OPERATION_CODES[op];
    position = this.#shared.numberOf(child, label, this.#expressions.length);
    if (position === this.#expressions.length) this.#expressions.push(expression);
    return this.#place(expression, position);
  }

  #positionOf({ scratch }: Expression | Declaration): number | undefined {
    return typeof scratch === 'number' && scratch >= this.#base ? scratch - this.#base : undefined;
  }

  #place(node: Expression | Declaration, position: number): number {
    node.scratch = this.#base + position;
    nodesEncoded++;
    return position;
  }

  #declaration(declaration: Declaration): number {
    return this.#positionOf(declaration) ?? this.#place(declaration, this.#declarations.push(declaration) - 1);
  }

  #writeExpression({ op, name, number, of, args, declaration, context }: Expression, out: ByteWriter): void {
    out.number(OPERATION_CODES[op]);
    out.number(
      (name ? ExpressionField.name : 0) |
        (of ? ExpressionField.of : 0) |
        (args.length > 0 ? ExpressionField.args : 0) |
        (declaration ? ExpressionField.declaration : 0) |
        (number ? ExpressionField.number : 0) |
        (context ? ExpressionField.context : 0),
    );
    if (name) out.number(this.#strings.positionOf(name));
    if (of) out.number(this.#expression(of));
    if (args.length > 0) this.#writeExpressions(args, out);
    if (declaration) out.number(this.#declaration(declaration));
    if (number) out.number(number);
    if (context) out.number(this.#expression(context));
  }

  #writeDeclaration(declaration: Declaration, out: ByteWriter): void {
    const { flags, symbolKey, owner, type, values, parameters, members, next, context, receiver } = declaration;
    const { typeParameters, bases } = declaration;
    out.number(KIND_CODES[declaration.kind]);
    out.number(this.#strings.positionOf(declaration.name));
    out.number(
      (flags ? DeclarationField.flags : 0) |
        (symbolKey ? DeclarationField.symbolKey : 0) |
        (owner ? DeclarationField.owner : 0) |
        (type ? DeclarationField.type : 0) |
        (values.length > 0 ? DeclarationField.values : 0) |
        (parameters.length > 0 ? DeclarationField.parameters : 0) |
        (members.length > 0 ? DeclarationField.members : 0) |
        (next ? DeclarationField.next : 0) |
        (context ? DeclarationField.context : 0) |
        (receiver ? DeclarationField.receiver : 0) |
        (typeParameters.length > 0 ? DeclarationField.typeParameters : 0) |
        (bases.length > 0 ? DeclarationField.bases : 0),
    );
    if (flags) out.number(flags);
    if (symbolKey) out.number(symbolKey);
    if (owner) out.number(this.#declaration(owner));
    if (type) out.number(this.#expression(type));
    if (values.length > 0) this.#writeExpressions(values, out);
    if (parameters.length > 0) this.#writeDeclarations(parameters, out);
    if (members.length > 0) this.#writeDeclarations(members, out);
    if (next) out.number(this.#declaration(next));
    if (context) out.number(this.#expression(context));
    if (receiver) out.number(this.#expression(receiver));
    if (typeParameters.length > 0) this.#writeDeclarations(typeParameters, out);
    if (bases.length > 0) this.#writeExpressions(bases, out);
  }

  #writeExpressions(list: readonly Expression[], out: ByteWriter): void {
    out.number(list.length);
    for (const expression of list) out.number(this.#expression(expression));
  }

  #writeDeclarations(list: readonly Declaration[], out: ByteWriter): void {
    out.number(list.length);
    for (const declaration of list) out.number(this.#declaration(declaration));
  }
}
