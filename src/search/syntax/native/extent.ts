/** The text that a fix replaces, which may be less than the node that matched, or more. */
import type { NapiConfig, SgNode } from '@ast-grep/napi';
import type { Grammar } from '../grammars.js';
import type { Span } from '../protocol.js';
import { isMapping, type Mapping } from '../rules.js';
import { endOf, kindOf, spanOf } from './parsing.js';
import { metavariableOf, readSelected, writtenChildren } from './patterns.js';
import type { Found } from './rewrite.js';

/**
 * Where the last of `pattern` lies in a node that it matched. A node may go on after that, as an `if` does with an
 * `else` that the pattern never mentioned, and a fix must leave the rest. The library does not tell.
 */
function matchedEnd(grammar: Grammar, pattern: SgNode, node: SgNode): number {
  const goals = metavariableOf(grammar, pattern.text()) ? [] : writtenChildren(pattern);
  const candidates = writtenChildren(node);
  let position = -1;
  let followsMany = false;
  for (const goal of goals) {
    const variable = metavariableOf(grammar, goal.text());
    followsMany = variable?.isMany ?? false;
    if (followsMany) continue;
    const fits = (candidate: SgNode): boolean =>
      variable || kindOf(goal) === 'ERROR'
        ? candidate.isNamed() && !kindOf(candidate).includes('comment')
        : kindOf(candidate) === kindOf(goal);
    const after = position;
    position = candidates.findIndex((candidate, at) => at > after && fits(candidate));
    if (position < 0) break;
  }
  const [goal, candidate] = [goals.at(-1), candidates[position]];
  // After `$$$` several children may be of the last one's kind, and the pattern reaches the end.
  const hasMany = goals.some((each) => metavariableOf(grammar, each.text())?.isMany);
  return goal && candidate && !hasMany ? matchedEnd(grammar, goal, candidate) : endOf(node);
}

function neighbourOf(siblings: () => SgNode[], expansion: Mapping | undefined, utils: unknown): Span | undefined {
  if (!expansion) return undefined;
  const { stopBy = 'neighbor', ...rule } = expansion;
  const fits = (node: SgNode, matcher: Mapping): boolean => node.matches({ rule: matcher, utils } as NapiConfig);
  for (const sibling of siblings()) {
    if (fits(sibling, rule)) return spanOf(sibling);
    if (stopBy === 'neighbor' || (isMapping(stopBy) && fits(sibling, stopBy))) break;
  }
  return undefined;
}

const patternTrees = new WeakMap<object, SgNode>();

function ownEnd(grammar: Grammar, { match, node, rule }: Found): number {
  const { pattern } = rule.config.rule as { pattern?: { context: string; selector?: string } };
  if (!pattern) return endOf(node);
  const tree = patternTrees.get(pattern) ?? readSelected(grammar, pattern.context, pattern.selector).node;
  patternTrees.set(pattern, tree);
  const end = matchedEnd(grammar, tree, node);
  // A replacement that brings its own semicolon, or deletes the statement, takes the old one with it.
  const takesSemicolon = /^$|;$/.test(rule.fix?.template.trim() ?? '');
  return takesSemicolon &&
    node
      .text()
      .slice(end - match.start)
      .trim() === ';'
    ? match.end
    : end;
}

export function extentOf(grammar: Grammar, found: Found): Span {
  const { match, node } = found;
  const { fix, config } = found.rule;
  return {
    start: neighbourOf(() => node.prevAll(), fix?.expandStart, config.utils)?.start ?? match.start,
    end: neighbourOf(() => node.nextAll(), fix?.expandEnd, config.utils)?.end ?? ownEnd(grammar, found),
  };
}
