import { ChevronsDown, ChevronsUp, Map as MapIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Answer, SourceLine, SymbolRow } from '../../api/answers';
import { useTool } from '../../api/queries';
import { SymbolRows } from '../../code/rows';
import { Source } from '../../code/source';
import { CopyButton } from '../../components/buttons';
import { Link } from '../../components/links';
import { NothingNamed } from '../../components/nothing-named';
import { Card, Page } from '../../components/page';
import { CardNotes, Loaded, More, Notes } from '../../components/states';
import { baseName, number } from '../../lib/format';
import { hrefOf, hrefWith, usePlace } from '../../lib/location';
import { promptAbout } from '../../lib/prompts';

interface Lines extends Answer {
  readonly total_lines: number;
  readonly lines: readonly SourceLine[];
}

interface Outline extends Answer {
  readonly symbols?: readonly SymbolRow[];
}

// About as many as one answer holds.
const WINDOW = 600;
const LEAD = 150;

function lineIn(text: string | undefined): number | undefined {
  return /^[1-9]\d*$/.test(text ?? '') ? Number(text) : undefined;
}

/** The window starts where a declaration does, since colours go wrong from the middle of a string or a comment. */
function windowStart(line: number, symbols: readonly SymbolRow[]): number {
  if (line <= WINDOW - LEAD) return 1;
  return (
    symbols.map(({ start_line }) => start_line).find((start) => start >= line - LEAD && start <= line) ?? line - LEAD
  );
}

export default function FilePage(): ReactNode {
  const { params } = usePlace();
  const [file = '', line] = [params.id, lineIn(params.line)];
  const outline = useTool<Outline>('file_outline', { file, summary_only: true }, { enabled: file !== '' });
  const symbols = outline.data?.symbols ?? [];
  const first = lineIn(params.from) ?? windowStart(line ?? 1, symbols);
  const last = first + WINDOW - 1;
  const source = useTool<Lines>(
    'read_file_by_lines',
    { file_path: file, start_line: first, end_line: last },
    { enabled: outline.data !== undefined || outline.error !== null },
  );
  if (file === '') return <NothingNamed title="File" />;
  const total = source.data?.total_lines ?? 0;
  const actions = (
    <>
      {symbols.length > 0 && (
        <Link href={hrefOf('map', { path: file })} className="button">
          <MapIcon aria-hidden />
          Map
        </Link>
      )}
      <CopyButton text={promptAbout({ id: file, kind: 'file' })}>Copy as a prompt</CopyButton>
    </>
  );
  const earlier = first > 1 && (
    <Link href={hrefWith({ from: Math.max(first - WINDOW, 1) })} className="button small">
      <ChevronsUp aria-hidden />
      Earlier lines
    </Link>
  );
  return (
    <Page title={baseName(file)} actions={actions}>
      {outline.data && <Notes of={outline.data} />}
      <div className={symbols.length > 0 ? 'with-aside narrow' : undefined}>
        <div className="whole-file">
          <Card
            title={file}
            description={
              total > WINDOW && `Lines ${number(first)} to ${number(Math.min(last, total))} of ${number(total)}`
            }
            actions={earlier}
          >
            <Loaded query={source}>
              {({ lines }) =>
                lines.length === 0 ? (
                  <p className="muted padded">The file is empty.</p>
                ) : (
                  <Source
                    kind={file}
                    lines={lines}
                    marked={line === undefined ? undefined : [line, lineIn(params.end) ?? line]}
                    scrollsToMark
                  />
                )
              }
            </Loaded>
            <More query={source} />
            <CardNotes query={source} />
            {last < total && !source.data?.more?.length && (
              <div className="more">
                <Link href={hrefWith({ from: last + 1 })} className="button small" onClick={() => scrollTo(0, 0)}>
                  <ChevronsDown aria-hidden />
                  Later lines
                </Link>
              </div>
            )}
          </Card>
        </div>
        {symbols.length > 0 && (
          <div className="outline">
            <Card title="Outline" count={outline.data?.totals?.symbols}>
              <SymbolRows rows={symbols} isNearby />
              <More query={outline} list="symbols" />
            </Card>
          </div>
        )}
      </div>
    </Page>
  );
}
