/** Invariant: no answer that one person was given is shown to the next. A change of person loads the page anew. */
import { useMutation } from '@tanstack/react-query';
import { queryClient, type Action } from '../../api/queries';
import { request } from '../../api/request';
import type { Values } from '../../components/form';

export const ACCOUNTS = '/api/v1/accounts';
export const PASSWORD_HINT = 'At least 12 characters.';

/** Posts to a route of the accounts that signs in or out, and goes on to `href`. */
export function useChangeOfPerson(route: string, href: string, given: Values = {}): Action<Values> {
  return useMutation({
    mutationFn: (values: Values) => request('POST', ACCOUNTS + route, { body: { ...given, ...values } }),
    onSuccess() {
      queryClient.clear();
      location.replace(href);
    },
  });
}
