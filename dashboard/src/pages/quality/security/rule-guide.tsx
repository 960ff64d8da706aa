import type { ReactNode } from 'react';
import type { Answer } from '../../../api/answers';
import { useTool } from '../../../api/queries';
import { Snippet } from '../../../code/source';
import { OutsideLink } from '../../../components/links';
import { Facts } from '../../../components/page';
import { Loaded, Notes, WithCommands } from '../../../components/states';
import { labelOf } from '../../../lib/format';

interface Guide extends Answer {
  readonly cwe: number;
  readonly why?: string;
  readonly fix?: string;
  readonly examples?: readonly { readonly language: string; readonly kind: string; readonly code: string }[];
}

/** The tool takes the other extensions as names of languages. */
const LANGUAGES: Readonly<Record<string, string>> = { jsx: 'js', mjs: 'js', cjs: 'js', mts: 'ts', cts: 'ts' };

export function useRuleTitles(): (rule: string) => string {
  const { data } = useTool<Answer & { readonly rules?: readonly { readonly id: string; readonly title: string }[] }>(
    'rule_guide',
    { repo: undefined },
  );
  return (rule) => data?.rules?.find(({ id }) => id === rule)?.title ?? rule;
}

export function RuleGuide({ rule, file }: { readonly rule: string; readonly file: string }): ReactNode {
  const extension = /\.(\w+)$/.exec(file)?.[1];
  const language = extension && Object.hasOwn(LANGUAGES, extension) ? LANGUAGES[extension] : extension;
  const query = useTool<Guide>('rule_guide', { repo: undefined, rule, language });
  return (
    <Loaded query={query}>
      {(guide) => (
        <div className="stack">
          <Facts
            facts={{
              'Why it matters': guide.why && <WithCommands text={guide.why} />,
              'The fix': guide.fix && <WithCommands text={guide.fix} />,
              Weakness: (
                <OutsideLink href={`https://cwe.mitre.org/data/definitions/${guide.cwe}.html`}>
                  CWE-{guide.cwe}
                </OutsideLink>
              ),
            }}
          />
          <Notes of={guide} />
          <div className="columns">
            {guide.examples?.map(({ language: family, kind, code }) => (
              <div key={`${family} ${kind}`} className="stack tight">
                <strong className={`small ${kind === 'fixed' ? 'text-good' : 'text-bad'}`}>{labelOf(kind)}</strong>
                <Snippet text={code} kind={family} />
              </div>
            ))}
          </div>
        </div>
      )}
    </Loaded>
  );
}
