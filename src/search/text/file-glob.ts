/** A glob that chooses among the paths of a walk. Invariant: it only filters, so it reaches nothing by itself. */
import picomatch from 'picomatch';
import { InputError } from '../../workspace/input-error.js';
import { baseNameOf } from '../../workspace/paths.js';

export interface FileGlob {
  readonly matches: (path: string) => boolean;
  /** False for a folder that holds no match. */
  readonly mayLieIn: (folder: string) => boolean;
  /** A glob, plain enough for ripgrep to read alike, that the name of every match fits. */
  readonly name: string | undefined;
}

const PLAIN_NAME = /^(?:[\w.-]|\*(?!\*)|\{[\w.-]+(?:,[\w.-]+)+\})+$/;

function expressionOf(glob: string, written: string): RegExp {
  // Folders such as `app/(shop)` are common.
  const escaped = glob.replace(/[()|"]|(?<!\[)!/g, String.raw`\$&`);
  try {
    const options = { dot: true, posix: true, noextglob: true, windows: false, strictBrackets: true, debug: true };
    return picomatch.makeRe(escaped, { ...options, flags: 's' });
  } catch (error) {
    const cause = (error as Error).message.replace(/ - use .*/, '').split(/(?<=[a-z]\/?): (?!")/);
    throw new InputError('bad_glob', `"${written}" is not a valid glob: ${cause.at(-1)?.toLowerCase()}.`);
  }
}

/** Without a slash it matches names at any depth. With one it matches from the folder. A leading `!` inverts it. */
export function compileFileGlob(written: string): FileGlob {
  const slashed = written.replace(/\\(?![[\]{}])/g, '/');
  const isInverted = slashed.startsWith('!');
  const body = slashed.slice(isInverted ? 1 : 0);
  if (/^(?:[a-z]:|~)?\/|(?:^|\/)\.\.(?:\/|$)/i.test(body)) {
    const remedy = 'give the folder as the path, and a glob from there.';
    throw new InputError('bad_glob', `The glob "${written}" is absolute or holds ".."; ${remedy}`);
  }
  const glob = body.replace(/^(?:\.\/)+/, '').replace(/(?:^|(?<=\/))$/, '**');
  const expression = expressionOf(body.includes('/') ? glob : `**/${glob}`, written);
  const start = isInverted ? '' : (/^(?:[\w.-]+\/)+/.exec(glob)?.[0] ?? '');
  const name = baseNameOf(glob);
  return {
    matches: (path) => expression.test(path) !== isInverted,
    mayLieIn: (folder) => `${folder}/`.startsWith(start) || start.startsWith(`${folder}/`),
    name: !isInverted && PLAIN_NAME.test(name) && !name.includes('..') && name !== '*' ? name : undefined,
  };
}
