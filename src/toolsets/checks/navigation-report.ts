/** The answer of `lsp_navigation`. */
import { fileURLToPath } from 'node:url';
import { engineOf } from '../../analysis/checks/engine.js';
import type { Scene } from '../../analysis/checks/scene.js';
import { withoutSecrets } from '../../analysis/documents/secrets.js';
import { workspacePathOfUri, type ServerSession } from '../../toolchain/checks/servers/session.js';
import { languageIdOf } from '../../toolchain/checks/servers/table.js';
import { wordPattern } from '../../toolkit/blind-spots.js';
import { notIndexed, workspacePathOf } from '../../toolkit/file-lookup.js';
import { section, type Part, type Row } from '../../toolkit/report.js';
import { findSymbol } from '../../toolkit/symbol-lookup.js';
import type { ToolContext } from '../../toolkit/tool.js';
import { clipped, quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';
import { comparePaths } from '../../workspace/paths.js';
import type { OPERATIONS } from './lsp-operations.js';

type Operation = (typeof OPERATIONS)[number];

interface Question {
  readonly operation: Operation;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly symbol?: string | undefined;
  readonly query?: string | undefined;
}

interface Range {
  readonly start: { readonly line: number; readonly character: number };
}

/** The protocol's locations, links, symbols, calls, hovers and signatures, as far as they are read here. */
interface Item {
  readonly name?: string;
  readonly uri?: string;
  readonly targetUri?: string;
  readonly range?: Range;
  readonly selectionRange?: Range;
  readonly targetSelectionRange?: Range;
  readonly location?: Item;
  readonly from?: Item;
  readonly to?: Item;
  readonly fromRanges?: readonly Range[];
  readonly children?: readonly Item[];
  readonly contents?: Marked | readonly Marked[];
  readonly signatures?: readonly { readonly label: string }[];
}

type Marked = string | { readonly value: string };

interface Place {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly name?: string | undefined;
}

const METHODS: Readonly<Record<Operation, string>> = {
  definition: 'textDocument/definition',
  type_definition: 'textDocument/typeDefinition',
  implementation: 'textDocument/implementation',
  references: 'textDocument/references',
  hover: 'textDocument/hover',
  signature_help: 'textDocument/signatureHelp',
  incoming_calls: 'callHierarchy/incomingCalls',
  outgoing_calls: 'callHierarchy/outgoingCalls',
  document_symbols: 'textDocument/documentSymbol',
  workspace_symbols: 'workspace/symbol',
};
const MAX_LINE_LENGTH = 160;

function placeOf(scene: Scene, { file, line, column, symbol, operation }: Question): Place {
  if (line === undefined && symbol !== undefined && !operation.endsWith('_symbols')) {
    const found = findSymbol(scene.snapshot, symbol, file).symbol;
    return { path: found.file.path, line: found.line, column: found.column };
  }
  const path = workspacePathOf(scene.snapshot, file ?? '');
  const lines = scene.has(path) ? scene.textOf(path)?.split('\n') : undefined;
  if (!lines) throw notIndexed(scene.snapshot, file ?? '');
  const text = lines[(line ?? 1) - 1];
  if (text === undefined) throw new InputError('invalid_argument', `${path} has only ${lines.length} lines.`);
  const at =
    column === undefined
      ? text.search(symbol === undefined || line === undefined ? /\S|$/ : wordPattern(symbol))
      : column - 1;
  if (at < 0)
    throw new InputError('invalid_argument', `Line ${line} of ${path} does not have ${quoted(symbol ?? '')}.`);
  return { path, line: line ?? 1, column: at + 1 };
}

async function ask(
  session: ServerSession,
  scene: Scene,
  { path, line, column }: Place,
  { operation, query }: Question,
): Promise<Item[]> {
  const request = async (method: string, params: object): Promise<Item[]> =>
    [(await session.ask<Item | Item[] | null>([path], scene.textOf, method, params)) ?? []].flat();
  const at = {
    textDocument: { uri: session.documents.uriOf(path) },
    position: { line: line - 1, character: column - 1 },
  };
  if (operation === 'workspace_symbols') return request(METHODS[operation], { query });
  if (!operation.endsWith('_calls'))
    return request(
      METHODS[operation],
      operation === 'references' ? { ...at, context: { includeDeclaration: false } } : at,
    );
  const [item] = await request('textDocument/prepareCallHierarchy', at);
  return item ? request(METHODS[operation], { item }) : [];
}

function placesIn(item: Item, root: string, own: string): Place[] {
  const { from, to, location, fromRanges = [], children = [] } = item;
  const held = from ?? to ?? location ?? item;
  const uri = held.targetUri ?? held.uri;
  const path =
    uri === undefined ? own : (workspacePathOfUri(root, uri) ?? (uri.startsWith('file:') ? fileURLToPath(uri) : uri));
  const range = held.targetSelectionRange ?? held.selectionRange ?? held.range;
  const ranges = from && fromRanges.length > 0 ? fromRanges : range ? [range] : [];
  const places = ranges.map(({ start }) => ({
    path,
    line: start.line + 1,
    column: start.character + 1,
    name: item.name ?? held.name,
  }));
  return [...places, ...children.flatMap((child) => placesIn(child, root, own))];
}

function placeRow(scene: Scene, { path, line, column, name }: Place): Row {
  const text = clipped((scene.has(path) && scene.textOf(path)?.split('\n')[line - 1]?.trim()) || '', MAX_LINE_LENGTH);
  return {
    group: path,
    text: `${line}:${column} ${[name ?? [], text || []].flat().join(': ')}`,
    data: { file: path, line, column, ...(name !== undefined && { name }), text },
  };
}

function linesIn({ contents = [], signatures = [] }: Item): string[] {
  const texts = [
    ...[contents].flat().map((each) => (typeof each === 'string' ? each : each.value)),
    ...signatures.map(({ label }) => label),
  ];
  return texts.flatMap((text) => text.split('\n')).filter((line) => line.trim() !== '' && !line.startsWith('```'));
}

export async function navigationReport(question: Question, { project, snapshot, wait }: ToolContext): Promise<Part[]> {
  const { operation } = question;
  const engine = engineOf(project);
  const scene = engine.sceneOf(snapshot);
  const place = placeOf(scene, question);
  const spec = scene.servers.find((each) => languageIdOf(each, place.path) !== undefined);
  const unavailable = (note: string): Part[] => [
    { text: 'no answer', data: { items: [] } },
    { state: 'unavailable', note: clipped(note, 400) },
  ];
  if (!spec)
    return unavailable(
      `no language server is set for ${place.path}; add one under checks.servers with \`sextant config\``,
    );
  const obstacle = scene.obstacleTo(engine.pool.checkerFor(spec, scene.places));
  if (obstacle !== undefined) return unavailable(`${spec.name}: ${obstacle}`);
  const items = await wait(() =>
    engine.pool
      .use(spec, scene.places, (session) => ask(session, scene, place, question))
      .catch((error: unknown) => error as Error),
  );
  if (!Array.isArray(items)) return unavailable(`${spec.name}: ${items.message.split('\n')[0]}`);
  const none = `${spec.name} gives nothing${operation.endsWith('_symbols') ? '' : ` at ${place.path}:${place.line}:${place.column}`}`;
  const places = items
    .flatMap((item) => placesIn(item, scene.root, place.path))
    .sort((a, b) => comparePaths(a.path, b.path) || a.line - b.line || a.column - b.column);
  const rows =
    operation === 'hover' || operation === 'signature_help'
      ? section(
          'items',
          '',
          items.flatMap(linesIn).map((line) => withoutSecrets(line)),
          (line) => ({ text: clipped(line, 3 * MAX_LINE_LENGTH), data: clipped(line, 3 * MAX_LINE_LENGTH) }),
          none,
        )
      : section('items', `${operation}: ${places.length}`, places, (each) => placeRow(scene, each), none);
  return [
    { text: '', data: { server: spec.name } },
    { name: 'items', sections: [rows] },
  ];
}
