/** Sample projects, with the reports that real tools wrote for them. */
import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { GivenReports } from '../../src/analysis/runtime/runs.js';
import { summarizeRuns } from '../../src/app/runtime.js';
import type { ToolContext } from '../../src/toolkit/tool.js';
import { openProject } from '../support/ask.js';
import { temporaryFolder } from '../support/txtar.js';

export function sample(name: string) {
  return readFileSync(join(import.meta.dirname, 'samples', name), 'utf8');
}

/** An archive with all its files moved into a folder. */
export function inFolder(folder: string, archive: string) {
  return archive.replace(/^-- (.+) --$/gm, `-- ${folder}/$1 --`);
}

export function useScratchRecords() {
  const folder = temporaryFolder();
  vi.stubEnv('SEXTANT_DATA_DIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  return folder;
}

export async function measuredProject(archive: string) {
  const dataFolder = useScratchRecords();
  const opened = await openProject(archive);
  let clock = Date.now();
  const context = () => ({ snapshot: opened.snapshot(), project: opened.project }) as ToolContext;
  /** Each write is a second after the one before, whatever the file system's clock can tell apart. */
  const write = async (path: string, content: string | Uint8Array) => {
    const file = join(opened.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    clock += 1000;
    utimesSync(file, new Date(clock), new Date(clock));
    await opened.refresh();
  };
  const show = async (given?: GivenReports) =>
    (await summarizeRuns(context(), given)).data as Record<string, ReturnType<typeof JSON.parse>>;
  const about = (symbol: string) => opened.data('get_symbol_context', { symbol });
  const notesOf = (rows: { id?: string; name?: string; run_note: string }[]) =>
    rows.map(({ id, name, run_note }) => [id ?? name, run_note]);
  return {
    ...opened,
    dataFolder,
    context,
    write,
    show,
    about,
    edit: (path: string, change: (text: string) => string) =>
      write(path, change(readFileSync(join(opened.root, path), 'utf8'))),
    coverage: async (symbol: string) => (await about(symbol)).measured?.text,
    /** The note on each failing or flaky test. */
    troubles: async () => {
      const { failed_tests, flaky_tests } = await show();
      return Object.fromEntries(notesOf([...failed_tests, ...flaky_tests]));
    },
  };
}

let runs = 0;

/** A report of its own, as a real one is by its times. Each case is its class, its name and what it holds. */
export function junit(...cases: [className: string, name: string, inside?: string][]) {
  const elements = cases.map(
    ([className, name, inside = '']) => `<testcase classname="${className}" name="${name}">${inside}</testcase>`,
  );
  return `<testsuite name="all" time="0.${++runs}1">${elements.join('\n')}</testsuite>`;
}

export const FAILURE = '<failure message="secret"/>';
