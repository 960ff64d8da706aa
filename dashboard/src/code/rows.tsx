/** Lists of symbols and of the places that use them, each with its evidence. */
import type { ReactNode } from 'react';
import type { SiteRow, SymbolRow } from '../api/answers';
import { Badge, EvidenceBadge, Kind } from '../components/badges';
import { FileLink, SymbolLink } from '../components/links';
import { partsOfId, words } from '../lib/format';
import { InlineCode } from './source';

export function SiteRows({ rows }: { readonly rows: readonly SiteRow[] }): ReactNode {
  return (
    <ul className="rows">
      {rows.map(({ file, line, in: holder, text, use, evidence, reason }, at) => (
        <li key={at} className="stack tight">
          <div className="row spread">
            <span className="row">
              {holder && holder !== file && <SymbolLink id={holder} />}
              <FileLink file={file} line={line} />
            </span>
            <span className="row">
              {use && use !== 'calls' && <span className="muted small">{words(use)}</span>}
              {evidence && <EvidenceBadge evidence={evidence} />}
              {reason && <Badge tone="warning">{words(reason)}</Badge>}
            </span>
          </div>
          {text && (
            <div className="clipped">
              <InlineCode text={text} kind={file} />
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}

function depthOf(id: string): number {
  return partsOfId(id).name.split('.').length;
}

/** With `isNearby` they are in the file that is shown, so a name and a line say enough. */
export function SymbolRows({
  rows,
  isNearby,
}: {
  readonly rows: readonly SymbolRow[];
  readonly isNearby?: boolean;
}): ReactNode {
  const outermost = Math.min(...rows.map(({ id }) => depthOf(id)));
  return (
    <ul className={isNearby ? 'rows dense' : 'rows'}>
      {rows.map(({ id, name, kind, start_line, end_line, evidence }, at) => (
        <li key={at} className={isNearby && depthOf(id) > outermost ? 'symbol-row nested' : 'symbol-row'}>
          {kind && <Kind kind={kind} />}
          <div className="stack tight">
            <SymbolLink id={id}>{isNearby ? name : undefined}</SymbolLink>
            {!isNearby && <FileLink file={partsOfId(id).file} line={start_line} endLine={end_line} />}
          </div>
          {evidence ? (
            <EvidenceBadge evidence={evidence} />
          ) : (
            isNearby && <span className="muted small">{start_line}</span>
          )}
        </li>
      ))}
    </ul>
  );
}
