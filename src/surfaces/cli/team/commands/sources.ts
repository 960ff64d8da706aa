/** What the commands for repositories and for providers share. */
import type { Values } from '../routes.js';
import { readSecrets, type Secret } from '../secrets.js';

const SECRETS: Readonly<Record<string, Secret>> = {
  credential: { label: 'Git credential', variable: 'SEXTANT_GIT_CREDENTIAL' },
  webhook_secret: { label: 'Webhook secret', variable: 'SEXTANT_WEBHOOK_SECRET' },
};

export const ACCESS_AND_SCHEDULE_FLAGS = {
  '--credential': 'read a token from SEXTANT_GIT_CREDENTIAL, a prompt or a line of stdin',
  '--username <name>': 'goes with the credential, for a host that checks it',
  '--sync-every-minutes <n>': '0 is never (60 at first)',
};

/** A secret's flag only asks for it to be read, so that a variable which is set never goes to a host unasked. */
export async function withSecrets(values: Values): Promise<Values> {
  const asked = Object.entries(SECRETS).filter(([name]) => values[name] === true);
  return { ...values, ...(await readSecrets(Object.fromEntries(asked))) };
}

export function scheduleText(minutes: number): string {
  return minutes === 0 ? 'never' : `every ${minutes} min`;
}

/** A line for each field that has a value. */
export function fields(values: Readonly<Record<string, string | false | null | undefined>>): string {
  return Object.entries(values)
    .flatMap(([label, value]) => (value ? `${label}: ${value.replaceAll('\n', ' ')}` : []))
    .join('\n');
}
