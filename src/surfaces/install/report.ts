/** What the commands of this folder print. */
import { InputError } from '../../workspace/input-error.js';
import type { Outcome } from './addition.js';
import type { Client } from './client.js';
import type { Machine } from './machine.js';
import { shown } from './places.js';

export interface Report {
  readonly text: string;
  /** Why the command failed, as one line. What it did all the same is in the text. */
  readonly failure?: string | undefined;
}

export interface Row {
  readonly cells: readonly string[];
  /** Lines under it. */
  readonly notes: readonly string[];
}

export interface Finding {
  readonly status: 'ok' | 'warning' | 'failed' | 'skipped' | 'absent';
  readonly message: string;
  readonly remedy?: string;
}

export type Check = Finding & { readonly client: Client; readonly scope?: string; readonly file?: string };

const VERBS: Readonly<Record<Outcome, readonly [done: string, planned: string]>> = {
  added: ['added to', 'would be added to'],
  updated: ['updated in', 'would be updated in'],
  unchanged: ['up to date in', 'up to date in'],
  removed: ['removed from', 'would be removed from'],
  absent: ['not in', 'not in'],
};

export function verbFor(outcome: Outcome, dryRun: boolean): string {
  return VERBS[outcome][dryRun ? 1 : 0];
}

/** What is wrong with a file, as the rest of a sentence that starts with its name. Anything else is thrown on. */
export function faultOf(error: unknown): string {
  if (error instanceof InputError && error.code === 'bad_file') return error.message;
  throw error;
}

/** Cells quote files and programs that may come from a repository, so they must not steer the terminal. */
export function tableOf(rows: readonly Row[]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map(({ cells }) => cells[column]?.length ?? 0));
  return rows
    .flatMap(({ cells, notes }) => [
      cells.map((cell, column) => (column === cells.length - 1 ? cell : cell.padEnd(widthOf(column)))).join('  '),
      ...notes.map((note) => `${' '.repeat(widthOf(0))}  ${note}`),
    ])
    .map((line) => line.replace(/\p{Cc}/gu, ' '));
}

export function findingsTable(checks: readonly Check[], machine: Machine): string {
  const rows = checks.map(({ client, status, file, message, remedy }) => ({
    cells: [status, client.title, file === undefined ? message : `${shown(file, machine)}: ${message}`],
    notes: remedy === undefined ? [] : [`To mend: ${remedy}`],
  }));
  return tableOf(rows).join('\n');
}
