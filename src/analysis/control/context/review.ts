/** The files that an intent allows and that call for more care than the rest. */
import type { WorkspaceConfig } from '../../../workspace/config.js';
import { judgeOf, matcherOf } from '../boundaries.js';
import type { Intent } from '../intents.js';
import type { Basis } from './basis.js';
import { listedAnchorOf, symbolsOfAnchor } from './contracts.js';
import { filesFrom, isTestFile } from './modules.js';

export interface ReviewEntry {
  readonly path: string;
  readonly reasons: readonly string[];
}

// Nearly every file has a user or two, and an entry here is shown before all other evidence.
const MANY_USERS = 5;

export function reviewContextOf(
  { snapshot, manifest }: Basis,
  intent: Intent,
  config: WorkspaceConfig,
  others: readonly Intent[],
): ReviewEntry[] {
  const judge = judgeOf(intent.boundaries, config);
  const allowed = new Set([...manifest.keys()].filter((path) => judge(path).zone === 'allowed'));
  const contracts = (config.contracts ?? []).map((contract) => ({
    name: contract.name,
    paths: new Set(symbolsOfAnchor(listedAnchorOf(snapshot, contract)).map(({ file }) => file.path)),
  }));
  const claims = others.map(({ id, boundaries }) => ({
    id,
    allows: matcherOf(boundaries.allowed),
    forbids: matcherOf(boundaries.do_not_touch),
  }));
  return [...allowed].flatMap((path) => {
    const info = snapshot.files.get(path)?.info;
    const users = filesFrom(snapshot, [path], 'dependents', 1).filter(
      (user) => !allowed.has(user.path) && !isTestFile(snapshot, user.path),
    );
    const reasons = [
      ...contracts
        .filter(({ paths }) => paths.has(path))
        .map(({ name }) => `part of the contract ${JSON.stringify(name)}`),
      ...claims.flatMap(({ id, allows, forbids }) =>
        forbids(path) ? `do-not-touch for ${id}` : allows(path) ? `also allowed by ${id}` : [],
      ),
      ...(info?.isGenerated ? ['generated'] : []),
      ...(users.length >= MANY_USERS ? [`used by ${users.length} files outside the scope`] : []),
    ];
    return reasons.length > 0 ? { path, reasons } : [];
  });
}
