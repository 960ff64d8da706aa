/** What to try when nothing matched. */
import type { Part } from '../../../toolkit/report.js';
import { clipped, counted } from '../../../toolkit/wording.js';
import type { Query } from './arguments.js';
import type { Scan } from './scan.js';

const CONDITIONS = ['inside_kind', 'has_kind', 'has_descendant_kind', 'follows', 'precedes'] as const;
const MAX_SAMPLE_LENGTH = 200;

export function hintFor(query: Query, { searched, parsed }: Scan): string {
  const { pattern = '' } = query;
  const conditions = CONDITIONS.filter((name) => query[name]);
  if (searched === 0) return 'no file here could be searched in that language; check "lang" and "paths"';
  if (/\\[wsdb.(]|\.[*+]|^\w+(?:\|\w+)+$/.test(pattern))
    return 'a pattern is code, not a regular expression; use $NAME for any node, or grep';
  if (/\$[a-z]/.test(pattern) && !/\$[A-Z]/.test(pattern)) return 'a metavariable is written in capitals: $NAME';
  if (/\w\$[A-Z]|\$[A-Z]+[a-z]/.test(pattern))
    return 'a metavariable stands for a whole node, not part of a name; use a rule with `regex`';
  if (parsed === 0) return 'no file holds all the names that it needs; check their spelling, or find them with grep';
  const held = parsed < searched ? `its words are in ${counted(parsed, 'file')}, in another shape; ` : '';
  if (query.has_kind) return `${held}has_kind looks only at children; try has_descendant_kind`;
  if (conditions.length > 0) return `${held}try it without ${conditions.join(' and ')}`;
  if (query.rule) return `${held}\`inside\` and \`has\` look one level only, unless they have \`stopBy: end\``;
  if (/\(\)|[(,]\s*\$[A-Z_]\w*\s*\)/.test(pattern))
    return `${held}each $NAME is exactly one argument, and $$$ is any number of them`;
  return `${held}a declaration's modifiers and types are part of its shape; try a smaller pattern, or strictness=relaxed`;
}

export function noMatchParts(query: Query, found: Scan): Part[] {
  const hint = hintFor(query, found);
  const [lang] = found.grammars;
  const source = clipped(
    query.pattern?.replace(/\$+([A-Z_]\w*)|\$\$\$/g, (_, name?: string) => name ?? 'x') ?? '',
    MAX_SAMPLE_LENGTH,
  );
  const dump = lang && { tool: 'ast_grep_dump', arguments: { lang, source: source || 'the code that should match' } };
  const compare = dump ? `\ncompare its tree with the code's: ast_grep_dump ${JSON.stringify(dump.arguments)}` : '';
  const where = `${counted(found.searched, 'file')}${lang ? ` (${found.grammars.join(', ')})` : ''}`;
  const text = `no match in ${where}`;
  const brief = { text, data: { files_searched: found.searched } };
  return [{ text: `${text}\nhint: ${hint}${compare}`, data: { ...brief.data, hint, suggested_dump: dump }, brief }];
}
