/**
 * Finds the lines that match a pattern.
 *
 * Invariant: the matches are those in each file's decoded text, whichever engine found them. Ripgrep searches the clean
 * files, and JavaScript the others, or all of them when ripgrep fails.
 */
import { comparePaths } from '../../workspace/paths.js';
import { badRegex, regexOf, requireOneLine } from './dialect.js';
import { compileFileGlob } from './file-glob.js';
import type { Scan, TextQuery } from './model.js';
import { RipgrepFailure, scanWithRipgrep } from './ripgrep.js';
import { runJob } from './run-job.js';
import type { Forms } from './unclean-files.js';

export interface TextResult extends Scan {
  /** Why ripgrep was not the engine, if it was not. */
  readonly fallbackReason?: string;
}

export interface SearchHelp {
  /** Asked once ripgrep has finished. */
  readonly forms: () => Promise<Forms>;
  readonly signal: AbortSignal | undefined;
}

async function withRipgrep(query: TextQuery, { forms: readForms, signal }: SearchHelp): Promise<Scan> {
  const { glob, pattern } = query;
  const raw = await scanWithRipgrep(query, glob === undefined ? undefined : compileFileGlob(glob).name, signal);
  const forms = await readForms();
  let files = raw.files.filter(({ path }) => !forms.has(path));
  let unclean = [...forms].flatMap(([path, form]) => (form === 'unclean' ? path : []));
  if (glob !== undefined) {
    const paths = [...files.map(({ path }) => path), ...unclean];
    const selected = new Set(paths.length === 0 ? [] : await runJob('select', { glob, paths }, signal));
    files = files.filter(({ path }) => selected.has(path));
    unclean = unclean.filter((path) => selected.has(path));
  }
  const canScan = unclean.length > 0 && regexOf(pattern) instanceof RegExp;
  const rest = canScan ? await runJob('scan', { ...query, paths: unclean }, signal) : { files: [], unread: unclean };
  return { files: [...files, ...rest.files], unread: [...raw.unread, ...rest.unread] };
}

async function withEitherEngine(query: TextQuery, help: SearchHelp): Promise<TextResult> {
  try {
    return await withRipgrep(query, help);
  } catch (error) {
    if (!(error instanceof RipgrepFailure)) throw error;
    const regex = regexOf(query.pattern);
    if (!(regex instanceof RegExp)) throw error.syntaxError === undefined ? regex : badRegex(error.syntaxError);
    return { ...(await runJob('scan', query, help.signal)), fallbackReason: error.message };
  }
}

/** Files come in the order of their paths. Throws `InputError` for a pattern that is bad or too slow. */
export async function searchText(query: TextQuery, help: SearchHelp): Promise<TextResult> {
  requireOneLine(query.pattern);
  const result = await withEitherEngine(query, help);
  return {
    ...result,
    files: result.files.toSorted((a, b) => comparePaths(a.path, b.path)),
    unread: [...new Set(result.unread)].sort(),
  };
}
