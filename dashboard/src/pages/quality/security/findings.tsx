import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTool } from '../../../api/queries';
import { InlineCode } from '../../../code/source';
import { Level, Tested } from '../../../components/badges';
import { Disclosure } from '../../../components/disclosure';
import { SelectFilter, TextFilter } from '../../../components/form';
import { FileLink, Link, SymbolLink } from '../../../components/links';
import { Empty, Loaded, More } from '../../../components/states';
import { counted, number, sentence } from '../../../lib/format';
import { hrefWith, usePlace } from '../../../lib/location';
import { MIN_SEVERITIES, type Finding, type SecurityReport } from './answers';
import { RuleGuide, useRuleTitles } from './rule-guide';

export function ReachedFrom({
  names,
  count,
}: {
  readonly names: readonly string[];
  readonly count: number;
}): ReactNode {
  return (
    <span className="row small">
      {names.map((name, at) => (
        <code key={at}>{name}</code>
      ))}
      {count > names.length && <span className="muted">and {number(count - names.length)} more</span>}
    </span>
  );
}

function FindingRow({ finding, title }: { readonly finding: Finding; readonly title: string }): ReactNode {
  const { rule, severity, file, line, symbol, message, cwe, trace, reached_from, entry_points, tested } = finding;
  return (
    <li className="stack">
      <div className="row spread">
        <div className="row">
          <Level level={severity} />
          <strong>{title}</strong>
          {symbol && symbol !== file && <SymbolLink id={symbol} />}
          <FileLink file={file} line={line} />
        </div>
        {tested !== null && <Tested isTested={tested} />}
      </div>
      <p>{sentence(message)}</p>
      {trace.length > 0 && (
        <ol className="flow" aria-label="How the value gets there">
          {trace.map((step, at) => (
            <li key={at} className="row">
              <InlineCode text={step.text} kind={step.file} />
              <FileLink file={step.file} line={step.line} />
            </li>
          ))}
        </ol>
      )}
      {entry_points > 0 && (
        <div className="row">
          <span className="muted small">Reached from</span>
          <ReachedFrom names={reached_from} count={entry_points} />
        </div>
      )}
      {cwe !== null && (
        <Disclosure label="How to fix it">
          <RuleGuide rule={rule} file={file} />
        </Disclosure>
      )}
    </li>
  );
}

export function Findings(): ReactNode {
  const { severity, path, rule } = usePlace().params;
  const query = useTool<SecurityReport>('security_report', { min_severity: severity, path }, { keepsPrevious: true });
  const titleOf = useRuleTitles();
  const all = query.data?.findings ?? [];
  const total = Object.values(query.data?.counts?.findings ?? {}).reduce((sum, count) => sum + count, 0);
  const milder = total - (query.data?.totals?.findings ?? 0);
  const rules = new Set([...all.map((each) => each.rule), ...(rule ? [rule] : [])]);
  const shown = all.filter((each) => each.rule === (rule ?? each.rule));
  return (
    <>
      <div className="row">
        <SelectFilter param="severity" label="Severity" options={MIN_SEVERITIES} usual="medium" />
        <SelectFilter
          param="rule"
          label="Rule"
          options={{ '': 'Any rule', ...Object.fromEntries([...rules].map((id) => [id, titleOf(id)])) }}
        />
        <TextFilter param="path" label="In a file or folder" />
      </div>
      <div className="card">
        <Loaded query={query}>
          {() => (
            <>
              {shown.length === 0 ? (
                <Empty icon={ShieldCheck} title="No finding matches">
                  {severity === 'low' && !path && !rule
                    ? 'The rules found nothing in the code that they cover.'
                    : 'Choose any severity, or clear a filter, to see more.'}
                </Empty>
              ) : (
                <ul className="rows roomy" aria-label="Findings">
                  {shown.map((each, at) => (
                    <FindingRow key={`${each.rule} ${each.file} ${at}`} finding={each} title={titleOf(each.rule)} />
                  ))}
                </ul>
              )}
              <More query={query} list="findings" />
              {milder > 0 && (
                <div className="more">
                  <Link className="button small" href={hrefWith({ severity: 'low' })}>
                    Show any severity
                  </Link>
                  <span className="muted small">{counted(milder, 'milder finding')} not shown</span>
                </div>
              )}
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
