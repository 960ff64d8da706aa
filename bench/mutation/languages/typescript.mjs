// A TypeScript package whose tests vitest runs.
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseSync } from 'oxc-parser';
import { installed } from '../../accuracy/corpora.mjs';

const BREAK = `throw new Error('broken ' + 'on entry');`;
const FUNCTION_VALUES = new Set(['FunctionExpression', 'ArrowFunctionExpression']);

// One worker without isolation runs the suite in a tenth of the time.
const CONFIG = `export default {
  test: {
    isolate: false,
    pool: 'threads',
    maxWorkers: 1,
    minWorkers: 1,
    bail: Number(process.env.TEST_BAIL),
    reporters: ['dot', ['json', { outputFile: process.env.TEST_REPORT }]],
  },
};
`;

/** The function that a node declares, or binds to a name. */
function functionOf(node) {
  if (node.type === 'FunctionDeclaration') return node;
  const value = node.type === 'VariableDeclarator' ? node.init : node.key && node.value;
  return FUNCTION_VALUES.has(value?.type) ? value : undefined;
}

function editOf({ body }, text) {
  if (body.type === 'BlockStatement') return { start: body.start + 1, end: body.start + 1, text: ` ${BREAK}` };
  return { start: body.start, end: body.end, text: `{ ${BREAK} return ${text.slice(body.start, body.end)}; }` };
}

function functionsIn(file, text) {
  const found = [];
  const visit = (node, owners) => {
    if (typeof node !== 'object' || node === null) return;
    const declared = functionOf(node);
    const label = declared?.body || node.type === 'ClassDeclaration' ? (node.id ?? node.key) : undefined;
    const path = label ? [...owners, label.name ?? text.slice(label.start, label.end)] : owners;
    if (declared?.body) {
      const line = text.slice(0, node.start).split('\n').length;
      found.push({ file, line, name: path.join('.'), ...editOf(declared, text) });
    }
    for (const child of Object.values(node)) visit(child, path);
  };
  visit(parseSync(file, text).program, []);
  return found;
}

export const typescript = {
  suite: 'npx vitest run',

  /** A published package lacks the configuration of the repository that it came from. */
  prepare({ name, root, exports, dependencies }) {
    symlinkSync(join(installed(`${name}-suite`, dependencies), 'node_modules'), join(root, 'node_modules'));
    const devDependencies = Object.fromEntries(dependencies.map((spec) => spec.split(/(?<!^)@/)));
    const manifest = { name, type: 'module', exports, scripts: { test: 'vitest run' }, devDependencies };
    writeFileSync(join(root, 'package.json'), JSON.stringify(manifest, null, 2));
    writeFileSync(join(root, 'vitest.config.mjs'), CONFIG);
    writeFileSync(join(root, '.gitignore'), 'node_modules\n');
    return ({ report, bail }) => ({ TEST_REPORT: report, TEST_BAIL: bail ? '1' : '0', npm_config_offline: 'true' });
  },

  functions: ({ root, include }) =>
    include
      .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)))
      .filter((file) => file.endsWith('.ts') && !file.split('/').includes('tests'))
      .flatMap((file) => functionsIn(file, readFileSync(join(root, file), 'utf8'))),

  cases: ({ report, root }) =>
    JSON.parse(report ?? '{"testResults":[]}').testResults.flatMap(({ name, assertionResults }) =>
      assertionResults
        .map(({ fullName, status }, at) => ({ id: `${name.slice(root.length + 1)} ${at + 1} ${fullName}`, status }))
        .filter(({ status }) => status === 'passed' || status === 'failed')
        .map(({ id, status }) => ({ id, failed: status === 'failed' })),
    ),
};
