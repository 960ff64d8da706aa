import type { FileFacts } from '../../../facts/file-facts.js';
import { named, type Draft } from '../../common/build.js';
import { resolveConflicts } from '../../common/conflicts.js';
import { repair } from '../../common/repair.js';
import type { SyntaxTree } from '../../common/syntax-node.js';
import { BRACE_SYNTAX } from '../../common/tree-extractor.js';
import { loadParser } from '../../common/tree-sitter.js';
import { readDirectives, type Directives } from '../source/directives.js';
import { render, tokenize, type Token } from '../source/tokens.js';
import { Unmasker } from '../source/unmask.js';
import { looksLikeMacro } from '../source/words.js';
import { Context } from './context.js';
import { walkDeclaration } from './declarations.js';
import { addHiddenSites } from './loose-names.js';
import { declareMacros, walkMacro, type Parse } from './macros.js';

interface Reading {
  readonly cx: Context;
  readonly directives: Directives;
  readonly parse: Parse;
  readonly tree: SyntaxTree;
  readonly errors: readonly number[];
}

const KEPT_TOKENS = { c: [], cpp: ['virtual', '...'] } as const;
// The grammar lacks some valid forms of what these start.
const BEYOND_GRAMMAR = /^(?:template|typename|operator|decltype|requires|module|import|export)$/;
const parsers = new Map<string, Promise<Parse>>();

function parserOf(grammar: 'c' | 'cpp'): Promise<Parse> {
  const parser = parsers.get(grammar) ?? loadParser(grammar, KEPT_TOKENS[grammar]);
  parsers.set(grammar, parser);
  return parser;
}

export async function extract(text: string, dialect: string): Promise<FileFacts> {
  const conflicts = resolveConflicts(text);
  let reading = await readAs(conflicts?.texts[0] ?? text, dialect);
  if (conflicts && reading.cx.source.unpaired) reading = await readAs(conflicts.texts[1], dialect);
  const { cx, directives, parse, tree, errors } = reading;
  for (const { specifier, at } of directives.includes) {
    const included = named('import', specifier);
    cx.facts.addSite('import', included, specifier, at);
    cx.facts.openedModules.push(included);
  }
  // Macros know no namespaces. Symbols are listed in the order of the file, as far as its top level goes.
  const { frame } = cx;
  const drafts = declareMacros(cx, directives.macros);
  let next = 0;
  const walkMacrosBefore = (offset: number): void => {
    for (let macro = directives.macros[next]; macro && macro.start < offset; macro = directives.macros[++next])
      cx.inFrame(frame, () => walkMacro(cx, macro, drafts[next] as Draft, parse));
  };
  for (const node of tree.root.children) {
    walkMacrosBefore(node.start);
    walkDeclaration(cx, node, undefined);
  }
  walkMacrosBefore(Infinity);
  addHiddenSites(cx);
  cx.publishAll();
  return cx.facts.finish(conflicts?.markerOffsets ?? errors);
}

async function readAs(text: string, dialect: string): Promise<Reading> {
  const reading = await read(text, dialect);
  if (dialect !== 'header' || reading.cx.isCpp || reading.tree.errors.length === 0) return reading;
  const asCpp = await read(text, 'cpp');
  return asCpp.tree.errors.length < reading.tree.errors.length ? asCpp : reading;
}

function isOnlyCpp({ text }: Token, at: number, tokens: readonly Token[]): boolean {
  const next = tokens[at + 1];
  if (text === '::') return tokens[at - 1]?.kind === 'name' && next?.kind === 'name';
  if (text === 'template') return next?.text === '<';
  if (text === 'public' || text === 'private') return next?.text === ':';
  return /^(?:class|namespace|using|virtual|constexpr)$/.test(text) && (next?.kind === 'name' || next?.text === '{');
}

async function read(text: string, dialect: string): Promise<Reading> {
  const { tokens, comments } = tokenize(text);
  const isCpp = dialect === 'cpp' || (dialect === 'header' && tokens.some(isOnlyCpp));
  const directives = readDirectives(text, tokens, isCpp);
  const source = new Unmasker(directives.code, isCpp);
  source.declarations(0, source.tokens.length, 'file');
  for (const token of directives.aside) token.shown = '';
  const all = [...directives.code, ...directives.aside].sort((a, b) => a.start - b.start);
  const cx = new Context(text, comments, source, all);
  const parse = await parserOf(isCpp ? 'cpp' : 'c');
  const shown = render(text, source.tokens, 0, text.length);
  const tree = parse(shown);
  if (!source.unpaired)
    return { cx, directives, parse, tree, errors: tree.errors.filter((at) => isMistake(cx, directives, at)) };
  const repaired = repair(shown, { ...BRACE_SYNTAX, parses: (part) => parse(part).errors.length === 0 });
  return { cx, directives, parse, tree: parse(repaired), errors: [source.unpaired.start] };
}

/** Where a macro or a directive is near, the compiler reads other text than the grammar did. */
function isMistake(cx: Context, { offsets }: Directives, offset: number): boolean {
  const { tokens } = cx;
  const isDoubtful = (token: Token): boolean =>
    (looksLikeMacro(token) && token.text !== 'NULL') || (cx.isCpp && BEYOND_GRAMMAR.test(token.text));
  const isEnd = (at: number): boolean => !tokens[at] || [';', '{', '}'].includes(tokens[at].text);
  let [from, to] = [cx.tokenAt(offset) - 1, cx.tokenAt(offset)];
  while (!isEnd(from - 1)) from--;
  while (!isEnd(to)) to++;
  const [start = 0, end = Infinity] = [tokens[from - 1]?.start, tokens[to]?.end];
  return !tokens.slice(Math.max(from, 0), to).some(isDoubtful) && !offsets.some((at) => at > start && at < end);
}
