/** How a package's script starts a runner: its variables and options, without the files that it lists. */

export interface Invocation {
  readonly variables: Readonly<Record<string, string>>;
  /** The program that loads the runner's script, with its options, as in `node --experimental-vm-modules`. */
  readonly launcher: readonly string[];
  readonly options: readonly string[];
  /** Whether running the script with more arguments does just what they ask. */
  readonly takesArguments: boolean;
}

const TOKEN = /&&|\|\||[;|&]|(?:[^\s"';|&\\]|\\.|"(?:[^"\\]|\\.)*"|'[^']*')+/g;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
// Any other option is taken to own the word that follows it.
const SWITCH =
  /^-(?:[ibuAw]|-(?:no-.*|experimental-(?!loader|test-isolation).*|test|test-only|test-force-exit|run|ci|recursive|exit|bail|silent|verbose|colors?|globals|parallel|runInBand|passWithNoTests|forceExit|detectOpenHandles|check-leaks|forbid-only|full-trace|enable-source-maps|expose-gc|typecheck|watch(?:All)?|coverage|ui))$/;
// Watching never ends, a part of the suite misses any threshold of coverage, and a filter would fight the plan's.
const UNWANTED =
  /^-(?:[gtu]|-(?:watch(?:All)?|ui|update(?:Snapshot)?|coverage.*|collectCoverage.*|(?:experimental-)?test-coverage.*|spec|grep|testNamePattern|testPathPatterns?|test-name-pattern))(?:=|$)/;

function unquoted(token: string): string {
  return token.replace(
    /"((?:[^"\\]|\\.)*)"|'([^']*)'|\\(.)/g,
    (_, double?: string, single?: string, escaped?: string) =>
      double === undefined ? (single ?? escaped ?? '') : double.replace(/\\(["\\])/g, '$1'),
  );
}

function commandsIn(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const token of script.match(TOKEN) ?? []) {
    if (/^[;|&]/.test(token)) commands.push([]);
    else commands.at(-1)?.push(unquoted(token));
  }
  return commands;
}

/** Only a shell knows what such a word stands for. */
function isComputed(word: string): boolean {
  return /[$`]/.test(word);
}

function optionsIn(words: readonly string[]): string[] {
  return words.flatMap((word, at) => {
    if (!word.startsWith('-') || word === '--') return [];
    const next = words[at + 1] ?? '-';
    const option = word.includes('=') || SWITCH.test(word) || next.startsWith('-') ? [word] : [word, next];
    return UNWANTED.test(word) || option.some(isComputed) ? [] : option;
  });
}

/** Undefined for a script that does not start the program. */
export function invocationIn(script: string, program: RegExp): Invocation | undefined {
  const commands = commandsIn(script);
  for (const words of commands) {
    const at = words.findIndex((word) => program.test(word));
    const [before, after] = [words.slice(0, at), words.slice(at + 1)];
    if (at < 0 || after[0] === 'bench' || before[0] === 'echo') continue;
    const settings = before.flatMap((word) => {
      const [, name, value = ''] = ASSIGNMENT.exec(word) ?? [];
      return name === undefined || isComputed(value) ? [] : [[name, value] as const];
    });
    const wrappers = before.filter((word) => !ASSIGNMENT.test(word) && word !== 'cross-env');
    const options = optionsIn(after);
    const isPlain = options.length === after.length - Number(after[0] === 'run');
    return {
      variables: Object.fromEntries(settings),
      launcher: wrappers[0] === 'node' ? [...wrappers, ...words.slice(at, at + 1)] : [],
      options,
      takesArguments: commands.length === 1 && isPlain && (wrappers.length === 0 || wrappers[0] === 'node'),
    };
  }
  return undefined;
}
