/** What a team's pages share. */
import { useEffect, useRef, type ReactNode } from 'react';
import { useAction } from '../../api/queries';
import type { Method } from '../../api/request';
import { Button, CopyButton } from '../../components/buttons';
import { DialogButton } from '../../components/dialog';
import type { Values } from '../../components/form';
import { Card } from '../../components/page';
import type { Pages, Person } from './api';
import '../settings/settings.css';

export function Who({ name, email }: Pick<Person, 'name' | 'email'>): ReactNode {
  return (
    <div className="wrapping">
      <strong>{name}</strong> <span className="muted">{email}</span>
    </div>
  );
}

export function MorePages({
  of: pages,
  label = 'Show more',
}: {
  readonly of: Pages<unknown>;
  readonly label?: string;
}): ReactNode {
  return (
    pages.hasMore && (
      <div className="more">
        <Button small aria-disabled={pages.isFetching} onClick={pages.showMore}>
          {label}
        </Button>
      </div>
    )
  );
}

interface ConfirmProps {
  readonly label: string;
  /** What it is done to. */
  readonly subject: string;
  readonly request: readonly [method: Method, path: string, body?: object];
  readonly onDone?: () => void;
  /** What follows from it, and any fields. */
  readonly children: ReactNode;
}

/** Asks before something that cannot be undone, or that locks someone out. */
export function Confirm({ label, subject, request: [method, path, body], onDone, children }: ConfirmProps): ReactNode {
  const action = useAction(async (send, values: Values) => {
    await send(method, path, { ...body, ...values });
    // Before all is asked for again, since the page may be about what has just gone.
    onDone?.();
  });
  return (
    <DialogButton
      label={label}
      title={`${label} ${subject}?`}
      button={{ small: true, 'aria-label': `${label} ${subject}` }}
      action={action}
      isDangerous
    >
      {children}
    </DialogButton>
  );
}

export function Copyable({ label, text }: { readonly label: string; readonly text: string }): ReactNode {
  return (
    <div className="copyable" role="group" aria-label={label}>
      <code>{text}</code>
      <CopyButton text={text} />
    </div>
  );
}

interface OnceProps {
  readonly title: string;
  readonly onDone: () => void;
  readonly children: ReactNode;
}

/** Holds a secret. It is no dialog, which a stray click would close for good. */
export function ShownOnce({ title, onDone, children }: OnceProps): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => frame.current?.focus(), []);
  const done = (
    <Button small onClick={onDone}>
      Done
    </Button>
  );
  return (
    <div ref={frame} className="shown-once" tabIndex={-1}>
      <Card title={title} description="Copy it now. It is not shown again." actions={done} padded>
        {children}
      </Card>
    </div>
  );
}

export interface Invited {
  readonly invitation: { readonly email: string; readonly token: string; readonly expires_at: string };
}

export function InvitationLink({ invitation, onDone }: Invited & Pick<OnceProps, 'onDone'>): ReactNode {
  const { email, token, expires_at } = invitation;
  return (
    <ShownOnce key={token} title={`Invitation for ${email}`} onDone={onDone}>
      <Copyable label="Invitation link" text={`${location.origin}/ui/invitation#${token}`} />
      <p className="muted">
        Sextant sends no mail, so pass this link on yourself. It works once, until{' '}
        {new Date(expires_at).toLocaleDateString('en', { dateStyle: 'long' })}.
      </p>
    </ShownOnce>
  );
}
