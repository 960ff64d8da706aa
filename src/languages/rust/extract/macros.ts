/** Macro invocations. No macro is expanded: its arguments are read as the code that they look like. */
import type { Expression } from '../../../facts/expression.js';
import { builtin, member, NOTHING, UNKNOWN } from '../../common/build.js';
import { childOfType, fieldOf, type SyntaxNode } from '../../common/syntax-node.js';
import { macroName, payloadName, SUCCESS } from '../names.js';
import { holdsUsually, withAttributes, type Item } from './attributes.js';
import type { Context, Expected } from './context.js';
import { walkExpression, withoutAttributes } from './expressions.js';
import { isItem } from './items.js';
import { resolvePath, segmentsOf } from './paths.js';
import { parseItems, parseList, parseStatements, separatorsIn } from './reparse.js';
import { walkBlock } from './statements.js';
import { addNameSite } from './types.js';

// Each level parses its text again.
const MAX_MACRO_DEPTH = 12;
// A macro with more parts than this, which is no list of expressions, is a table in a notation of its own.
const MAX_PIECES = 200;

/** Their arguments are not code of this place. */
const QUOTING = /^(?:quote|quote_spanned|parse_quote|parse_quote_spanned|stringify|cfg|env|option_env)$/;
const DIVERGING = /^(?:panic|unreachable|todo|unimplemented|bail)$/;
const ITEM_KEYWORD = /\b(?:fn|struct|enum|trait|impl|mod|use|const|static|type|macro_rules)\b/;

function partsOf(cx: Context, node: SyntaxNode): { name: string; tree: SyntaxNode; code: string } | undefined {
  const [path, tree] = [fieldOf(node, 'macro'), childOfType(node, 'token_tree')];
  return path && tree && { name: cx.nameOf(fieldOf(path, 'name') ?? path), tree, code: codeIn(cx, tree) };
}

function codeIn(cx: Context, { start, end }: SyntaxNode): string {
  const code = cx.text.slice(start + 1, end - 1);
  return cx.at.isTemplate ? asPlainCode(code) : code;
}

/** The rules of a macro, with each repetition written once and each variable as a name. Offsets are kept. */
export function asPlainCode(template: string): string {
  const opened: boolean[] = [];
  return template
    .replace(/"(?:\\[^]|[^"\\])*"|'\\?.'|\/\/.*|\$?\(|\)(?:\s*[,;]?[*+?])?/g, (token) => {
      if (token.endsWith('(') && token.length <= 2) return opened.push(token === '$(') && token === '$(' ? '  ' : token;
      return token.startsWith(')') && opened.pop() ? ' '.repeat(token.length) : token;
    })
    .replace(/\$(?=\w)/g, '_');
}

/** The items among the nodes, with those in `extern` blocks and in macros that only wrap items, such as `cfg_if!`. */
export function itemsIn(cx: Context, nodes: readonly SyntaxNode[], depth = 0): Item[] {
  return withAttributes(cx, nodes).flatMap((item) => {
    const node = item.node.type === 'expression_statement' ? (item.node.children[0] ?? item.node) : item.node;
    if (node.type === 'foreign_mod_item') return itemsIn(cx, fieldOf(node, 'body')?.children ?? [], depth);
    const macro = node.type === 'macro_invocation' && depth < MAX_MACRO_DEPTH ? partsOf(cx, node) : undefined;
    if (!macro || QUOTING.test(macro.name) || !ITEM_KEYWORD.test(macro.code)) return item;
    const wrapped = branchesOf(cx, macro.name, macro.tree).flatMap(({ tree, isOff }) => {
      const code = codeIn(cx, tree);
      const parsed = parseItems(cx, code, tree.start + 1) ?? parseItems(cx, `${code};`, tree.start + 1);
      if (!parsed?.some(isItem) || parsed.some(({ type }) => type === 'let_declaration')) return [];
      return itemsIn(cx, parsed, depth + 1).map((each) => ({
        ...each,
        isOff: each.isOff || isOff || item.isOff,
        wrapper: macro.name,
      }));
    });
    // The invocation stays for its name, without its arguments.
    const bare = { ...node, children: node.children.filter((each) => each !== macro.tree) };
    return wrapped.length > 0 ? [{ ...item, node: bare }, ...wrapped] : item;
  });
}

function branchesOf(cx: Context, name: string, tree: SyntaxNode): { tree: SyntaxNode; isOff: boolean }[] {
  if (name !== 'cfg_if') return [{ tree, isOff: /(?:^|_)not_/.test(name) }];
  let [holds, isTaken] = [true, false];
  return tree.children.flatMap((child) => {
    if (cx.text[child.start] === '[') holds = holdsUsually(cx.textOf(child));
    if (cx.text[child.start] !== '{') return [];
    const isOff = isTaken || !holds;
    [isTaken, holds] = [isTaken || holds, true];
    return { tree: child, isOff };
  });
}

