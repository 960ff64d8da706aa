/** Findings that need no flow: weak cryptography, and certificate checks that are turned off. */
import type { Snapshot } from '../../../graph/snapshot.js';
import type { SecurityFinding } from '../model.js';
import type { Place } from './form.js';
import { argumentsText, describe, shownName, type NamedCall } from './sinks.js';
import type { Weakness } from './tables/table.js';
import type { Unit } from './unit.js';

const PROTECTS = /passw|passwd|pwd|secret|token|credential|signature|api_?key/i;
const MUST_BE_UNGUESSABLE =
  /passw|secret|token(?!iz|s\b)|nonce|salt|otp(?![a-z])|csrf|session_?(?:id|key)|api_?key|(?:reset|verification)_?code/i;
const IS_OPTED_INTO = /insecure|skip_?verif|unverified|no_?verify|self_?signed/i;

const REPORTS: Readonly<Record<Weakness, readonly [rule: string, says: string]>> = {
  hash: ['weak-hash', 'uses a hash for which collisions can be made'],
  cipher: ['weak-cipher', 'uses a broken cipher or mode'],
  key: ['weak-key', 'makes a key of fewer than 2048 bits'],
  random: ['weak-random', 'is predictable, and seems to make a secret'],
  tls: ['tls-verification-disabled', 'turns off the check of the TLS certificate'],
};

export function weaknessesIn(snapshot: Snapshot, unit: Unit, calls: readonly NamedCall[]): SecurityFinding[] {
  const { path, form, table } = unit;
  const findings: SecurityFinding[] = [];
  const report = (weakness: Weakness, place: Place, subject: string): void => {
    let routine = form.routines[place.routine];
    while (routine && routine.name === '' && routine.routine > 0) routine = form.routines[routine.routine];
    const context = `${routine?.name} ${snapshot.linesOf(path)[place.line - 1]}`;
    if (weakness === 'random' && !MUST_BE_UNGUESSABLE.test(context)) return;
    const isMild =
      weakness === 'hash'
        ? !PROTECTS.test(context)
        : weakness === 'tls' && isOptedInto(snapshot, unit, place, routine?.name ?? '');
    const [rule, says] = REPORTS[weakness];
    findings.push({
      rule,
      severity: isMild ? 'low' : 'medium',
      path,
      line: place.line,
      message: `${subject} ${says}.`,
      trace: [],
    });
  };
  for (const { call, name } of calls) {
    const weak = table.weakCalls.find(
      ({ callee, given, unless }) =>
        callee.test(name) &&
        given?.test(argumentsText(unit, call)) !== false &&
        !unless?.test(argumentsText(unit, call)),
    );
    if (weak) report(weak.weakness, call, shownName(call, name));
  }
  for (const setting of form.settings) {
    // A named argument such as `verify` is judged by its callee, above.
    const isMember = snapshot.linesOf(path)[setting.line - 1]?.includes(`.${setting.name}`);
    const written = `${setting.name}=${describe(unit, setting.value)}`;
    if (table.tlsSettings?.test(written) || (isMember && table.tlsSettings?.test(`.${written}`)))
      report('tls', setting, setting.name);
  }
  return findings;
}

/** Whether its function's name, or the condition just above it, says that a user asked for this. */
function isOptedInto(snapshot: Snapshot, { path }: Unit, { line }: Place, routine: string): boolean {
  const above = snapshot.linesOf(path).slice(Math.max(line - 4, 0), line - 1);
  return [routine, ...above.filter((text) => /\bif\b/.test(text))].some((text) => IS_OPTED_INTO.test(text));
}
