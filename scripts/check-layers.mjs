// Checks that each folder of src/ imports only from lower layers. The argument, if any, is another folder to check.
import { readFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { parseSync, Visitor } from 'oxc-parser';
import { filesIn, root } from './project.mjs';

const LAYERS = [
  ['facts', 'workspace', 'storage'],
  ['languages', 'graph', 'toolchain'],
  ['linker', 'search'],
  ['indexer', 'records'],
  ['analysis'],
  ['toolkit'],
  ['toolsets', 'team'],
  ['app'],
  ['surfaces'],
];

const FORBIDDEN = [{ from: 'linker', to: 'languages', reason: 'the linker knows no language' }];

/** From 1. It is 0 for a folder that is in no layer. */
function layerOf(folder) {
  return LAYERS.findIndex((folders) => folders.includes(folder)) + 1;
}

/** The nodes that name a module. Type-only and dynamic imports tie two folders together as much as any other. */
function specifiersIn(program) {
  const nodes = [];
  const addSource = ({ source }) => source && nodes.push(source);
  new Visitor({
    ImportDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    ExportAllDeclaration: addSource,
    ImportExpression: addSource,
    TSImportType: addSource,
    TSExternalModuleReference: ({ expression }) => nodes.push(expression),
    CallExpression: ({ callee, arguments: [first] }) => callee.name === 'require' && first && nodes.push(first),
  }).visit(program);
  return nodes;
}

function problemOfImport(file, specifier) {
  if (typeof specifier !== 'string') return 'imports a computed name, which cannot be checked';
  if (!specifier.startsWith('.')) return undefined;
  const [from] = file.split('/');
  const [to] = posix.join(posix.dirname(file), specifier).split('/');
  if (to === from) return undefined;
  if (layerOf(to) === 0) return `imports ${specifier}, which is in no layer`;
  if (layerOf(to) >= layerOf(from)) return `${from} (layer ${layerOf(from)}) imports ${to} (layer ${layerOf(to)})`;
  const rule = FORBIDDEN.find((each) => each.from === from && each.to === to);
  return rule && `${from} imports ${to}, but ${rule.reason}`;
}

function problemsOf(source, file) {
  if (layerOf(file.split('/')[0]) === 0) return [`${file}: is in no layer; see scripts/check-layers.mjs`];
  const text = readFileSync(join(source, file), 'utf8');
  const { program, errors } = parseSync(file, text);
  if (errors.length > 0) return [`${file}: cannot be parsed (${errors[0].message})`];
  return specifiersIn(program).flatMap(({ value, start }) => {
    const problem = problemOfImport(file, value);
    return problem ? `${file}:${text.slice(0, start).split('\n').length}: ${problem}` : [];
  });
}

const source = resolve(process.argv[2] ?? join(root, 'src'));
const files = filesIn(source).filter((file) => /\.[cm]?[jt]sx?$/.test(file));
const problems = files.flatMap((file) => problemsOf(source, file));
for (const problem of problems) console.error(problem);
console.log(`Checked the layers of ${files.length} files; problems: ${problems.length}.`);
process.exitCode = problems.length > 0 ? 1 : 0;
