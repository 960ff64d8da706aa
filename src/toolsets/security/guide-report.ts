/** The answer of `rule_guide`. */
import { SECURITY_RULES } from '../../analysis/security/catalogue.js';
import { detail, section, type Part } from '../../toolkit/report.js';
import { quoted } from '../../toolkit/wording.js';
import { InputError } from '../../workspace/input-error.js';

const FAMILIES: Readonly<Record<string, string>> = {
  javascript: 'typescript',
  js: 'typescript',
  ts: 'typescript',
  tsx: 'typescript',
  vue: 'typescript',
  svelte: 'typescript',
  py: 'python',
  golang: 'go',
};

export function guideReport(written: string | undefined, language: string | undefined): Part[] {
  if (written === undefined) {
    const rows = section('rules', `rules: ${SECURITY_RULES.length}`, SECURITY_RULES, ({ id, cwe, title }) => ({
      text: `  ${id}  CWE-${cwe}  ${title}`,
      data: { id, cwe, title },
    }));
    return [{ name: 'rules', sections: [rows] }];
  }
  const wanted = written.trim().toLowerCase();
  const rule = SECURITY_RULES.find(({ id, cwe }) => [id, `cwe-${cwe}`, `${cwe}`].includes(wanted));
  if (!rule)
    throw new InputError(
      'invalid_argument',
      `There is no rule ${quoted(written)}; use one of ${SECURITY_RULES.map(({ id }) => id).join(', ')}.`,
    );
  const { id, cwe, title, why, fix } = rule;
  const name = language?.trim().toLowerCase() ?? '';
  const all = Object.entries(rule.examples);
  const own = all.filter(([family]) => family === name || family === FAMILIES[name]);
  const examples = (own.length > 0 ? own : all).flatMap(([family, example]) =>
    (['vulnerable', 'fixed'] as const).map((kind) => ({ language: family, kind, code: example[kind].trim() })),
  );
  const rows = section('examples', '', examples, (each) => ({
    text: `${each.kind}, ${each.language}:\n${each.code.replace(/^(?=.)/gm, '  ')}`,
    data: each,
  }));
  return [
    { text: `${id}  CWE-${cwe}  ${title}`, data: { id, cwe, title } },
    detail(`why: ${why}`, { why }),
    detail(`fix: ${fix}`, { fix }),
    { name: 'examples', sections: [rows] },
    ...(language !== undefined && own.length === 0
      ? [{ note: `there is no example in ${quoted(language)}, so these are the others` }]
      : []),
  ];
}
