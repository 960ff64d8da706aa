/** The `{{ ... }}` actions of a Go template, as tokens. */
import { lineFinder } from '../drafts.js';

export interface ActionToken {
  readonly text: string;
  readonly line: number;
}

export interface Action {
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly endLine: number;
  /** Empty for a comment. */
  readonly tokens: readonly ActionToken[];
}

const COMMENT_START = /-?\s*\/\*/y;
// A string may hold `}}`. `).name` goes on from a bracketed value. `{{` inside an action means it was never closed.
const TOKEN = /\s*(-?\}\}|\{\{|"(?:[^"\\\n]|\\.)*"|`[^`]*`|\)(?:\.\w+)*|:=|[\p{L}\d_$.]+|\S)/uy;

/** The text of a token that is a string. */
export function stringIn(token: ActionToken | undefined): string | undefined {
  return token && /^["`]./s.test(token.text) ? token.text.slice(1, -1) : undefined;
}

export function actionsOf(text: string): { actions: Action[]; unclosedLine: number | undefined } {
  const lineAt = lineFinder(text);
  const actions: Action[] = [];
  let unclosedLine: number | undefined;
  let hasCommentEnd = true;
  for (let start = text.indexOf('{{'); start >= 0;) {
    let at = start + (text[start + 2] === '-' ? 3 : 2);
    COMMENT_START.lastIndex = at;
    if (hasCommentEnd && COMMENT_START.test(text)) {
      const end = text.indexOf('*/', COMMENT_START.lastIndex);
      hasCommentEnd = end >= 0;
      if (hasCommentEnd) at = end + 2;
    }
    const tokens: ActionToken[] = [];
    TOKEN.lastIndex = at;
    let token = TOKEN.exec(text)?.[1];
    for (; token !== undefined && token !== '{{' && !/^-?\}\}$/.test(token); token = TOKEN.exec(text)?.[1])
      tokens.push({ text: token, line: lineAt(TOKEN.lastIndex - token.length) });
    const end = token === undefined ? text.length : TOKEN.lastIndex;
    if (token?.endsWith('}}')) actions.push({ start, end, line: lineAt(start), endLine: lineAt(end - 1), tokens });
    else unclosedLine ??= lineAt(start);
    start = text.indexOf('{{', token === '{{' ? end - 2 : end);
  }
  return { actions, unclosedLine };
}
