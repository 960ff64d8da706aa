/** The fields that choose a repository's files, on one machine and on a team server. */
import type { ReactNode } from 'react';
import { Disclosure } from '../../components/disclosure';
import { Field } from '../../components/form';
import { WithCommands } from '../../components/states';
import './settings.css';

export interface Patterns {
  readonly include: readonly string[];
  readonly exclude: readonly string[];
}

const ALWAYS_EXCLUDED = [
  'What git ignores, and the `.git` folder',
  'Untracked `node_modules`, `site-packages` and Python virtual environments',
  'Binary files, and minified ones such as `*.min.js`',
  'Files over 4 MB, unless `max_file_bytes` says otherwise',
  'Links that lead out of the repository, and its other worktrees',
  'From search by meaning only: generated and vendored code, lock files, data and secrets',
];

/** Undefined when there are none. */
export function patternsIn(text: string | undefined): string[] | undefined {
  return text?.match(/\S(?:.*\S)?/g) ?? undefined;
}

export function PatternFields({ saved }: { readonly saved?: Patterns }): ReactNode {
  return (
    <>
      <div className="field-pair">
        <Field
          name="include"
          label="Include"
          rows={3}
          defaultValue={saved?.include.join('\n')}
          hint="One pattern a line, as in .gitignore. None means all files."
        />
        <Field
          name="exclude"
          label="Exclude"
          rows={3}
          defaultValue={saved?.exclude.join('\n')}
          hint={<WithCommands text="Such as `fixtures/` or `*.snap.ts`." />}
        />
      </div>
      <Disclosure label="Always excluded">
        <ul className="bullets muted small">
          {ALWAYS_EXCLUDED.map((line) => (
            <li key={line}>
              <WithCommands text={line} />
            </li>
          ))}
        </ul>
      </Disclosure>
    </>
  );
}

export function PatternList({ patterns }: { readonly patterns: readonly string[] }): ReactNode {
  return (
    <span className="row">
      {patterns.map((pattern, at) => (
        <code key={at}>{pattern}</code>
      ))}
    </span>
  );
}
