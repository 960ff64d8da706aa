/**
 * A first index runs a great deal of code for a few seconds, on every core. Node 20's optimising compiler then spends
 * more time than it saves, once in each thread. Making it wait longer before it starts on a function cuts the time
 * for a few hundred files by about a fifth. Later versions of V8 have a cheap middle tier, and no such flag.
 */

const MIN_BATCH_FILES = 100;
const PATIENT_BUDGET = 1_000_000;

let isAllowed = false;

/** A flag holds for the whole process, so only a program that is Sextant's own may say yes. */
export function allowJitTuning(): void {
  isAllowed = process.versions.v8.startsWith('11.');
}

/** A thread that starts afterwards cannot use Node's own cached bytecode, so call this once the workers run. */
export async function tuneJitFor(fileCount: number): Promise<void> {
  if (!isAllowed || fileCount < MIN_BATCH_FILES) return;
  isAllowed = false;
  (await import('node:v8')).setFlagsFromString(`--interrupt-budget=${PATIENT_BUDGET}`);
}
