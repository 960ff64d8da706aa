/** Remembered facts, with where each came from. */
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '../../api/queries';
import { Badge } from '../../components/badges';
import { DialogButton } from '../../components/dialog';
import type { Values } from '../../components/form';
import { Link, SymbolLink } from '../../components/links';
import { Time } from '../../components/page';
import { partsOfId, words } from '../../lib/format';
import { hrefOf } from '../../lib/location';
import { useRepositoryPath, useWorkspace } from '../../shell/workspace';

export interface Fact {
  readonly id: string;
  readonly subject: string;
  readonly subject_type: string;
  readonly predicate: string;
  readonly object: string;
  readonly object_type: string;
  readonly actor: string;
  readonly client: string;
  readonly source: string;
  readonly saved_at: string;
  readonly origin_session_id: string;
  readonly code: readonly {
    readonly state: string;
    readonly saved_as: string;
    readonly file: string;
    readonly current: string | null;
  }[];
}

// The chat of callers who name none.
const SHARED_CHAT = 'local';

export function entityHref(name: string): string {
  return hrefOf('memory', { id: name });
}

export function verbOf({ predicate }: Fact): string {
  return words(predicate).toLowerCase();
}

export function Forget({
  label,
  title,
  which,
  onDone,
  children,
}: {
  readonly label: string;
  readonly title: string;
  readonly which: { readonly fact_ids: readonly string[] } | { readonly entity: string };
  readonly onDone?: () => void;
  readonly children: ReactNode;
}): ReactNode {
  const base = useRepositoryPath();
  const forget = useAction<Values>((send) => send('POST', `${base}/memory/forget`, which));
  if (!useWorkspace().repository?.mayWrite) return null;
  return (
    <DialogButton
      label={label}
      button={'entity' in which ? { icon: Trash2 } : { small: true, variant: 'quiet' }}
      title={title}
      action={forget}
      submit="Forget"
      isDangerous
      onDone={() => onDone?.()}
    >
      <p>{children}</p>
      <p className="muted">No agent will recall it again. This cannot be undone.</p>
    </DialogButton>
  );
}

function CodeOf({ place: { state, saved_as, file, current } }: { readonly place: Fact['code'][number] }): ReactNode {
  if (state === 'gone') return <Badge tone="bad">{partsOfId(saved_as).name} has gone</Badge>;
  return (
    <>
      <span className="muted">About</span>
      <SymbolLink id={current ?? file} />
      {state !== 'unchanged' && <Badge tone="warning">Changed since</Badge>}
    </>
  );
}

function FactRow({ fact }: { readonly fact: Fact }): ReactNode {
  const { id, subject, object, actor, client, source, saved_at, origin_session_id: chat, code } = fact;
  return (
    <li className="fact">
      <div className="stack tight">
        <div className="statement">
          <Link href={entityHref(subject)}>{subject}</Link> {verbOf(fact)}{' '}
          <Link href={entityHref(object)}>{object}</Link>
        </div>
        <div className="row small">
          <p className="muted">
            Saved <Time at={saved_at} /> by {actor}
            {client !== 'unknown' && `, with ${client}`}
            {source && `, from ${source}`}
            {chat !== '' && chat !== SHARED_CHAT && (
              <>
                , in <Link href={hrefOf('session', { id: chat })}>a session</Link>
              </>
            )}
          </p>
          {code.map((place, at) => (
            <CodeOf key={at} place={place} />
          ))}
        </div>
      </div>
      <Forget label="Forget" title="Forget this fact?" which={{ fact_ids: [id] }}>
        {subject} {verbOf(fact)} {object}
      </Forget>
    </li>
  );
}

export function FactRows({ facts }: { readonly facts: readonly Fact[] }): ReactNode {
  return (
    <ul className="rows">
      {facts.map((fact) => (
        <FactRow key={fact.id} fact={fact} />
      ))}
    </ul>
  );
}
