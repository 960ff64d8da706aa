/** Go templates, Helm's among them: what they define, include and read. */
import { draft, flattened, innermostAt, linesOf, type Draft } from '../drafts.js';
import type { DocumentFacts, Mention } from '../format.js';
import { actionsOf, stringIn, type Action, type ActionToken } from './actions.js';
import { valueMentions, valueOfPipeline, type Scope } from './values.js';

export interface Template {
  readonly actions: readonly Action[];
  /** Its `define` and `block` actions, with their mentions. */
  readonly drafts: Draft[];
  /** The mentions outside them. */
  readonly mentions: readonly Mention[];
  readonly problem: string | undefined;
}

interface Frame extends Scope {
  readonly line: number;
  readonly definition: Draft | undefined;
}

const INCLUDING_WORDS = new Set(['include', 'template', 'block', 'partial']);
const OPENING_WORDS = new Set(['if', 'range', 'with', 'define', 'block']);
// Nothing written by hand nests so deep, and each level copies the variables.
const MAX_NESTING = 200;

function includesIn(tokens: readonly ActionToken[]): Mention[] {
  return tokens.flatMap(({ text, line }, at): Mention[] => {
    const name = stringIn(tokens[at + 1]);
    if (name === undefined) return [];
    if (text.endsWith('.Template.BasePath')) return [{ kind: 'include', name: `templates${name}`, line }];
    return INCLUDING_WORDS.has(text) ? [{ kind: 'include', name, line }] : [];
  });
}

/** Records `$name := pipeline`, and gives the pipeline. */
function assign(tokens: readonly ActionToken[], from: Scope, to: Scope): readonly ActionToken[] {
  const [variable, operator, ...pipeline] = tokens;
  if (!variable || (operator?.text !== ':=' && operator?.text !== '=')) return tokens;
  to.variables.set(variable.text, valueOfPipeline(pipeline, from));
  return pipeline;
}

function frameFor({ tokens: [word, ...rest], line }: Action, outer: Scope, definition: Draft | undefined): Frame {
  const inner = { dot: outer.dot, variables: new Map(definition ? [] : outer.variables), line, definition };
  if (word?.text === 'if') return inner;
  if (word?.text === 'with') return { ...inner, dot: valueOfPipeline(assign(rest, outer, inner), outer) };
  // The variables of a `range` hold elements, which have no path.
  const declared = rest.findIndex(({ text }) => text === ':=');
  for (const { text } of rest.slice(0, Math.max(declared, 0))) inner.variables.delete(text);
  return { ...inner, dot: undefined };
}

export function scanTemplate(text: string): Template {
  const { actions, unclosedLine } = actionsOf(text);
  const lastLine = linesOf(text).length;
  const body = draft('', '', 1, lastLine);
  const root: Frame = { dot: undefined, variables: new Map(), line: 1, definition: body };
  const frames = [root];
  let errorLine = unclosedLine;
  const close = (line: number): void => {
    const definition = frames.pop()?.definition;
    if (definition) definition.endLine = line;
  };
  for (const action of actions) {
    const word = action.tokens[0]?.text ?? '';
    if (word === 'define' && frames.length > 1) {
      // A `define` stands only at the top, so what is still open has lost its `end`.
      errorLine ??= frames[1]?.line;
      while (frames.length > 1) close(Math.max(action.line - 1, frames.at(-1)?.line ?? 1));
    }
    const branch = word === 'else' && frames.length > 1 ? frames.pop() : undefined;
    const scope = frames.at(-1) ?? root;
    const owner = branch?.definition ?? frames.findLast(({ definition }) => definition)?.definition ?? body;
    for (const mention of [...includesIn(action.tokens), ...valueMentions(action.tokens, scope)])
      owner.mentions.push(mention);
    if (branch) {
      const tokens = action.tokens.length > 1 ? action.tokens.slice(1) : [{ text: 'if', line: action.line }];
      frames.push({ ...frameFor({ ...action, tokens }, scope, branch.definition), line: branch.line });
    } else if (OPENING_WORDS.has(word) && frames.length < MAX_NESTING) {
      const name = word === 'define' || word === 'block' ? stringIn(action.tokens[1]) : undefined;
      const definition = name === undefined ? undefined : { ...draft(word, name, action.line, lastLine), anchor: name };
      if (definition) owner.children.push(definition);
      frames.push(frameFor(action, scope, definition));
    } else if (word !== 'end') assign(action.tokens, scope, scope);
    else if (frames.length > 1) close(action.endLine);
    else errorLine ??= action.line;
  }
  errorLine ??= frames[1]?.line;
  const problem = errorLine === undefined ? undefined : `an unbalanced template action at line ${errorLine}`;
  return { actions, drafts: body.children, mentions: body.mentions, problem };
}

/** The entries of a template, with those of the text that it writes. A mention between two guards the second. */
export function draftsOfTemplate({ drafts, mentions }: Template, written: readonly Draft[], lastLine: number): Draft[] {
  const own = written.filter(({ startLine }) => !innermostAt(drafts, startLine));
  const body = { ...draft('template', '(body)', 1, lastLine), anchor: '(body)' };
  for (const mention of mentions) {
    const { line } = mention;
    const holder = innermostAt(own, line) ?? own.find(({ startLine }) => startLine > line) ?? own.at(-1) ?? body;
    holder.mentions.push(mention);
  }
  const all = [...(body.mentions.length > 0 ? [body] : []), ...drafts, ...own];
  return all.sort((a, b) => a.startLine - b.startLine);
}

export function readGoTemplate(text: string): DocumentFacts {
  const template = scanTemplate(text);
  const lineCount = linesOf(text).length;
  return { entries: flattened(draftsOfTemplate(template, [], lineCount)), lineCount, problem: template.problem };
}
