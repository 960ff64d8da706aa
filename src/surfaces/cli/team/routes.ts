/** Arguments, flags and secrets by the route's names for them: `--default-access` gives `default_access`. */
export type Values = Readonly<Record<string, unknown>>;

export type RouteLine = `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`;

export const ACCOUNTS = '/api/v1/accounts';
export const ORG = `${ACCOUNTS}/orgs/{org}`;
