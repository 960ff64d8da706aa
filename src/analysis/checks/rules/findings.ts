/** Turns the matches of rules into findings, less those that a comment waives. */
import type { Finding } from '../../../toolchain/checks/checker.js';
import { clipped, onOneLine } from '../../../workspace/strings/phrases.js';
import type { Hit } from './rule-runner.js';

// A metavariable can hold a whole function.
const MAX_MESSAGE_LENGTH = 300;
const IGNORE_COMMENT = /(?:\/\/|\/\*|#|<!--|^\s*\*)[\s*/#!]*ast-grep-ignore(?![\w-])(?:\s*:(.*))?/;

/** `metadata.at` names the metavariable that the finding is at, where that is not the whole match. */
function placeOf({ source, match }: Hit, text: string): { line: number; column: number } {
  const at = source.rule.metadata?.at;
  const start = typeof at === 'string' ? match.captures[at]?.start : undefined;
  if (start === undefined || start < match.start) return { line: match.line, column: match.column };
  const line = match.line + text.slice(match.start, start).split('\n').length - 1;
  return { line, column: start - text.lastIndexOf('\n', start - 1) };
}

export function findingOf(hit: Hit, path: string, text: string): Finding {
  const { rule, severity } = hit.source;
  const whole = onOneLine(hit.match.message || rule.note || `Matches the rule ${rule.id}.`);
  const message = clipped(whole, MAX_MESSAGE_LENGTH);
  return { path, ...placeOf(hit, text), severity, rule: rule.id, message };
}

/** What else people write, on a line or above it, to say that it is meant. Most are for other linters. */
const OTHER_WAIVERS: Readonly<Record<string, RegExp>> = {
  'empty-catch': /\{\s*\}[ \t]*(?:\/[/*]|#).*$/,
  debugger: /lint-disable.*no-debugger|biome-ignore.*noDebugger|noqa:.*T100|disable.*Lint\/Debugger|clippy::dbg_macro/,
  'focused-test': /lint-disable.*no-(?:focused|only|exclusive)-test|biome-ignore.*noFocusedTests|disable.*RSpec\/Focus/,
};

/** Undefined for a line without such a comment. */
function waiverIn(line: string | undefined, id: string): { isAlone: boolean } | undefined {
  const comment = IGNORE_COMMENT.exec(line ?? '');
  if (!line || !comment) return undefined;
  const ids = comment[1]?.replace(/\*\/.*|-->.*/, '').match(/[^\s,]+/g);
  return !ids || ids.includes(id) ? { isAlone: /^\s*\{?$/.test(line.slice(0, comment.index)) } : undefined;
}

/**
 * As in ast-grep, a comment is for its own line if code comes before it, and otherwise for the next. On the first
 * line, with an empty one below it, it is for the whole file.
 */
export function withoutWaived(findings: readonly Finding[], text: string): Finding[] {
  if (findings.length === 0) return [];
  const lines = text.split('\n');
  return findings.filter(({ line, rule = '' }) => {
    const [above, own] = [lines[line - 2], lines[line - 1]];
    const isWaived =
      waiverIn(own, rule)?.isAlone === false ||
      waiverIn(above, rule)?.isAlone ||
      (lines[1]?.trim() === '' && waiverIn(lines[0], rule)?.isAlone) ||
      (Object.hasOwn(OTHER_WAIVERS, rule) && OTHER_WAIVERS[rule]?.test(`${above}\n${own}`));
    return !isWaived;
  });
}
