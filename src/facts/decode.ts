import { ByteReader } from './bytes.js';
import { DECLARATION_KINDS, type Declaration } from './declaration.js';
import { OPERATIONS, type Expression, type Origin } from './expression.js';
import { SITE_KINDS, type Site, type Surface } from './file-facts.js';
import { DeclarationField, ExpressionField } from './layout.js';
import { createDeclaration, createExpression, type Mutable } from './nodes.js';

interface NodeTables {
  readonly strings: readonly string[];
  readonly expressions: readonly Expression[];
  readonly declarations: readonly Declaration[];
}

export interface DecodedSurface extends Surface {
  readonly path: string;
  /** Every node of the surface, which the bodies point into. */
  readonly tables: NodeTables;
}

const NO_TABLES: NodeTables = { strings: [], expressions: [], declarations: [] };

export function decodeSurface(bytes: Uint8Array, path: string): DecodedSurface {
  const { tables, roots } = decodeSection(bytes, { path, inBody: false }, NO_TABLES);
  return {
    path,
    tables,
    module: roots.entryOf(tables.declarations),
    globals: roots.entryOf(tables.declarations),
    openedModules: readList(roots, tables.expressions),
    unnamedImports: readList(roots, tables.expressions),
    publicNames: roots.number() === 1 ? roots.texts() : undefined,
  };
}

export function decodeSites(bytes: Uint8Array, surface: DecodedSurface): Site[] {
  const { tables, roots } = decodeSection(bytes, { path: surface.path, inBody: true }, surface.tables);
  const sites: Site[] = [];
  for (let remaining = roots.number(), line = 0; remaining > 0; remaining--) {
    sites.push({
      kind: roots.entryOf(SITE_KINDS),
      expression: roots.entryOf(tables.expressions),
      name: roots.entryOf(tables.strings),
      owner: roots.number(),
      line: (line += roots.signed()),
      column: roots.number(),
    });
  }
  return sites;
}

function decodeSection(
  bytes: Uint8Array,
  origin: Origin,
  known: NodeTables,
): { tables: NodeTables; roots: ByteReader } {
  const section = new ByteReader(bytes);
  const strings = known.strings.concat(section.texts());
  // Nodes point at each other in cycles, so all exist before any is filled in.
  const expressions: Mutable<Expression>[] = [];
  const declarations: Mutable<Declaration>[] = [];
  for (let count = section.number(); count > 0; count--) expressions.push(createExpression('unknown', origin));
  for (let count = section.number(); count > 0; count--) declarations.push(createDeclaration('variable', '', origin));
  const tables = {
    strings,
    expressions: known.expressions.concat(expressions),
    declarations: known.declarations.concat(declarations),
  };
  const roots = new ByteReader(section.bytes());
  const expressionBytes = new ByteReader(section.bytes());
  for (const expression of expressions) readExpression(expression, expressionBytes, tables);
  const declarationBytes = new ByteReader(section.bytes());
  for (const declaration of declarations) readDeclaration(declaration, declarationBytes, tables);
  return { tables, roots };
}

function readExpression(node: Mutable<Expression>, from: ByteReader, tables: NodeTables): void {
  node.op = from.entryOf(OPERATIONS);
  const mask = from.number();
  if (mask & ExpressionField.name) node.name = from.entryOf(tables.strings);
  if (mask & ExpressionField.of) node.of = from.entryOf(tables.expressions);
  if (mask & ExpressionField.args) node.args = readList(from, tables.expressions);
  if (mask & ExpressionField.declaration) node.declaration = from.entryOf(tables.declarations);
  if (mask & ExpressionField.number) node.number = from.number();
  if (mask & ExpressionField.context) node.context = from.entryOf(tables.expressions);
}

function readDeclaration(node: Mutable<Declaration>, from: ByteReader, tables: NodeTables): void {
  const { expressions, declarations } = tables;
  node.kind = from.entryOf(DECLARATION_KINDS);
  node.name = from.entryOf(tables.strings);
  const mask = from.number();
  if (mask & DeclarationField.flags) node.flags = from.number();
  if (mask & DeclarationField.symbolKey) node.symbolKey = from.number();
  if (mask & DeclarationField.owner) node.owner = from.entryOf(declarations);
  if (mask & DeclarationField.type) node.type = from.entryOf(expressions);
  if (mask & DeclarationField.values) node.values = readList(from, expressions);
  if (mask & DeclarationField.parameters) node.parameters = readList(from, declarations);
  if (mask & DeclarationField.members) node.members = readList(from, declarations);
  if (mask & DeclarationField.next) node.next = from.entryOf(declarations);
  if (mask & DeclarationField.context) node.context = from.entryOf(expressions);
  if (mask & DeclarationField.receiver) node.receiver = from.entryOf(expressions);
  if (mask & DeclarationField.typeParameters) node.typeParameters = readList(from, declarations);
  if (mask & DeclarationField.bases) node.bases = readList(from, expressions);
}

function readList<T>(from: ByteReader, table: readonly T[]): T[] {
  const count = from.number();
  // Most lists hold one or two nodes, and a literal has no spare capacity where a pushed-to array has 16 slots.
  if (count === 1) return [from.entryOf(table)];
  if (count === 2) return [from.entryOf(table), from.entryOf(table)];
  const list: T[] = [];
  while (list.length < count) list.push(from.entryOf(table));
  return list;
}
