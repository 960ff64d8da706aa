/** What a diagram shows, whichever language it is written in. */
import type { GraphRecord } from '../../app/types.js';
import { counted } from '../../app/wording.js';
import type { Evidence } from '../../facts/links.js';
import { neighbourhoodOf, type Reach } from '../../graph/neighbourhood.js';
import type { Snapshot } from '../../graph/snapshot.js';
import { findSymbol } from '../../toolkit/symbol-lookup.js';

export interface Box {
  readonly type: 'box';
  readonly id: string;
  readonly lines: readonly string[];
  readonly isCentre: boolean;
}

export interface Arrow {
  readonly type: 'arrow';
  readonly source: string;
  readonly target: string;
  readonly label: string;
  /** It may be taken, or is a guess. */
  readonly isDashed: boolean;
}

export interface Drawing {
  readonly shapes: Iterable<Box | Arrow>;
  /** What the shapes leave out. */
  readonly notes: readonly string[];
}

export interface Centre extends Reach {
  readonly symbol: string;
}

interface Sites {
  readonly kind: string;
  readonly evidence: Evidence;
  readonly sites: number;
}

/** No renderer draws a control character, and SVG cannot hold most of them, so each becomes its picture. */
export function visible(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => {
    const code = control.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\uFFFD';
  });
}

function boxOf(id: string, file: string, line: number, isCentre: boolean): Box {
  return { type: 'box', id, lines: id === file ? [file] : [id.slice(file.length + 1), `${file}:${line}`], isCentre };
}

function arrowOf(source: string, target: string, { kind, evidence, sites }: Sites): Arrow {
  const isGuess = evidence === 'inferred';
  const label = `${kind.replace('_', ' ')}${sites > 1 ? ` x${sites}` : ''}${isGuess ? ' (guess)' : ''}`;
  return { type: 'arrow', source, target, label, isDashed: isGuess || kind === 'may_call' || kind === 'dispatches_to' };
}

/** A file's edges come together, so only one file's are held while their sites are counted. */
function* shapesOf(records: Iterable<GraphRecord>): Generator<Box | Arrow> {
  const pending = new Map<string, Sites & { source: string; target: string }>();
  function* flush(): Generator<Arrow> {
    for (const each of pending.values()) yield arrowOf(each.source, each.target, each);
    pending.clear();
  }
  for (const record of records) {
    if (record.type === 'symbol') {
      yield* flush();
      yield boxOf(record.id, record.file, record.line, false);
    } else {
      const key = [record.source, record.target, record.kind, record.evidence].join('\0');
      pending.set(key, { ...record, sites: (pending.get(key)?.sites ?? 0) + 1 });
    }
  }
  yield* flush();
}

export function drawWhole(records: Iterable<GraphRecord>): Drawing {
  return { shapes: shapesOf(records), notes: [] };
}

/** Throws `InputError` for an unknown or ambiguous symbol. */
export function drawAround(snapshot: Snapshot, { symbol, ...reach }: Centre): Drawing {
  const subject = findSymbol(snapshot, symbol);
  const { centre, relations, omitted, unresolved } = neighbourhoodOf(snapshot, subject.declarations, reach);
  const symbols = new Set([subject.symbol, ...relations.flatMap(({ source, target }) => [source, target])]);
  return {
    shapes: [
      ...[...symbols].map((each) => boxOf(each.id, each.file.path, each.line, centre.has(each))),
      ...relations.map((each) => arrowOf(each.source.id, each.target.id, each)),
    ],
    notes: [
      ...subject.notices.map(({ note }) => note),
      ...(omitted > 0 ? [`${counted(omitted, 'more arrow')} left out; raise --limit`] : []),
      ...(unresolved > 0 ? [`${counted(unresolved, 'site')} in it or with its name did not resolve`] : []),
    ],
  };
}
