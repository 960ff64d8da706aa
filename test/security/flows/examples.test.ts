import { expect, test } from 'vitest';
import { COVERED_FAMILIES } from '../../../src/analysis/security/flows/index.js';
import { CODE_RULES } from '../../../src/analysis/security/rules/index.js';
import { scan } from './scan.js';

const EXTENSIONS = { typescript: 'ts', python: 'py', go: 'go', java: 'java' };

test.each([...COVERED_FAMILIES])(
  'in %s each rule finds its vulnerable example and not its fixed one',
  async (family) => {
    const files = CODE_RULES.flatMap(({ id, examples }) =>
      Object.entries(examples[family]).map(
        ([version, text]) => `-- ${id}/${version}/app.${EXTENSIONS[family]} --\n${text}`,
      ),
    );
    const { findings, incomplete } = await scan(files.join(''));
    expect(findings.map(({ rule, path }) => `${rule} in ${path.replace(/\/app.*/, '')}`).sort()).toEqual(
      CODE_RULES.map(({ id }) => `${id} in ${id}/vulnerable`).sort(),
    );
    expect(incomplete).toEqual([]);
  },
);
