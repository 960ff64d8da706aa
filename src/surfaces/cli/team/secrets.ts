/** Reads passwords and tokens. Invariant: none comes from the command line, which other users and the shell's history see. */
import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../../../workspace/decoding.js';
import { InputError } from '../../../workspace/input-error.js';

export interface Secret {
  /** As a prompt begins. */
  readonly label: string;
  readonly variable: string;
  /** Whether a prompt asks twice, since a slip could not be seen. */
  readonly isNew?: boolean;
}

let pipedLines: Promise<string[]> | undefined;

async function linesOfStdin(): Promise<string[]> {
  const text = decodeText(await buffer(process.stdin));
  if (text === undefined)
    throw new InputError('invalid_argument', 'Standard input is not text; give each secret as a line.');
  return text.split('\n');
}

function prompted(label: string): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  // Only now, when the terminal has stopped showing what is typed.
  process.stderr.write(`${label}: `);
  return new Promise<string>((resolve, reject) => {
    reader.once('line', resolve).once('close', () => reject(new InputError('cancelled', 'Nothing was entered.')));
  }).finally(() => {
    reader.close();
    process.stderr.write('\n');
  });
}

async function entered({ label, isNew }: Secret): Promise<string | undefined> {
  if (!process.stdin.isTTY) return (await (pipedLines ??= linesOfStdin())).shift();
  const typed = await prompted(label);
  if (isNew && typed !== (await prompted(`${label} again`)))
    throw new InputError('invalid_argument', 'The two entries differ; nothing was changed.');
  return typed;
}

/** Undefined or empty if the user gives none. */
export async function secretIfGiven(secret: Secret): Promise<string | undefined> {
  return process.env[secret.variable] || entered(secret);
}

export async function readSecrets(secrets: Readonly<Record<string, Secret>>): Promise<Record<string, string>> {
  const values: Record<string, string> = {};
  for (const [name, secret] of Object.entries(secrets)) {
    const value = await secretIfGiven(secret);
    if (!value)
      throw new InputError(
        'missing_argument',
        `The ${secret.label.toLowerCase()} is missing; type it, give it as a line of stdin, or set ${secret.variable}.`,
      );
    values[name] = value;
  }
  return values;
}
