/** What all commands have in common. */
import { type Command, InvalidArgumentError } from 'commander';

export interface JsonFlag {
  readonly json?: boolean;
}

/** `--root` belongs to the program, which reads it before or after any command. */
export function rootOf(program: Command): string | undefined {
  return program.opts<{ root?: string }>().root;
}

export function examples(...lines: string[]): string {
  return `\n${lines.length === 1 ? 'Example' : 'Examples'}:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}

/** A list is written with commas, or by repeating its flag. */
export function addToList(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())].filter((item) => item !== '');
}

/** For a list of paths, which may hold commas. */
export function addWhole(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export const portNumber = wholeNumber(0, 65_535);

function trueOrFalse(word: string): boolean {
  if (word === 'true' || word === 'false') return word === 'true';
  throw new InvalidArgumentError('Give true or false.');
}

export function withSwitches(command: Command): Command {
  return command
    .option('--allow-catalog <true|false>', 'false removes the tools that propose, link and annotate', trueOrFalse)
    .option('--allow-memory <true|false>', 'false removes the memory toolset', trueOrFalse);
}

export const TYPED_HELP = 'run the compiler tier on the files that are not typed yet; needs `sextant trust`';
