import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { partsOfId } from '../lib/format';
import { hrefOf, navigate } from '../lib/location';

/** To a page of the dashboard. */
export function Link({ href, onClick, ...rest }: ComponentProps<'a'> & { readonly href: string }): ReactNode {
  const follow = (event: MouseEvent<HTMLAnchorElement>): void => {
    if (event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    onClick?.(event);
    navigate(href);
  };
  return <a {...rest} href={href} onClick={follow} />;
}

/** To an address that a repository or a person gave. Any but a web address stays text. */
export function OutsideLink({ href, children }: { readonly href: string; readonly children: ReactNode }): ReactNode {
  if (!/^https?:\/\//i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

export function fileHref(file: string, line?: number, endLine?: number): string {
  return hrefOf('file', { id: file, line, end: endLine === line ? undefined : endLine });
}

/** A file's own symbol leads to the file. */
export function symbolHref(id: string): string {
  return partsOfId(id).file === id ? fileHref(id) : hrefOf('symbol', { id });
}

/** So that a long name or path wraps between its parts, before it wraps within one. */
function withBreaks(text: string): ReactNode {
  return text
    .split(text.includes('/') ? /(?<=\/)/ : /(?=\.)/)
    .flatMap((part, at) => (at > 0 ? [<wbr key={at} />, part] : part));
}

export function SymbolLink({ id, children }: { readonly id: string; readonly children?: ReactNode }): ReactNode {
  return (
    <Link href={symbolHref(id)} className="code-link" title={id}>
      {children ?? withBreaks(partsOfId(id).name)}
    </Link>
  );
}

interface PlaceProps {
  readonly file: string;
  readonly line?: number | undefined;
  readonly endLine?: number | undefined;
}

export function FileLink({ file, line, endLine }: PlaceProps): ReactNode {
  return (
    <Link href={fileHref(file, line, endLine)} className="place-link">
      {withBreaks(file)}
      {line ? <span className="nowrap">{`:${line}${endLine && endLine > line ? `-${endLine}` : ''}`}</span> : ''}
    </Link>
  );
}
