/** What pages are laid out with. */
import { useEffect, type ReactNode } from 'react';
import { number, relativeTime } from '../lib/format';
import { hrefWith, usePlace } from '../lib/location';
import type { Tone } from './badges';
import { Link } from './links';

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Sextant`;
  }, [title]);
}

interface PageProps {
  readonly title: string;
  /** Stands in the heading in place of the title. */
  readonly heading?: ReactNode;
  readonly description?: ReactNode;
  readonly actions?: ReactNode;
  /** Whether it takes exactly the window's height, as a drawing does. */
  readonly fills?: boolean;
  readonly children: ReactNode;
}

export function Page({ title, heading, description, actions, fills, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <div className={fills ? 'page fills' : 'page'}>
      <div className="page-head">
        <div>
          <h1>{heading ?? title}</h1>
          {description && <div className="muted">{description}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

interface CardProps {
  readonly title: string;
  readonly count?: number | undefined;
  readonly description?: ReactNode;
  readonly actions?: ReactNode;
  /** Tables, lists and code reach the card's edges, and anything else needs this. */
  readonly padded?: boolean;
  readonly children: ReactNode;
}

export function Card({ title, count, description, actions, padded, children }: CardProps): ReactNode {
  return (
    <section className="card">
      <div className="card-head">
        <div>
          <h2>
            {title} {count !== undefined && <span className="count">{number(count)}</span>}
          </h2>
          {description && <p className="muted small">{description}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {padded ? <div className="padded stack">{children}</div> : children}
    </section>
  );
}

interface StatProps {
  readonly label: string;
  readonly value: ReactNode;
  readonly detail?: ReactNode;
  readonly tone?: Tone | undefined;
}

/** Goes in `Stats`. */
export function Stat({ label, value, detail, tone }: StatProps): ReactNode {
  return (
    <div className="stat card">
      <dt>{label}</dt>
      <dd className={`stat-value ${tone ? `text-${tone}` : ''}`}>
        {typeof value === 'number' ? number(value) : value}
      </dd>
      {detail && <dd className="muted small">{detail}</dd>}
    </div>
  );
}

export function Stats({ children }: { readonly children: ReactNode }): ReactNode {
  return <dl className="stats">{children}</dl>;
}

/** Labels with their values. One without a value is left out. */
export function Facts({ facts }: { readonly facts: Readonly<Record<string, ReactNode>> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => Boolean(value) || value === 0)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Time({ at }: { readonly at: string }): ReactNode {
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {relativeTime(at)}
    </time>
  );
}

export interface Tab {
  readonly name: string;
  readonly title: string;
  readonly content: ReactNode;
}

/** Each tab has a link of its own, and only the chosen one is loaded. */
export function Tabs({ tabs }: { readonly tabs: readonly Tab[] }): ReactNode {
  const { params } = usePlace();
  const chosen = tabs.find(({ name }) => name === params.tab) ?? tabs[0];
  // One tab's filters mean nothing to another.
  const cleared = Object.fromEntries(
    Object.keys(params).flatMap((name) => (['org', 'repo', 'id'].includes(name) ? [] : [[name, undefined]])),
  );
  return (
    <>
      <nav className="tabs" aria-label="Sections">
        {tabs.map(({ name, title }, at) => (
          <Link
            key={name}
            href={hrefWith({ ...cleared, tab: at > 0 && name })}
            aria-current={name === chosen?.name ? 'page' : undefined}
          >
            {title}
          </Link>
        ))}
      </nav>
      <div key={chosen?.name} className="stack loose">
        {chosen?.content}
      </div>
    </>
  );
}
