/** A unified diff, highlighted as the code that it changes. */
import { parsePatch, type StructuredPatchHunk } from 'diff';
import { useMemo, type ReactNode } from 'react';
import { highlighted, type Piece } from './highlight';
import { Pieces } from './source';
import './diff.css';

interface Line {
  readonly mark: string;
  readonly before: number | undefined;
  readonly after: number | undefined;
  readonly pieces: readonly Piece[] | undefined;
}

/** Each side is highlighted alone, since the two interleaved are no program. */
function linesOf({ oldStart, newStart, lines }: StructuredPatchHunk, kind: string): Line[] {
  const code = lines.filter((line) => !line.startsWith('\\'));
  const sideWithout = (mark: string): Piece[][] =>
    highlighted(
      code.filter((line) => !line.startsWith(mark)).map((line) => line.slice(1)),
      kind,
    );
  const [oldSide, newSide] = [sideWithout('+'), sideWithout('-')];
  let [oldAt, newAt] = [0, 0];
  return code.map((line) => {
    const mark = line.charAt(0);
    const pieces = mark === '-' ? oldSide[oldAt] : newSide[newAt];
    const before = mark === '+' ? undefined : oldStart + oldAt++;
    return { mark, pieces, before, after: mark === '-' ? undefined : newStart + newAt++ };
  });
}

interface Props {
  readonly diff: string | readonly StructuredPatchHunk[];
  /** A file's path or a language's name. */
  readonly kind: string;
}

export function Diff({ diff, kind }: Props): ReactNode {
  const lines = useMemo(() => {
    const hunks = typeof diff === 'string' ? parsePatch(diff).flatMap((patch) => patch.hunks) : diff;
    return hunks.flatMap((hunk) => linesOf(hunk, kind));
  }, [diff, kind]);
  return (
    <pre className="source diff" tabIndex={0}>
      <code>
        {lines.map(({ mark, before, after, pieces }, at) => {
          const Tag = mark === '+' ? 'ins' : mark === '-' ? 'del' : 'span';
          return (
            <Tag key={at} className="line">
              <span className="gutter" data-text={before} />
              <span className="gutter" data-text={after} />
              <span className="gutter mark" data-text={mark} />
              <Pieces pieces={pieces} />
              {'\n'}
            </Tag>
          );
        })}
      </code>
    </pre>
  );
}
