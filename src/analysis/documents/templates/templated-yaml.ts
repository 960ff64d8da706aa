/** YAML with Go template actions in it, as in a Helm chart. The actions are masked, and what is left is parsed. */
import { flattened, lineBreaksIn, linesOf } from '../drafts.js';
import type { DocumentFacts } from '../format.js';
import { draftsOfYaml, readYaml } from '../yaml/entries.js';
import { stringIn, type Action } from './actions.js';
import { draftsOfTemplate, scanTemplate } from './go-template.js';

// Characters for private use, which a plain scalar may hold and a real file does not.
const MASK = /\uE000(\d+)\uE001/g;
const LINE_OF_MASKS = /^[ \t]*(?:\uE000\d+\uE001[ \t]*)+$/gm;
const SILENT_WORDS = new Set(['if', 'else', 'end', 'range', 'with', 'define', 'block', 'break', 'continue']);
// `${{ }}` belongs to a CI system, which also keeps YAML in folders named `templates`.
const GO_ACTION = /(?<!\$)\{\{/;

/** Whether it writes anything on its own line. */
function writesInline({ tokens }: Action): boolean {
  const [first, second] = tokens;
  if (!first || SILENT_WORDS.has(first.text) || second?.text === ':=' || second?.text === '=') return false;
  return !tokens.some(({ text }) => text === 'nindent');
}

/** How an action reads in a name: by the template or field that it writes, and never by a literal. */
function labelOf(action: Action | undefined): string {
  const tokens = action?.tokens ?? [];
  const including = tokens.findIndex(({ text }) => text === 'include' || text === 'template');
  const included = including < 0 ? undefined : stringIn(tokens[including + 1]);
  return `{{${included ?? tokens.find(({ text }) => /^[.$]./.test(text))?.text ?? ''}}}`;
}

function masked(text: string, actions: readonly Action[]): string {
  let result = '';
  let from = 0;
  // The line of each open action, and whether that line has passed to another branch of it.
  const open: { line: number; isOtherBranch: boolean }[] = [];
  for (const [at, action] of actions.entries()) {
    const between = text.slice(from, action.start);
    // Of `{{ if }}a{{ else }}b{{ end }}` in one line only `a` is kept, since `ab` may not be YAML.
    const isHidden = open.at(-1)?.isOtherBranch === true && open.at(-1)?.line === action.line;
    const mask = writesInline(action) && !isHidden ? `\uE000${at}\uE001` : '';
    result += (isHidden ? '' : between) + mask + lineBreaksIn(text.slice(action.start, action.end));
    from = action.end;
    const word = action.tokens[0]?.text ?? '';
    const innermost = open.at(-1);
    if (word === 'end') open.pop();
    else if (word === 'else' && innermost) innermost.isOtherBranch = innermost.line === action.line;
    else if (/^(?:if|range|with|define|block)$/.test(word)) open.push({ line: action.line, isOtherBranch: isHidden });
  }
  return (result + text.slice(from)).replace(LINE_OF_MASKS, '');
}

export function readTemplatedYaml(text: string, path: string): DocumentFacts {
  if (!GO_ACTION.test(text)) return readYaml(text, path);
  const template = scanTemplate(text);
  const restore = (name: string): string => name.replace(MASK, (_, at) => labelOf(template.actions[Number(at)]));
  const { drafts, dialect, problem } = draftsOfYaml(masked(text, template.actions), path, restore);
  const lineCount = linesOf(text).length;
  const entries = flattened(draftsOfTemplate(template, drafts, lineCount));
  return {
    entries,
    lineCount,
    dialect,
    problem: template.problem ?? (problem && `once its actions are masked, ${problem}`),
  };
}
