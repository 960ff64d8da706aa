import { GitCompareArrows } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTool } from '../../api/queries';
import { Button } from '../../components/buttons';
import { Page, Stat, Stats } from '../../components/page';
import { Empty, Loaded, Notes } from '../../components/states';
import { counted, labelOf, number } from '../../lib/format';
import { hrefWith, navigate, usePlace } from '../../lib/location';
import { useWorkspace } from '../../shell/workspace';
import type { Change } from './change-answer';
import { ChangedFiles, ChangedSymbols, Surroundings } from './change-contents';
import { ChangedDependencies } from './change-dependencies';
import { Copies, Problems } from './change-problems';
import { VerifyPlan, type Refs } from './verify-plan';
import './review.css';

/** A comparison can take seconds, so it waits for the button and does not follow the typing. */
function RefsForm({ refs: { base, head }, isTeam }: { readonly refs: Refs; readonly isTeam: boolean }): ReactNode {
  return (
    <form
      key={`${base} ${head}`}
      className="row refs"
      onSubmit={(event) => {
        event.preventDefault();
        const given = [...new FormData(event.currentTarget)].map(([name, value]) => [name, (value as string).trim()]);
        navigate(hrefWith(Object.fromEntries(given) as Record<string, string>));
      }}
    >
      <label className="row">
        Base
        <input
          name="base"
          defaultValue={base}
          required={isTeam}
          placeholder={isTeam ? 'Branch or commit' : 'Upstream'}
          spellCheck={false}
        />
      </label>
      <label className="row">
        Head
        <input
          name="head"
          defaultValue={head}
          required={isTeam}
          placeholder={isTeam ? 'Branch or commit' : 'Working tree'}
          spellCheck={false}
        />
      </label>
      <Button type="submit">Compare</Button>
    </form>
  );
}

function Summary({ change: { risk, summary, totals = {} } }: { readonly change: Change }): ReactNode {
  const { changed, added, removed, broken, exported_untested: untested } = summary;
  const introduced = (totals.security_introduced ?? 0) + (totals.vulnerabilities_introduced ?? 0);
  return (
    <Stats>
      <Stat
        label="Risk"
        value={labelOf(risk)}
        tone={risk === 'high' ? 'bad' : risk === 'medium' ? 'warning' : undefined}
        detail={`${counted(summary.direct_users, 'direct user')}, ${number(summary.indirect_users)} indirect`}
      />
      <Stat label="Symbols" value={changed + added + removed} detail={`In ${counted(summary.files, 'changed file')}`} />
      <Stat
        label="Broken references"
        value={broken}
        tone={broken > 0 ? 'bad' : undefined}
        detail={totals.possibly_broken ? `${number(totals.possibly_broken)} more may be` : undefined}
      />
      <Stat
        label="Public and untested"
        value={untested}
        tone={untested > 0 ? 'warning' : undefined}
        detail={`Tests found in ${counted(summary.test_files, 'file')}`}
      />
      <Stat
        label="New security findings"
        value={introduced}
        tone={introduced > 0 ? 'bad' : undefined}
        detail={`${number((totals.security_fixed ?? 0) + (totals.vulnerabilities_fixed ?? 0))} fixed`}
      />
    </Stats>
  );
}

export default function ChangePage(): ReactNode {
  const { base, head } = usePlace().params;
  const [refs, isTeam] = [{ base, head }, useWorkspace().server.mode === 'team'];
  const isNamed = !isTeam || (base !== undefined && head !== undefined);
  const query = useTool<Change>('get_pr_context', refs, { enabled: isNamed });
  const label = query.error ? undefined : query.data?.change;
  return (
    <Page
      title="Change"
      description={label ? `Compared: ${label}` : 'What a change touches, what it breaks, and what to run.'}
      actions={<RefsForm refs={refs} isTeam={isTeam} />}
    >
      {isNamed ? (
        <Loaded query={query}>
          {(change) =>
            change.summary.files === 0 ? (
              <>
                <Notes of={change} />
                <Empty icon={GitCompareArrows} title="Nothing has changed">
                  {base === undefined
                    ? 'Save an edit, and it shows here. For work that is already committed, give the branch or commit that it started from as the base.'
                    : 'The two sides hold the same files. Choose another base or head.'}
                </Empty>
              </>
            ) : (
              <>
                <Summary change={change} />
                <Notes of={change} />
                <div className="with-aside">
                  <div className="stack loose">
                    <Problems query={query} />
                    <ChangedDependencies query={query} />
                    <VerifyPlan refs={refs} />
                    <ChangedSymbols query={query} />
                    <Copies query={query} />
                  </div>
                  <div className="stack loose">
                    <ChangedFiles query={query} />
                    <Surroundings query={query} />
                  </div>
                </div>
              </>
            )
          }
        </Loaded>
      ) : (
        <Empty icon={GitCompareArrows} title="Choose what to compare">
          A team server has no working tree. Give a base and a head above, such as <code>HEAD~1</code> and{' '}
          <code>HEAD</code>.
        </Empty>
      )}
    </Page>
  );
}
