/** A committed repository with records of its own, asked through a session. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Session } from '../../src/app/session.js';
import { saveIdentityReview } from '../../src/toolsets/identity/review-write.js';
import { committed } from '../hooks/support.js';

export function askingIn(root: string, settings = {}) {
  const session = new Session({ root, cacheFolder: false, watch: false }, settings);
  onTestFinished(() => session.close());
  const data = async (tool: string, args = {}) =>
    (await session.call(tool, args, { format: 'json' })).data as ReturnType<typeof JSON.parse>;
  const identity = async (id: string) => (await data('code_identities', { id })).identities[0];
  return {
    session,
    data,
    identity,
    text: async (tool: string, args = {}) => (await session.call(tool, args)).text,
    idOf: async (symbol: string) => (await identity(symbol)).symbol_id as string,
    /** Undefined for a retired id. */
    placeOf: async (id: string) => (await identity(id)).current?.id as string | undefined,
    review: (from: string, relation: string, to: string, reason = 'seen') =>
      session
        .own()
        .inspect(
          (context) => saveIdentityReview({ from, relation, to, reason }, context, { isOfPresentState: true }),
          {},
        ),
    /** Undefined deletes a file. */
    save(files: Record<string, string | Uint8Array | undefined>) {
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        if (text === undefined) rmSync(join(root, path));
        else writeFileSync(join(root, path), text);
      }
    },
  };
}

export function trackedProject(files: Record<string, string>) {
  const project = committed(
    Object.entries(files)
      .map(([path, text]) => `-- ${path} --\n${text}\n`)
      .join(''),
  );
  return { ...project, ...askingIn(project.root) };
}

export const total = (name = 'total', tax = '1.2') => `export function ${name}(items: Item[]) {
  let sum = 0;
  for (const item of items) sum += Math.round(item.price * item.count * ${tax});
  return sum > 0 ? sum : ${name}([]);
}
`;
export const KEEP = 'export const keep = 1;\n';