export function walkMacroInvocation(cx: Context, node: SyntaxNode, expected: Expected): Expression {
  const path = segmentsOf(cx, fieldOf(node, 'macro') ?? node);
  const last = path.at(-1);
  if (last && !last.name.startsWith('$'))
    cx.facts.addSite('call', resolvePath(cx, path, macroName, 'type'), last.name, last.at);
  const macro = partsOf(cx, node);
  if (!macro || QUOTING.test(macro.name) || cx.at.macroDepth >= MAX_MACRO_DEPTH) return UNKNOWN;
  const { name, tree } = macro;
  const values = cx.with({ macroDepth: cx.at.macroDepth + 1 }, () => {
    walkFormatArguments(cx, tree);
    return name.endsWith('matches')
      ? walkMatches(cx, tree)
      : walkArguments(cx, tree, name === 'dbg' ? expected : undefined);
  });
  const [first] = values;
  if (name === 'vec') return first ? builtin('Vec', first) : builtin('Vec');
  if (name === 'format') return builtin('String');
  if (name === 'ready' && first) return member(first, payloadName('Ready', '0'));
  if (name === 'try' && first) return member(first, SUCCESS);
  return name === 'dbg' || name === 'pin' ? (first ?? UNKNOWN) : DIVERGING.test(name) ? NOTHING : UNKNOWN;
}

/** The constants that a format string names, as in `"{LIMIT}"`. */
function walkFormatArguments(cx: Context, tree: SyntaxNode): void {
  const format = childOfType(tree, 'string_literal');
  for (const { 1: name, index } of format ? cx.textOf(format).matchAll(/\{\{|\{([A-Z][A-Z\d_]*)[:}]/g) : []) {
    if (name && !cx.local(name))
      addNameSite(cx, 'read', cx.at.items.reference(name), { name, at: (format?.start ?? 0) + index + 1 });
  }
}

function hasNames({ type, children }: SyntaxNode): boolean {
  return type === 'identifier' || type === 'self' || (type === 'token_tree' && children.some(hasNames));
}

/** Returns the values of the arguments, if they are expressions. */
function walkArguments(cx: Context, tree: SyntaxNode, expected: Expected): Expression[] {
  if (!hasNames(tree)) return [];
  const [code, offset] = [codeIn(cx, tree), tree.start + 1];
  const list = parseList(cx, code, offset);
  if (list) return withoutAttributes(list).map((each) => walkExpression(cx, each, expected));
  const statements = parseStatements(cx, code, offset);
  if (statements) walkBlock(cx, statements, undefined);
  else walkPieces(cx, tree);
  return [];
}

/** In a notation of the macro's own, what stands between separators or in brackets may still be an expression. */
export function walkPieces(cx: Context, tree: SyntaxNode): void {
  const end = tree.end - 1;
  const separators = [
    ...separatorsIn(cx, tree, /=>|[,;]|(?<!:):(?!:)|(?<![=!<>])=(?!=)(?:\s*[%?])?/g),
    { start: end, end },
  ];
  const whole = codeIn(cx, tree);
  let start = tree.start + 1;
  for (const separator of separators.slice(0, MAX_PIECES)) {
    const inside = tree.children.filter((child) => child.start >= start && child.start < separator.start);
    // Logging macros mark how a value is shown with `%` or `?`.
    const code = whole.slice(start - tree.start - 1, separator.start - tree.start - 1).replace(/(?<=^\s*)[%?]/, ' ');
    const parsed = inside.some(hasNames) ? parseStatements(cx, code, start) : [];
    if (parsed) walkBlock(cx, parsed, undefined);
    else if (cx.at.macroDepth < MAX_MACRO_DEPTH) {
      for (const child of inside.filter(({ type }) => type.startsWith('token_')))
        cx.with({ macroDepth: cx.at.macroDepth + 1 }, () => walkArguments(cx, child, undefined));
    }
    start = separator.end;
  }
}

/** `matches!(value, pattern if guard)` is read as a `match` with one arm. */
function walkMatches(cx: Context, tree: SyntaxNode): Expression[] {
  const [comma] = separatorsIn(cx, tree, /,/g);
  const [code, offset] = [codeIn(cx, tree), tree.start + 1];
  const at = (comma?.start ?? offset) - offset;
  const arm = `${code.slice(0, at)}{${code.slice(at + 1).replace(/,\s*$/, '')}`;
  const parsed = comma && parseStatements(cx, arm, offset, 'match ', '=>0}');
  if (!parsed) return walkArguments(cx, tree, undefined);
  walkBlock(cx, parsed, undefined);
  return [];
}
