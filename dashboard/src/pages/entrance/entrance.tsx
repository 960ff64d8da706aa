/** What a team server shows to whoever is not signed in. */
import type { ReactNode } from 'react';
import { useApi } from '../../api/queries';
import { Field, Form } from '../../components/form';
import { Loaded } from '../../components/states';
import { useHref, usePlace } from '../../lib/location';
import { Doorway } from '../../shell/doorway';
import { ACCOUNTS, PASSWORD_HINT, useChangeOfPerson } from './identity';
import { Invitation } from './invitation';

function SetUp(): ReactNode {
  const setUp = useChangeOfPerson('/setup', '/ui/organisations');
  return (
    <Doorway title="Set up Sextant">
      <p className="muted">
        This creates the root account, which runs the server and reads no code. Keep another email for your own work.
      </p>
      <Form action={setUp} submit="Create the root account">
        <Field
          name="token"
          label="Set-up token"
          autoComplete="off"
          hint="The server printed it as it started."
          required
        />
        <Field name="email" label="Email" type="email" autoComplete="username" required />
        <Field
          name="password"
          label="Password"
          type="password"
          autoComplete="new-password"
          hint={PASSWORD_HINT}
          required
        />
      </Form>
    </Doorway>
  );
}

function SignIn(): ReactNode {
  const signIn = useChangeOfPerson('/login', location.pathname + location.search);
  return (
    <Doorway title="Sign in to Sextant">
      <Form action={signIn} submit="Sign in">
        <Field name="email" label="Email" type="email" autoComplete="username" required />
        <Field name="password" label="Password" type="password" autoComplete="current-password" required />
      </Form>
      <p className="muted small">
        For an account, ask an administrator for an invitation. The server’s operator can reset a lost password.
      </p>
    </Doorway>
  );
}

export default function Entrance(): ReactNode {
  const isInvited = usePlace().page === 'invitation';
  // A browser sends no fragment, so the token reaches no log.
  const token = new URL(useHref()).hash.slice(1);
  const setup = useApi<{ readonly needs_setup: boolean }>(`${ACCOUNTS}/setup`, { enabled: !isInvited });
  if (isInvited) return <Invitation key={token} token={token} />;
  return <Loaded query={setup}>{({ needs_setup }) => (needs_setup ? <SetUp /> : <SignIn />)}</Loaded>;
}
