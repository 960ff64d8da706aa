// Edited copies of a project's own functions. They are chosen and edited as text, by nothing that Sextant uses.
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { seededOrder } from '../performance/statistics.mjs';

const LINES = { least: 15, most: 80 };
const MIN_STATEMENTS = 4;

// `declaration` matches a whole top-level function, with its name first.
const LANGUAGES = {
  typescript: {
    declaration: /^(?:export )?(?:const (?=\w+ = [<(])|function )(\w+).*\n(?:[ )>].*\n|\n)+\}\n/gm,
    local: /\b(?:const|let) (\w+)|[(,]\s*(\w+)\??: /g,
    added: (name) => `console.debug("reached", ${name})`,
    changed: (value) => `verified(${value}, true)`,
    header: () => '',
  },
  python: {
    declaration: /^def (\w+)\(.*\n(?:[ )].*\n|\n)+/gm,
    local: /^ +(\w+) = |\bfor (\w+) in|(?<=^def .*[(,] ?)(\w+)/gm,
    added: (name) => `logger.debug("reached %s", ${name})`,
    changed: (value) => `verified(${value}, True)`,
    header: () => '',
  },
  go: {
    declaration: /^func (\w+)\(.*\{\n(?:\t.*\n|\n)+\}\n/gm,
    local: /(\w+)(?=(?:, \w+)* :=)|(?<=^func .*[(,] ?)(\w+)(?= [\w*[])/gm,
    added: (name) => `log.Printf("reached %v", ${name})`,
    changed: (value) => `verified(${value}, true)`,
    header: (text) => `${/^package \w+/m.exec(text)[0]}\n\n`,
  },
};

const indentOf = (line) => /^\s*/.exec(line)[0];
const isBalanced = (line) => line.split(/[([{]/).length === line.split(/[)\]}]/).length;
const ASSIGNMENT = /^(\s+(?:const |let )?[\w.]+(?:, \w+)* [:+]?= )([^#/]*[\w)\]"'])$/;
const CALL = /^\s+[\w.]+\(.*\)$/;

function codeLinesOf(text) {
  const lines = text.replace(/^ +"""[^]*?"""\n/m, '').split('\n');
  return lines.filter((line) => !/^\s*(?:$|#|\/\/|\/?\*)/.test(line));
}

/** The positions of the lines that are a whole assignment or call. */
function statementsIn(lines) {
  const isWhole = (line, at) =>
    (ASSIGNMENT.test(line) || CALL.test(line)) &&
    isBalanced(line) &&
    !/(?:[,(=+&|[]|=>|\band|\bor)$/.test(lines[at - 1]) &&
    !/^\s*(?:[.?:)|&]|\band\b|\bor\b)/.test(lines[at + 1] ?? '');
  return lines.flatMap((line, at) => (at > 0 && isWhole(line, at) ? at : []));
}

/** Renames the function and its variables, then adds, removes, changes and moves a statement. Undefined if it cannot. */
function edited(lines, name, language, seed) {
  const statements = statementsIn(lines);
  if (statements.length < MIN_STATEMENTS) return undefined;
  const order = seededOrder(statements.map((at) => `${seed} ${at}`)).map((key) => Number(key.split(' ').at(-1)));
  const changed = order.find((at) => ASSIGNMENT.test(lines[at]));
  // A block must keep a statement.
  const hasSibling = (at) => indentOf(lines[at + 1] ?? '') === indentOf(lines[at]);
  const removed = order.find((at) => at !== changed && hasSibling(at));
  const [first, second] = order.filter((at) => at !== changed && at !== removed);
  const locals = [...new Set([...lines.join('\n').matchAll(language.local)].map((match) => match.slice(1).join('')))];
  if (changed === undefined || removed === undefined || locals.length === 0) return undefined;

  const copy = [...lines];
  copy[changed] = lines[changed].replace(ASSIGNMENT, (_, target, value) => target + language.changed(value));
  copy[first] = indentOf(lines[first]) + lines[second].trim();
  copy[second] =
    `${indentOf(lines[second])}${lines[first].trim()}\n${indentOf(lines[second])}${language.added(locals[0])}`;
  copy.splice(removed, 1);
  const names = new Map([...locals.map((local, at) => [local, `local${at}`]), [name, 'plantedCopy']]);
  return `${copy.join('\n').replace(/(?<![.\w])\w+/g, (word) => names.get(word) ?? word)}\n`;
}

/** Writes each copy into a file of its own beside the original. */
export function plantCopies(root, files, languageName, count) {
  const language = LANGUAGES[languageName];
  const planted = [];
  for (const file of seededOrder(files)) {
    const text = readFileSync(join(root, file), 'utf8');
    for (const { 0: whole, 1: name, index } of text.matchAll(language.declaration)) {
      const lines = codeLinesOf(whole);
      const copy = lines.length >= LINES.least && lines.length <= LINES.most && edited(lines, name, language, file);
      if (!copy) continue;
      const path = join(dirname(file), `planted${planted.length}${extname(file)}`);
      writeFileSync(join(root, path), language.header(text) + copy);
      const start = text.slice(0, index).split('\n').length;
      planted.push({ path, original: { file, start, end: start + whole.trimEnd().split('\n').length - 1 } });
      if (planted.length === count) return planted;
    }
  }
  throw new Error(`The corpus has only ${planted.length} functions that can be edited.`);
}
