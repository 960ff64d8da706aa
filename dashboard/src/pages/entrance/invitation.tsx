import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ME, useApi } from '../../api/queries';
import { request } from '../../api/request';
import { ActionError, Field, Form } from '../../components/form';
import { Loading, Notice } from '../../components/states';
import { queryOf } from '../../lib/location';
import { Doorway } from '../../shell/doorway';
import type { Me } from '../../shell/workspace';
import { ACCOUNTS, PASSWORD_HINT, useChangeOfPerson } from './identity';

interface Offer {
  readonly organisation: { readonly slug: string; readonly name: string };
  readonly email: string;
  readonly role: string;
}

function Accept({ token, offer }: { readonly token: string; readonly offer: Offer }): ReactNode {
  const { organisation, email, role } = offer;
  const account = useApi<Me>(ME);
  const current = account.error ? undefined : account.data?.user.email;
  const home = `/ui/overview${queryOf({ org: organisation.slug })}`;
  const accept = useChangeOfPerson('/invitations/accept', home, { token });
  return (
    <Doorway title={`Join ${organisation.name}`}>
      <p className="muted">
        You are invited as {/^[aeiou]/.test(role) ? 'an' : 'a'} {role}.
      </p>
      {current !== undefined && current !== email && <Notice>Joining signs this browser out of {current}.</Notice>}
      <Form action={accept} submit="Accept the invitation">
        {/* It has no name, so it is not sent. A password manager files the password under it. */}
        <Field name="" label="Email" value={email} autoComplete="username" readOnly />
        {current !== email && (
          <>
            <Field name="name" label="Your name" autoComplete="name" />
            <Field
              name="password"
              label="Password"
              type="password"
              autoComplete="new-password"
              hint={`${PASSWORD_HINT} If this email has an account here, give its password.`}
              required
            />
          </>
        )}
      </Form>
    </Doorway>
  );
}

export function Invitation({ token }: { readonly token: string }): ReactNode {
  const { data, error } = useQuery({
    queryKey: ['invitation', token],
    queryFn: () => request<{ invitation: Offer }>('POST', `${ACCOUNTS}/invitations/preview`, { body: { token } }),
    enabled: token !== '',
    // Each attempt with a wrong token counts as a guess.
    refetchOnWindowFocus: false,
  });
  if (data) return <Accept token={token} offer={data.invitation} />;
  if (token !== '' && !error) return <Loading />;
  return (
    <Doorway title="This invitation cannot be used">
      <ActionError of={{ error: error ?? new Error('The link has lost its end. Copy the whole of it.') }} />
      <a href="/" className="button">
        Go to Sextant
      </a>
    </Doorway>
  );
}
