// Memory and disk space, in bytes.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

// Often enough to see a peak, and seldom enough to take next to no time from the process that is being timed.
const SAMPLE_INTERVAL_MS = 50;

/** Undefined once the process has ended. */
function statusOf(pid) {
  try {
    const text = readFileSync(`/proc/${pid}/status`, 'latin1');
    const field = (name) => Number(new RegExp(`^${name}:\\s+(\\d+)`, 'm').exec(text)?.[1] ?? 0);
    return { parent: field('PPid'), resident: field('VmRSS') * 1024, peak: field('VmHWM') * 1024 };
  } catch {
    return undefined;
  }
}

/** The statuses of a process and its descendants. `parents` spares a later call from reading every process again. */
function treeOf(pid, parents = new Map()) {
  const living = readdirSync('/proc').map(Number).filter(Number.isInteger);
  for (const each of living) if (!parents.has(each)) parents.set(each, statusOf(each)?.parent);
  const tree = new Set([pid]);
  for (const member of tree) for (const each of living) if (parents.get(each) === member) tree.add(each);
  return [...tree].flatMap((member) => statusOf(member) ?? []);
}

const residentIn = (tree) => tree.reduce((sum, { resident }) => sum + resident, 0);

export function residentMemory(pid) {
  return residentIn(treeOf(pid));
}

/** Gives a function that stops sampling and gives the peak. The kernel's own mark covers a spike between samples. */
export function watchMemory(pid) {
  const parents = new Map();
  let highest = 0;
  const timer = setInterval(() => {
    const tree = treeOf(pid, parents);
    highest = Math.max(highest, residentIn(tree), ...tree.map(({ peak }) => peak));
  }, SAMPLE_INTERVAL_MS);
  return () => {
    clearInterval(timer);
    return highest;
  };
}

export function sizeOnDisk(folder) {
  return readdirSync(folder, { recursive: true })
    .map((path) => statSync(join(folder, path), { throwIfNoEntry: false }))
    .reduce((sum, stats) => sum + (stats?.isFile() ? stats.size : 0), 0);
}
