import { expect, test } from 'vitest';
import { readSarif, SECRET_MESSAGE } from '../../../src/toolchain/checks/sarif.js';

const logOf = (run: object, rules: object[] = []) =>
  JSON.stringify({ version: '2.1.0', runs: [{ tool: { driver: { name: 'scan', rules } }, ...run }] });
const at = (artifactLocation: object) => [{ physicalLocation: { artifactLocation, region: { startLine: 3 } } }];
const message = { text: 'Wrong.' };

test('follows indexes, bases and message templates', () => {
  const rule = { id: 'R1', defaultConfiguration: { level: 'error' }, messageStrings: { m: { text: 'Not {0}.' } } };
  const run = {
    originalUriBaseIds: { SRC: { uri: 'src/', uriBaseId: 'TOP' }, TOP: { uri: 'app/', uriBaseId: 'SRC' } },
    artifacts: [{ location: { uri: 'a%20b.ts', uriBaseId: 'SRC' } }],
    results: [{ ruleIndex: 0, message: { id: 'm', arguments: ['this'] }, locations: at({ index: 0 }) }],
  };
  expect(readSarif(`\uFEFF${logOf(run, [rule])}`).results).toMatchObject([
    { rule: 'R1', level: 'error', message: 'Not this.', path: 'app/src/a b.ts', line: 3 },
  ]);
});

test('leaves out what passed, is suppressed or is gone', () => {
  const results = [
    { ruleId: 'passed', message, kind: 'pass' },
    { ruleId: 'suppressed', message, suppressions: [{ kind: 'inSource' }] },
    { ruleId: 'gone', message, baselineState: 'absent' },
    { ruleId: 'refused', message, suppressions: [{ kind: 'external', status: 'rejected' }] },
  ];
  expect(readSarif(logOf({ results })).results).toMatchObject([{ rule: 'refused', level: 'warning' }]);
});

test("keeps no secret's value, in a result or in an error", () => {
  const results = [{ ruleId: 'B105', message: { text: "Possible hardcoded password: 'DOOR-481516'" } }];
  expect(readSarif(logOf({ results })).results).toMatchObject([{ isSecret: true, message: SECRET_MESSAGE }]);
  expect(() => readSarif('DOOR-481516')).toThrow(/^This is not SARIF: it is not JSON\.$/);
});

test('says what the tool could not do', () => {
  const notice = { level: 'error', message: { text: 'Cannot parse.\nquoted line' }, locations: at({ uri: 'a.ts' }) };
  const failuresOf = (invocation: object) => readSarif(logOf({ results: [], invocations: [invocation] })).failures;
  expect(failuresOf({ toolExecutionNotifications: [notice] })).toEqual([{ path: 'a.ts', message: 'Cannot parse.' }]);
  expect(failuresOf({ executionSuccessful: false })).toEqual([{ message: 'scan did not finish' }]);
  expect(failuresOf({ executionSuccessful: true })).toEqual([]);
});
