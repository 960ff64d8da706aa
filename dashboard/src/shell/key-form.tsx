import type { ReactNode } from 'react';
import { useAction } from '../api/queries';
import { Field, Form, type Values } from '../components/form';
import { remember } from '../lib/storage';
import { Doorway } from './doorway';

export function KeyForm(): ReactNode {
  const open = useAction((send, { key }: Values) => {
    remember('api-key', key?.trim());
    return send('GET', '/api/v1/repos');
  });
  return (
    <Doorway title="This server needs its API key">
      <Form action={open} submit="Open the dashboard">
        <Field
          name="key"
          label="API key"
          type="password"
          required
          pattern="\s*[!-~]+\s*"
          hint="The value of SEXTANT_API_KEY. This browser keeps it."
        />
      </Form>
    </Doorway>
  );
}
