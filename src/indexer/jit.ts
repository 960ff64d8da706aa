/** Settings of V8 that suit an indexer. A flag holds for the whole process, so only Sextant's own program sets any. */

const MIN_BATCH_FILES = 100;
const PATIENT_BUDGET = 1_000_000;
const BUSY_UPDATES = 100;
const HEAP_GROWTH_PERCENT = 40;

let isAllowed = false;
let updateCount = 0;

export function allowJitTuning(): void {
  isAllowed = true;
}

/** A thread that starts afterwards cannot use Node's own cached bytecode, so no flag is set before it is needed. */
async function setFlag(flag: string): Promise<void> {
  if (isAllowed) (await import('node:v8')).setFlagsFromString(flag);
}

/**
 * A first index runs a great deal of code for a few seconds, on every core. Node 20's optimising compiler then spends
 * more time than it saves, once in each thread. Making it wait longer before it starts on a function cuts the time
 * for a few hundred files by about a fifth. Later versions of V8 have a cheap middle tier, and no such flag.
 */
export async function tuneJitFor(fileCount: number): Promise<void> {
  if (fileCount >= MIN_BATCH_FILES && process.versions.v8.startsWith('11.'))
    await setFlag(`--interrupt-budget=${PATIENT_BUDGET}`);
}

/**
 * Under a stream of edits V8 lets garbage grow to three times what is live, and leaves what survives scattered over
 * half-empty pages. A server never gives either back.
 */
export async function tuneHeapForUpdate(): Promise<void> {
  if (++updateCount !== BUSY_UPDATES) return;
  await setFlag(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  if (process.versions.v8.startsWith('11.')) await setFlag('--compact-on-every-full-gc');
}
