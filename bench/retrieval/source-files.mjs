// What the benchmark counts as a project's own source.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const SOURCE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|cs|rb|php|swift|c|cc|cpp|h|hpp)$/;
const OTHER_DIR =
  /(^|\/)(\.[^/]+|tests?|tstest|__tests?(_\w+)?__|__mocks__|test[-_]?data|e2e|fixtures?|playground|examples?|docs?|bench(marks?)?|vendor|third_party|node_modules)\//;
const TEST_FILE = /(^|\/)(test_[^/]*|conftest|tests)\.py$|[._](test|spec|bench|test-d)\.\w+$/;

/** True for product source; false for tests, examples, docs and vendored code. */
export const isSource = (file) => SOURCE.test(file) && !OTHER_DIR.test(file) && !TEST_FILE.test(file);

export function sourceFiles(root, dir = '') {
  return readdirSync(join(root, dir), { withFileTypes: true })
    .flatMap((entry) => {
      const file = dir + entry.name;
      if (entry.isDirectory()) return OTHER_DIR.test(`${file}/`) ? [] : sourceFiles(root, `${file}/`);
      return entry.isFile() && isSource(file) ? [file] : [];
    })
    .sort((a, b) => (a < b ? -1 : 1));
}
