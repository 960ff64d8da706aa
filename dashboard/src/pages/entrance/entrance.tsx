/** What a team server shows to whoever is not signed in. */
import type { ReactNode } from 'react';
import { useAction } from '../../api/queries';
import { Field, Form, type Values } from '../../components/form';
import { Doorway } from '../../shell/doorway';

export default function Entrance(): ReactNode {
  const signIn = useAction((send, values: Values) => send('POST', '/api/v1/accounts/login', values));
  return (
    <Doorway title="Sign in to Sextant">
      <Form action={signIn} submit="Sign in">
        <Field name="email" label="Email" type="email" autoComplete="username" required />
        <Field name="password" label="Password" type="password" autoComplete="current-password" required />
      </Form>
    </Doorway>
  );
}
