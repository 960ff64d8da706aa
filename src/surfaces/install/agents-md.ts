/** `sextant mcp agents-md`: the rules for agents, as a block of the project's AGENTS.md. */
import { resolve } from 'node:path';
import { agentRules } from '../../app/agent-rules.js';
import { selectToolsets } from '../../app/tools/catalog.js';
import { InputError } from '../../workspace/input-error.js';
import { pathWithin } from '../../workspace/paths.js';
import { resolveRoot } from '../../workspace/root.js';
import { addTo, removeFrom, type Writing } from './addition.js';
import { withBlock, withoutBlock } from './formats/marked-block.js';
import { readTextFile } from './formats/text-file.js';
import { faultOf, verbFor, type Report } from './report.js';

export interface RulesOptions {
  readonly root: string | undefined;
  /** From the root. */
  readonly file: string;
  readonly profile: readonly string[];
  readonly remove: boolean;
  readonly dryRun: boolean;
}

export function writeRules({ file, profile, remove, dryRun, ...options }: RulesOptions): Report {
  const root = resolveRoot(options.root, process.cwd());
  const path = resolve(root, file);
  if (!pathWithin(root, path)) throw new InputError('invalid_argument', `--file must name a file inside ${root}.`);
  const rules = remove ? '' : agentRules(selectToolsets(profile));
  const writing: Writing = { owner: { scope: 'project', root }, dryRun };
  try {
    const block = { blank: '', add: (text: string) => withBlock(text, rules), remove: withoutBlock };
    const outcome = (remove ? removeFrom : addTo)(readTextFile(path), block, writing);
    const preview = dryRun && (outcome === 'added' || outcome === 'updated') ? `\n\n${withBlock('', rules)}` : '';
    return { text: `Sextant's rules: ${verbFor(outcome, dryRun)} ${path}${preview}` };
  } catch (error) {
    throw new InputError('bad_file', `${path} ${faultOf(error)}; it was left alone.`);
  }
}
