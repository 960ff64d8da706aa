/** A macro is a symbol like a function or a constant. Its body is parsed on its own, and it is never expanded. */
import { Flag } from '../../../facts/declaration.js';
import { groupedBy } from '../../../facts/grouping.js';
import { draft, setParameters, UNKNOWN, type Draft } from '../../common/build.js';
import { fieldOf, shifted, type SyntaxNode, type SyntaxTree } from '../../common/syntax-node.js';
import type { Macro } from '../source/directives.js';
import { render, type Token } from '../source/tokens.js';
import { Unmasker } from '../source/unmask.js';
import { CONTROL_WORDS } from '../source/words.js';
import type { Context } from './context.js';
import { walkExpression } from './expressions.js';
import { addLooseSites } from './loose-names.js';
import { walkMembers } from './records.js';
import { walkStatement } from './statements.js';
import { addSymbol } from './symbols.js';

export type Parse = (text: string) => SyntaxTree;

// A longer body is a table or generated code, whose tokens say enough.
const MAX_PARSED_TOKENS = 2000;

/** `a ## b` becomes one name, and `#a` a string. */
function withOperatorsApplied(text: string, body: readonly Token[]): Token[] {
  const tokens: Token[] = [];
  for (const token of body) {
    const last = tokens.at(-1);
    const isPasted = last && (last.text.endsWith('##') || (token.text === '##' && last.text !== ','));
    if (token.text === '##' && !isPasted) continue;
    if (!last || (!isPasted && last.text !== '#')) tokens.push(token);
    else {
      const whole = text.slice(last.start, token.end);
      const shown = isPasted ? '_'.repeat(whole.length) : '""';
      tokens[tokens.length - 1] = { ...last, kind: isPasted ? 'name' : 'string', text: whole, end: token.end, shown };
    }
  }
  return tokens;
}

/** The braces that follow `head`, with the tokens in them. Undefined if they do not parse. */
function parseInside(cx: Context, parse: Parse, head: string, tokens: readonly Token[]): SyntaxNode | undefined {
  const [start = 0, end = 0] = [tokens[0]?.start, tokens.at(-1)?.end];
  const last = tokens.findLast(({ shown }) => shown !== '')?.shown ?? ';';
  const { root, errors } = parse(`${head}{${render(cx.text, tokens, start, end)}${last === ';' ? '' : ';'}};`);
  const body = errors.length === 0 && root.children[0] ? fieldOf(root.children[0], 'body') : undefined;
  return body && shifted(body, start - head.length - 1);
}

/** As in `#define HEADER int kind; struct node *next;`. */
function mayBeFields(cx: Context, { parameters, body }: Macro): boolean {
  const [first, second] = body;
  if (cx.isCpp || parameters || first?.kind !== 'name' || (second?.kind !== 'name' && second?.text !== '*'))
    return false;
  return (
    body.some(({ text }) => text === ';') &&
    !body.some(({ text }) => text === '=' || text === 'extern' || CONTROL_WORDS.has(text))
  );
}

/** Made before the walk, since a macro may be defined in the middle of what uses it. */
export function declareMacros(cx: Context, macros: readonly Macro[]): Draft[] {
  const drafts = macros.map(({ name, parameters, isDefault, start, followsUndef }) => {
    const flags = name.untaken > 0 ? Flag.Fallback : isDefault ? 0 : Flag.Replaces;
    return { start, followsUndef, macro: draft(parameters ? 'function' : 'variable', name.text, flags) };
  });
  const certain = drafts.filter(({ macro }) => macro.flags & Flag.Replaces);
  for (const [name, all] of groupedBy(certain, ({ macro }) => macro.name))
    if (all.some(({ followsUndef }) => followsUndef)) cx.redefined.set(name, all);
  return drafts.map(({ macro }) => macro);
}

export function walkMacro(cx: Context, macro: Macro, own: Draft, parse: Parse): void {
  const { name, parameters, start, headEnd } = macro;
  const tokens = withOperatorsApplied(cx.text, macro.body);
  const fields = mayBeFields(cx, macro) ? parseFields(cx, parse, tokens) : undefined;
  if (fields) own.kind = 'class';
  const symbol = addSymbol(cx, own, {
    kind: 'macro',
    name: name.text,
    at: name.start,
    start,
    end: macro.body.at(-1)?.end ?? headEnd,
    signature: `#define ${cx.snippet(name.start, headEnd).replace(/\\ ?/g, '')}`,
    visibility: 'public',
  });
  cx.untaken.set(own, name.untaken);
  cx.announce(own);
  cx.facts.within(symbol, () =>
    cx.inScope(() => {
      cx.localNames.clear();
      if (fields) {
        own.bases = fields.macros.map(({ text }) => cx.reference(text));
        walkMembers(cx, fields.body, { type: own, name: '', access: 'public' }, '');
      } else {
        setParameters(
          own,
          (parameters ?? []).map(({ text }) => cx.declare(draft('parameter', text))),
        );
        // In its own body, a macro's name means the function that it wraps.
        for (const token of tokens) if (token.text === name.text) cx.bind(name.text, UNKNOWN);
        walkReplacement(cx, parse, own, tokens);
      }
      addLooseSites(cx, tokens, 0, tokens.length);
    }),
  );
}

function parseFields(
  cx: Context,
  parse: Parse,
  written: readonly Token[],
): { body: SyntaxNode; macros: readonly Token[] } | undefined {
  const tokens = written.map((token) => ({
    ...token,
    startsLine: /\n\s*$/.test(cx.text.slice(Math.max(token.start - 40, 0), token.start)),
  }));
  const source = new Unmasker(tokens, false);
  source.declarations(0, source.tokens.length, 'record');
  const body = parseInside(cx, parse, 'struct s', tokens);
  return body && { body, macros: [...source.fieldMacros.values()].flat() };
}

function walkReplacement(cx: Context, parse: Parse, own: Draft, tokens: readonly Token[]): void {
  const names = tokens.filter(({ kind, text }) => kind === 'name' && !cx.local(text));
  if (tokens.length === 1 && names[0]) own.values = [cx.reference(names[0].text)];
  else if (tokens.length > 0) own.values = [UNKNOWN];
  const hasStructure = own.kind === 'function' || tokens.some(({ text }) => ['.', '->', ';', '*'].includes(text));
  if (names.length === 0 || !hasStructure || tokens.length > MAX_PARSED_TOKENS) return;
  const source = new Unmasker(tokens, cx.isCpp);
  source.statements(0, source.tokens.length);
  const body = parseInside(cx, parse, 'void f()', tokens);
  if (!body) return;
  [cx.isInMacro, cx.function] = [true, draft('function', '')];
  const [only] = body.children;
  if (body.children.length === 1 && only?.type === 'expression_statement')
    own.values = [walkExpression(cx, only.children[0])];
  else walkStatement(cx, body);
  [cx.isInMacro, cx.function] = [false, undefined];
}
