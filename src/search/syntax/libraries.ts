/** Where each grammar's compiled parser is: in ast-grep, shipped with Sextant, or added by the user. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { assetPath } from '../../languages/common/asset-path.js';
import { findExtra, isExtraName } from '../../toolchain/extras/extras.js';
import { GRAMMARS, TRAITS, type Grammar } from './grammars.js';
import type { Libraries } from './protocol.js';

const SYSTEMS: Readonly<Record<string, string>> = { linux: 'Linux', darwin: 'macOS', win32: 'Windows' };
const PARSER = `prebuilds/prebuild-${SYSTEMS[process.platform]}-${process.arch.toUpperCase()}/parser.so`;

/** The build lays out a shipped grammar as its package does. */
function folderOf(grammar: Grammar): string | undefined {
  const shipped = assetPath(`syntax-grammars/${grammar}`);
  if (existsSync(shipped)) return shipped;
  const extra = `ast-grep-${grammar}`;
  return isExtraName(extra) ? findExtra(extra) : undefined;
}

/** Looked for at each search, so that a running server sees a grammar that was added. */
export function findLibraries(): Libraries {
  return Object.fromEntries(
    GRAMMARS.flatMap((grammar) => {
      const folder = TRAITS[grammar].builtIn ? undefined : folderOf(grammar);
      if (folder === undefined || !existsSync(join(folder, PARSER))) return [];
      return [[grammar, { parser: join(folder, PARSER), nodeTypes: join(folder, 'src/node-types.json') }]];
    }),
  );
}

/** Undefined for a grammar that can be used. */
export function whyUnavailable(grammar: Grammar, libraries: Libraries): string | undefined {
  if (TRAITS[grammar].builtIn || libraries[grammar]) return undefined;
  if (folderOf(grammar)) return `ast-grep has no ${grammar} grammar for ${process.platform} on ${process.arch}`;
  return `the ${grammar} grammar is not installed; run \`sextant add ast-grep-${grammar}\``;
}
