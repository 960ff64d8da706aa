/** The code rules of the security report. docs/security-rules.md says how a flow is traced. */
import type { EdgeKind } from '../../../facts/links.js';
import { compareText, type FileInfo } from '../../../graph/model.js';
import type { Snapshot } from '../../../graph/snapshot.js';
import type { Pacer } from '../../../indexer/progress.js';
import type { CodeScan, SecurityFinding, SensitiveOperation } from '../model.js';
import { mayAliasLibrary } from './names.js';
import { isStorage, Program } from './program.js';
import { readsAsSql } from './shapes.js';
import { flowInto, namedCallsOf, shownName } from './sinks.js';
import { TABLES } from './tables/index.js';
import { FLOW_RULES } from './tables/table.js';
import { weaknessesIn } from './weaknesses.js';

export const COVERED_FAMILIES: ReadonlySet<string> = new Set(Object.keys(TABLES));

const CALLS: ReadonlySet<EdgeKind> = new Set(['calls']);

// Both sides of a change share the files that it left alone.
const sinkWords = new WeakMap<FileInfo, boolean>();

function hasSinkWord(snapshot: Snapshot, path: string): boolean {
  const info = snapshot.files.get(path)?.info;
  const table = info && !info.isTest ? TABLES[info.family] : undefined;
  if (!info || !table) return false;
  const hasWord = sinkWords.get(info) ?? snapshot.linesOf(path).some((line) => table.words.test(line));
  sinkWords.set(info, hasWord);
  return hasWord;
}

/** Another file may give a sink a new name, as `run = os.system` does. */
function callsAlias(program: Program, path: string): boolean {
  const info = program.snapshot.files.get(path)?.info;
  if (!info || info.isTest || !COVERED_FAMILIES.has(info.family)) return false;
  return program.snapshot
    .edgesOfKinds(path, CALLS)
    .some(({ target }) => isStorage(target) && mayAliasLibrary(program, target));
}

/** The findings whose harmful call lies in these files, wherever the value comes from. */
export async function scanCode(snapshot: Snapshot, paths: readonly string[], pacer: Pacer): Promise<CodeScan> {
  const program = new Program(snapshot);
  const findings = new Map<string, SecurityFinding>();
  const incomplete: string[] = [];
  const add = (finding: SecurityFinding | undefined): void => {
    if (!finding) return;
    const key = `${finding.path}:${finding.line}:${finding.rule}`;
    if ((findings.get(key)?.severity ?? 'low') === 'low') findings.set(key, finding);
  };
  for (const path of paths) {
    if (pacer.isDue) await pacer.pause();
    if (!hasSinkWord(snapshot, path) && !callsAlias(program, path)) continue;
    const unit = await pacer.unlessClosed(program.unitOf(path));
    let isComplete = unit !== undefined && !unit.form.isPartial;
    try {
      if (unit) {
        const calls = await namedCallsOf(program, unit);
        weaknessesIn(snapshot, unit, calls).forEach(add);
        for (const call of calls) {
          if (pacer.isDue) await pacer.pause();
          if (call.sinks.length > 0) add(await flowInto(program, unit, call));
        }
      }
    } catch (error) {
      // An expression that is nested more deeply than this thread's stack allows.
      if (!(error instanceof RangeError)) throw error;
      isComplete = false;
    }
    if (!isComplete) incomplete.push(path);
  }
  const sorted = [...findings.values()].sort(
    (a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.rule, b.rule),
  );
  return { findings: sorted, incomplete };
}

export async function sensitiveOperationsIn(snapshot: Snapshot, path: string): Promise<readonly SensitiveOperation[]> {
  const program = new Program(snapshot);
  const unit = hasSinkWord(snapshot, path) ? await program.unitOf(path) : undefined;
  if (!unit) return [];
  const operations: SensitiveOperation[] = [];
  for (const { call, name, sinks } of await namedCallsOf(program, unit)) {
    const sink = sinks.find(({ needsSql }) => !needsSql || readsAsSql(unit, call.args));
    const isCrypto = unit.table.weakCalls.some(
      ({ weakness, callee }) => weakness !== 'random' && weakness !== 'tls' && callee.test(name),
    );
    const kind = sink ? FLOW_RULES[sink.rule].kind : isCrypto ? 'crypto' : undefined;
    if (kind) operations.push({ kind, path, line: call.line, call: shownName(call, name) });
  }
  return operations.sort((a, b) => a.line - b.line);
}
