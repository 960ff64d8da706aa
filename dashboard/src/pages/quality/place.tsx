import type { ReactNode } from 'react';
import { FileLink } from '../../components/links';

/** A place that a tool has written as `file:line`, perhaps with a name after it. Anything else stays text. */
export function Place({ text }: { readonly text: string }): ReactNode {
  const [, file, line, name] = /^(.+?):(\d+)(?: (.*))?$/s.exec(text) ?? [];
  if (file === undefined) return text;
  return (
    <span>
      {name && <code className="bare">{name}</code>} <FileLink file={file} line={Number(line)} />
    </span>
  );
}
