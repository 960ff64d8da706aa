import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer } from '../../../api/answers';
import { useTool } from '../../../api/queries';
import { Badge, type Tone } from '../../../components/badges';
import { SelectFilter, TextFilter, ToggleFilter } from '../../../components/form';
import { FileLink, SymbolLink } from '../../../components/links';
import { Stat, Stats } from '../../../components/page';
import { Empty, Loaded, More, Notes } from '../../../components/states';
import { Table, type Column } from '../../../components/table';
import { number, sentence } from '../../../lib/format';
import { usePlace } from '../../../lib/location';

type Confidence = 'high' | 'medium' | 'low';

const KINDS = {
  unreachable: 'Unreachable',
  test_only: 'Only tests use it',
  dependency: 'Dependency',
  helm_value: 'Helm value',
};

export interface Unused {
  readonly kind: keyof typeof KINDS;
  readonly confidence: Confidence;
  readonly name: string;
  readonly id?: string;
  readonly file: string;
  readonly line: number;
  readonly start_line: number;
  readonly end_line: number;
  readonly lines: number;
  readonly evidence: string;
  readonly also_at?: readonly { readonly file: string; readonly line: number }[];
  readonly sensitive_operations?: readonly string[];
}

export interface UnusedReport extends Answer {
  readonly counts: Readonly<Record<Confidence, number>>;
  readonly items?: readonly Unused[];
}

const PAGE = 50;
const TONES: Readonly<Record<Confidence, Tone>> = { high: 'good', medium: 'warning', low: 'neutral' };
const CONFIDENCES = { high: 'High confidence', medium: 'Medium or high', low: 'Any confidence' };
const COLUMNS: readonly Column<Unused>[] = [
  {
    title: 'Confidence',
    kind: 'narrow',
    cell: ({ confidence }) => <Badge tone={TONES[confidence]}>{confidence}</Badge>,
  },
  {
    title: 'What',
    cell: ({ id, name, file, start_line, end_line }) => (
      <div className="stack tight">
        {id ? <SymbolLink id={id} /> : <code className="bare">{name}</code>}
        <FileLink file={file} line={start_line} endLine={end_line} />
      </div>
    ),
  },
  { title: 'Kind', kind: 'narrow', cell: ({ kind }) => KINDS[kind] },
  {
    title: 'Evidence',
    cell: ({ evidence, also_at, sensitive_operations }) => (
      <div className="stack tight">
        {sentence(evidence)}
        {sensitive_operations && <span className="text-warning small">Holds {sensitive_operations.join(', ')}</span>}
        {also_at && (
          <span className="row muted small">
            Also remove at
            {also_at.map((place, at) => (
              <FileLink key={at} {...place} />
            ))}
          </span>
        )}
      </div>
    ),
  },
  { title: 'Lines', kind: 'number', cell: ({ lines }) => number(lines) },
];

export function UnusedCode(): ReactNode {
  const { confidence, kind, path, sensitive } = usePlace().params;
  const query = useTool<UnusedReport>(
    'unused_code',
    { min_confidence: confidence, kind, path, security_only: sensitive === 'true', limit: PAGE },
    { keepsPrevious: true },
  );
  const empty = (
    <Empty icon={Sparkles} title="Nothing unused was found">
      {confidence === 'low' && !kind && !path && !sensitive
        ? 'Something reaches all that could be judged.'
        : 'Choose any confidence, or clear a filter, to see more.'}
    </Empty>
  );
  return (
    <>
      <div className="row">
        <SelectFilter param="confidence" label="Confidence" options={CONFIDENCES} usual="medium" />
        <SelectFilter param="kind" label="Kind" options={{ '': 'Any kind', ...KINDS }} />
        <TextFilter param="path" label="In a file, folder or glob" />
        <ToggleFilter param="sensitive" label="Only what bears on security" />
      </div>
      <Loaded query={query}>
        {(report) => (
          <>
            <Stats>
              <Stat label="High confidence" value={report.counts.high} detail="Safe to delete together" />
              <Stat label="Medium confidence" value={report.counts.medium} detail="Check each first" />
              <Stat label="Low confidence" value={report.counts.low} detail="May well be in use" />
            </Stats>
            <Notes of={report} />
            <div className="card wide-second">
              <Table label="Unused code" columns={COLUMNS} rows={report.items ?? []} empty={empty} />
              <More query={query} />
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}
