// Turns a bundle of ES modules into one file of scripts, since Node 20 can keep the bytecode of a script and not that
// of a module. `src/surfaces/cli/launch/chunks.ts` runs them.
import { basename } from 'node:path';
import { parseSync, Visitor } from 'oxc-parser';

// The launcher reads them as ASCII, and esbuild escapes strings but not patterns.
const NOT_ASCII = /[\u0080-\uffff]/g;
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

const nameOf = (node) => JSON.stringify(node.name ?? node.value);

function importsOf({ specifiers }, value) {
  const named = specifiers.filter(({ type }) => type === 'ImportSpecifier');
  const whole = specifiers.filter((each) => !named.includes(each)).map(({ local }) => local.name);
  const pattern = `{${named.map(({ imported, local }) => `${nameOf(imported)}:${local.name}`).join()}}`;
  const targets = [...whole, ...(named.length > 0 ? [pattern] : [])];
  return targets.length > 0 ? `var ${targets.map((target) => `${target}=${value}`).join()};` : `${value};`;
}

function scriptOf(name, text, numberOf) {
  const { program, errors } = parseSync(name, text, { sourceType: 'module' });
  if (errors.length > 0) throw new Error(`${name}: ${errors[0].message}`);
  const [edits, exported, assigned] = [[], [], new Set()];
  const replace = ({ start, end }, by) => edits.push({ start, end, by });
  new Visitor({
    ImportDeclaration(node) {
      const number = numberOf(node.source.value);
      replace(node, importsOf(node, number < 0 ? `require(${node.source.raw})` : `__chunk(${number})`));
    },
    ImportExpression(node) {
      const number = numberOf(node.source.value ?? '');
      const value = number < 0 ? `require(${text.slice(node.source.start, node.source.end)})` : `__chunk(${number})`;
      replace(node, `Promise.resolve().then(()=>${value})`);
    },
    ExportNamedDeclaration(node) {
      exported.push(...node.specifiers.map(({ exported: as, local }) => [nameOf(as), local.name]));
      replace(node, '');
    },
    ExportDefaultDeclaration({ start, declaration }) {
      exported.push(['default', '__default']);
      replace({ start, end: declaration.start }, 'var __default=');
    },
    AssignmentExpression: ({ left }) => assigned.add(left.name),
    UpdateExpression: ({ argument }) => assigned.add(argument.name),
  }).visit(program);
  const changing = exported.find(([, local]) => assigned.has(local));
  if (changing)
    throw new Error(`${String(changing[1])} is exported and assigned to, but importers copy its value once.`);

  let [body, done] = ['', 0];
  for (const { start, end, by } of edits.sort((a, b) => a.start - b.start))
    [body, done] = [body + text.slice(done, start) + by, end];
  const result = exported.map((pair) => pair.join(':')).join();
  const script = `(function(__chunk,require,__url){'use strict';${body}${text.slice(done)}\nreturn{${result}}})`;
  return script.replace(NOT_ASCII, escaped);
}

/** `files` are esbuild's outputs. Gives the file, where each chunk ends in it, and the number of the entry's chunk. */
export function packProgram(files, entry) {
  const numbers = new Map(files.map(({ path }, number) => [`./${basename(path)}`, number]));
  const numberOf = (specifier) => numbers.get(specifier) ?? -1;
  const scripts = files.map(({ path, text }) => scriptOf(basename(path), text, numberOf));
  let end = 0;
  const ends = scripts.map(({ length }) => (end += length));
  return { bytes: Buffer.from(scripts.join('')), ends, entry: numberOf(`./${entry}`) };
}
