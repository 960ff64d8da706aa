/** A call's arguments, as the log keeps them. */
import type { ReactNode } from 'react';
import { counted, words } from '../lib/format';

function isFingerprint(value: object): value is { readonly bytes: number } {
  return 'sha256' in value && 'bytes' in value && typeof value.bytes === 'number';
}

function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return value.map(textOf).join(', ');
  if (isFingerprint(value)) return `(${counted(value.bytes, 'byte')}, not kept)`;
  const fields = Object.entries(value).map(([name, each]) => `${name}: ${textOf(each)}`);
  return `(${fields.join(', ')})`;
}

export function Arguments({ given }: { readonly given: unknown }): ReactNode {
  const isNamed = typeof given === 'object' && given !== null && !Array.isArray(given) && !isFingerprint(given);
  const entries = isNamed ? Object.entries(given) : [['arguments', given] as const];
  if (entries.length === 0) return null;
  return (
    <dl className="arguments">
      {entries.map(([name, value]) => (
        <div key={name}>
          <dt>{words(name)}</dt> <dd>{textOf(value)}</dd>
        </div>
      ))}
    </dl>
  );
}
