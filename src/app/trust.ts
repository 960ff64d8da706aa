/** What `sextant trust` does. The library has no way to grant trust: that is the user's own act. */
import { resolve } from 'node:path';
import { grantTrust, revokeTrust, trustedRoots } from '../toolchain/trust.js';
import { resolveRoot } from '../workspace/root.js';

export { trustedRoots };

/** Returns the real path of the root. */
export function trust(explicitRoot: string | undefined): string {
  const root = resolveRoot(explicitRoot, process.cwd());
  grantTrust(root);
  return root;
}

export function distrust(explicitRoot: string | undefined): { root: string; wasTrusted: boolean } {
  // A folder that has been deleted can still be named as the list spells it.
  const listed = trustedRoots().find((root) => explicitRoot && root === resolve(explicitRoot));
  const root = listed ?? resolveRoot(explicitRoot, process.cwd());
  return { root, wasTrusted: revokeTrust(root) };
}
