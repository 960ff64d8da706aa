/** Runs rules over one text. */
import type { NapiConfig, SgNode } from '@ast-grep/napi';
import type { Grammar } from '../grammars.js';
import {
  applyEdits,
  type GrammarRule,
  type Match,
  type MatchRequest,
  type Rewrite,
  type Span,
  type TextResult,
} from '../protocol.js';
import { endOf, faultsIn, firstErrorLine, kindOf, onlyCode, parseText, spanOf } from './parsing.js';
import { rewrite, type Found } from './rewrite.js';
import { fill, variablesIn } from './template.js';

function captureOf(node: SgNode, name: string): Span | undefined {
  const one = node.getMatch(name);
  const nodes = one ? [one] : node.getMultipleMatches(name);
  const [first, last] = [nodes[0], nodes.findLast((each) => each.isNamed() || each.text().trim() !== '')];
  return first && last && { start: spanOf(first).start, end: endOf(last) };
}

function findAll(root: SgNode, rule: GrammarRule, text: string): Found[] {
  const names = [...new Set(variablesIn(JSON.stringify({ ...rule.config, transform: undefined })))];
  return root.findAll(rule.config as unknown as NapiConfig).map((node) => {
    const { start, end } = node.range();
    const captures: Record<string, Span> = {};
    for (const name of names) {
      const span = captureOf(node, name);
      if (span) captures[name] = span;
    }
    const valueOf = (name: string): string => {
      const span = captures[name];
      return span ? text.slice(span.start, span.end) : (node.getTransformed(name) ?? '');
    };
    const match: Match = {
      ruleId: rule.id,
      kind: kindOf(node),
      start: start.index,
      end: end.index,
      line: start.line + 1,
      column: start.column + 1,
      endLine: end.line + 1,
      endColumn: end.column + 1,
      captures,
      message: rule.message && fill(rule.message, '', valueOf),
    };
    return { match, node, rule };
  });
}

function rewriteOf(grammar: Grammar, found: readonly Found[], root: SgNode, { text, code }: MatchRequest): Rewrite {
  const result = rewrite(grammar, text, found);
  const { edits } = result;
  if (edits.length === 0) return { ...result, brokenLine: undefined };
  const errors = faultsIn(parseText(grammar, applyEdits(onlyCode(text, code), edits)));
  const isWorse = errors.length > 0 && errors.length > faultsIn(root).length;
  const error = isWorse ? (errors.find((each) => spanOf(each).end >= (edits[0]?.start ?? 0)) ?? errors[0]) : undefined;
  return { ...result, brokenLine: error && error.range().start.line + 1 };
}

export function match(grammar: Grammar, request: MatchRequest): TextResult {
  const { rules, text, code, rewrites } = request;
  const root = parseText(grammar, onlyCode(text, code));
  const found = rules
    .flatMap((rule) => findAll(root, rule, text))
    .sort((a, b) => a.match.start - b.match.start || b.match.end - a.match.end);
  return {
    matches: found.map((each) => each.match),
    errorLine: firstErrorLine(root),
    rewrite: rewrites ? rewriteOf(grammar, found, root, request) : undefined,
  };
}
