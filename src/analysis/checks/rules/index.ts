/** The structural rules: the built-in ones, and the project's own. Nothing is read or loaded before the first check. */
import type { Checker } from '../../../toolchain/checks/checker.js';
import type { ListedWorkspace } from './project-rules.js';

export function structuralChecker(workspace: ListedWorkspace): Checker {
  return {
    name: 'rules',
    kind: 'builtin',
    when: 'edit',
    needsTrust: false,
    crossesFiles: false,
    readsOverlay: true,
    // Any text can hold a conflict marker.
    covers: () => true,
    locate: () => ({ program: 'built in' }),
    async check(request) {
      const [{ checkWithRules }, { readProjectRules }, { BUILT_IN }] = await Promise.all([
        import('./rule-checker.js'),
        import('./project-rules.js'),
        import('./built-in/index.js'),
      ]);
      return checkWithRules(BUILT_IN, readProjectRules(workspace), request);
    },
  };
}
