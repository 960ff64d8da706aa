/** What a change is made of, and the code around it. */
import type { ReactNode } from 'react';
import type { ToolQuery } from '../../api/queries';
import { SymbolRows } from '../../code/rows';
import { InlineCode } from '../../code/source';
import { Badge, Kind, Level, type Tone } from '../../components/badges';
import { FileLink, SymbolLink } from '../../components/links';
import { ListCard } from '../../components/list-card';
import { counted, number, partsOfId, sentence } from '../../lib/format';
import type { Change, ChangedFile, ChangedSymbol } from './change-answer';

interface Props {
  readonly query: ToolQuery<Change>;
}

const FATES = [
  ['removed_symbols', 'removed', 'bad'],
  ['changed_symbols', 'changed', 'neutral'],
  ['added_symbols', 'added', 'good'],
] as const;

function SymbolRow({
  symbol,
  fate,
  tone,
}: {
  readonly symbol: ChangedSymbol;
  readonly fate: string;
  readonly tone: Tone;
}): ReactNode {
  const { id, kind = 'symbol', start_line, end_line, signature, old_signature, probably_became, members } = symbol;
  const { file, name } = partsOfId(id);
  return (
    <li className="symbol-row">
      <Kind kind={kind} />
      <div className="stack tight">
        <div className="row">
          {fate === 'removed' ? (
            <>
              <code className="bare">{name}</code>
              <span className="place-link">{file}</span>
            </>
          ) : (
            <>
              <SymbolLink id={id} />
              <FileLink file={file} line={start_line} endLine={end_line} />
            </>
          )}
          {members && <span className="muted small">with {counted(members.length, 'member')}</span>}
        </div>
        {probably_became && (
          <span className="muted small">
            Probably became <SymbolLink id={probably_became} />
          </span>
        )}
        {old_signature && signature && old_signature !== signature && (
          <div className="signatures">
            <span>Was</span>
            <InlineCode text={old_signature} kind={file} />
            <span>Now</span>
            <InlineCode text={signature} kind={file} />
          </div>
        )}
      </div>
      <Badge tone={tone}>{fate}</Badge>
    </li>
  );
}

export function ChangedSymbols({ query }: Props): ReactNode {
  return (
    <ListCard
      title="Changed symbols"
      query={query}
      list="symbols"
      keys={FATES.map(([key]) => key)}
      whenEmpty="No declaration has changed."
    >
      <ul className="rows">
        {FATES.map(([key, fate, tone]) =>
          query.data?.[key]?.map((symbol, at) => <SymbolRow key={at} symbol={symbol} fate={fate} tone={tone} />),
        )}
      </ul>
    </ListCard>
  );
}

function FileRow({ row, isAnalysed }: { readonly row: ChangedFile; readonly isAnalysed: boolean }): ReactNode {
  const { file, status, old_file, lines_added, lines_removed, reason } = row;
  const facts = [
    old_file ? `renamed from ${old_file}` : status !== 'modified' && status,
    !isAnalysed && `not analysed${reason ? `: ${reason}` : ''}`,
  ].filter(Boolean);
  return (
    <li className="step">
      <div>
        {status === 'removed' ? <span className="place-link">{file}</span> : <FileLink file={file} />}{' '}
        {facts.length > 0 && <span className="muted small">({facts.join(', ')})</span>}
      </div>
      <span className="small nowrap">
        <span className="text-good">+{number(lines_added)}</span>{' '}
        <span className="text-bad">−{number(lines_removed)}</span>
      </span>
    </li>
  );
}

export function ChangedFiles({ query }: Props): ReactNode {
  return (
    <ListCard title="Files" query={query} list="files" keys={['files', 'not_analysed']}>
      <ul className="rows dense">
        {query.data?.files?.map((row) => (
          <FileRow key={row.file} row={row} isAnalysed />
        ))}
        {query.data?.not_analysed?.map((row) => (
          <FileRow key={row.file} row={row} isAnalysed={false} />
        ))}
      </ul>
    </ListCard>
  );
}

export function Surroundings({ query }: Props): ReactNode {
  const change = query.data;
  return (
    <>
      <ListCard title="Riskiest symbols" query={query} list="risks">
        <ul className="rows">
          {change?.risks?.map(({ id, level, score, reasons }, at) => (
            <li key={at} className="stack tight">
              <div className="row spread">
                {change.removed_symbols?.some((each) => each.id === id) ? (
                  <code className="bare">{partsOfId(id).name}</code>
                ) : (
                  <SymbolLink id={id} />
                )}
                <Level level={level}>{`${level} · ${score}`}</Level>
              </div>
              <p className="muted small">{sentence(reasons.join(', '))}</p>
            </li>
          ))}
        </ul>
      </ListCard>
      <ListCard title="Public and untested" description="No test reaches these." query={query} list="exported_untested">
        <SymbolRows rows={change?.exported_untested ?? []} />
      </ListCard>
      <ListCard title="Measured by test runs" query={query} list="measured">
        <ul className="rows">
          {change?.measured?.map(({ id, name, text, run_note, stale }, at) => (
            <li key={at} className="stack tight">
              <div className="row spread">
                {id ? <SymbolLink id={id} /> : <code>{name}</code>}
                {stale && <Badge tone="warning">stale</Badge>}
              </div>
              <p className="muted small">{sentence(run_note ?? text ?? '')}</p>
            </li>
          ))}
        </ul>
      </ListCard>
      <ListCard title="Sensitive code touched" query={query} list="sensitive_touched">
        <ul className="rows">
          {change?.sensitive_touched?.map(({ id, operations }) => (
            <li key={id} className="stack tight">
              <SymbolLink id={id} />
              <p className="muted small">{operations.join(', ')}</p>
            </li>
          ))}
        </ul>
      </ListCard>
      <ListCard
        title="Usually changed too"
        description="These were left as they are."
        query={query}
        list="usually_changed_with"
      >
        <ul className="rows">
          {change?.usually_changed_with?.map((each) => (
            <li key={each.file} className="stack tight">
              <FileLink file={each.file} />
              <p className="muted small">
                In {each.commits} of {each.of_commits} commits to {each.with}
              </p>
            </li>
          ))}
        </ul>
      </ListCard>
      <ListCard title="Files that use the change" query={query} list="blast_radius">
        <ul className="rows dense">
          {change?.blast_radius?.map(({ file, direct, indirect }) => (
            <li key={file} className="step">
              <FileLink file={file} />
              <span className="muted small nowrap">
                {[direct > 0 && `${number(direct)} direct`, indirect > 0 && `${number(indirect)} indirect`]
                  .filter(Boolean)
                  .join(', ')}
              </span>
            </li>
          ))}
        </ul>
      </ListCard>
    </>
  );
}
