/** Highlighted source. */
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import type { SourceLine } from '../api/answers';
import { highlighted, type Piece } from './highlight';
import './code.css';

export function Pieces({ pieces = [] }: { readonly pieces: readonly Piece[] | undefined }): ReactNode {
  return pieces.map(({ text, className }, at) =>
    className ? (
      <span key={at} className={className}>
        {text}
      </span>
    ) : (
      text
    ),
  );
}

/** One line, within other text. `kind` is a file's path or a language's name. */
export function InlineCode({ text, kind }: { readonly text: string; readonly kind: string }): ReactNode {
  const pieces = useMemo(() => highlighted([text], kind).flat(), [text, kind]);
  return (
    <code className="bare" title={text}>
      <Pieces pieces={pieces} />
    </code>
  );
}

interface Props {
  /** A file's path or a language's name. */
  readonly kind: string;
  readonly lines: readonly SourceLine[];
  readonly hidesNumbers?: boolean;
  /** The first and the last line to mark. */
  readonly marked?: readonly [number, number] | undefined;
  readonly scrollsToMark?: boolean;
}

export function Source({ kind, lines, hidesNumbers, marked: [first, last] = [0, 0], scrollsToMark }: Props): ReactNode {
  const pieces = useMemo(
    () =>
      highlighted(
        lines.map(({ text }) => text),
        kind,
      ),
    [lines, kind],
  );
  const frame = useRef<HTMLPreElement>(null);
  useEffect(() => {
    if (scrollsToMark && first > 0) frame.current?.querySelector('.marked')?.scrollIntoView({ block: 'center' });
  }, [scrollsToMark, first]);
  return (
    <pre ref={frame} className="source" tabIndex={0}>
      <code>
        {lines.map(({ line }, at) => (
          <span
            key={at}
            className={line >= first && line <= last ? 'line marked' : 'line'}
            data-line={hidesNumbers ? undefined : line}
          >
            <Pieces pieces={pieces[at]} />
            {'\n'}
          </span>
        ))}
      </code>
    </pre>
  );
}

/** Code that has no place in a file, such as an example. */
export function Snippet({ text, kind }: { readonly text: string; readonly kind: string }): ReactNode {
  const lines = useMemo(
    () =>
      text
        .trimEnd()
        .split(/\r?\n/)
        .map((each, at) => ({ line: at + 1, text: each })),
    [text],
  );
  return (
    <div className="snippet">
      <Source kind={kind} lines={lines} hidesNumbers />
    </div>
  );
}
