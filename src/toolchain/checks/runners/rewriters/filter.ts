/** Makes a rewriter of a tool that filters standard input. Invariant: the tool is never asked to write a file. */
import { isUtf8 } from 'node:buffer';
import type { CheckedWorkspace, Rewriter } from '../../checker.js';
import { failureOf, run, type Output } from '../run.js';
import { argumentFor, Placement, type Folder, type Tool } from '../tool.js';

export interface Filter extends Tool {
  /** `file` is from the folder, and starts with `./`. */
  args(file: string, folder: Folder): readonly string[];
  /** The exit codes, other than 0, by which it says that problems remain in the text that it gives. */
  readonly findingCodes?: readonly number[];
  /** Its text is then refused if it lacks a character, beyond ASCII, that the file has. */
  readonly mayReplaceCharacters?: boolean;
  /** The new text, or undefined to keep the old. The default is all that it printed. */
  textIn?(output: Output): string | undefined;
}

const TIME_LIMIT_MS = 60_000;
const BYTE_ORDER_MARK = '\uFEFF';

function rewrittenBy(filter: Filter, output: Output): string | undefined {
  if (output.code !== 0 && !filter.findingCodes?.includes(output.code)) throw failureOf(output);
  let text: string | undefined;
  try {
    text = filter.textIn ? filter.textIn(output) : output.stdout;
  } catch {
    throw failureOf(output, `exited with code ${output.code} and no text that can be read`);
  }
  if (text?.trim() === '') throw failureOf(output, 'gave no text');
  return text;
}

function rewriterOf(filter: Filter, kind: Rewriter['kind'], placement: Placement): Rewriter {
  return {
    name: filter.name,
    kind,
    covers: (path) => placement.folderFor(path) !== undefined,
    locate: () => placement.locate(),
    async rewrite(path, bytes, signal) {
      const folder = placement.folderFor(path);
      if (!folder) throw new Error(`is not set up for ${path}`);
      // Most tools would put a replacement character for each byte that they cannot decode.
      if (!isUtf8(bytes) || bytes.includes(0)) throw new Error('was not run, as the file is not UTF-8');
      const whole = Buffer.from(bytes).toString();
      if (whole.trim() === '') return bytes;
      // Some tools drop the mark on standard input, even from a file that they ignore.
      const mark = whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
      const launch = placement.launch(folder, filter.args(argumentFor(folder, path), folder));
      const output = await run(launch, { input: whole.slice(mark.length), timeLimitMs: TIME_LIMIT_MS, signal });
      const text = rewrittenBy(filter, output);
      if (text === undefined) return bytes;
      const unusual = filter.mayReplaceCharacters ? new Set(whole.match(/[^\p{ASCII}\s]/gu)) : [];
      const lost = [...unusual].find((character) => !text.includes(character));
      if (lost) throw new Error(`would lose the character ${lost}; a newer version may keep it`);
      return Buffer.from(text.startsWith(mark) ? text : mark + text);
    },
  };
}

export function fixersOf(filters: readonly Filter[], workspace: CheckedWorkspace): Rewriter[] {
  return filters.map((filter) => rewriterOf(filter, 'fix', new Placement(filter, workspace)));
}

/** A file has one formatter: that whose configuration is nearest, and of several in one folder the first. */
export function formattersOf(filters: readonly Filter[], workspace: CheckedWorkspace): Rewriter[] {
  const rivals = filters.map((filter) => ({ filter, placement: new Placement(filter, workspace) }));
  const chosenFor = (path: string): Filter | undefined => {
    const depths = rivals.map(({ placement }) => placement.folderFor(path)?.path.length ?? -1);
    const nearest = Math.max(...depths);
    return nearest < 0 ? undefined : filters[depths.indexOf(nearest)];
  };
  return rivals.map(({ filter, placement }) => ({
    ...rewriterOf(filter, 'format', placement),
    covers: (path) => chosenFor(path) === filter,
  }));
}
