/** Security findings among the diagnostics. One whose harm lies in another file is shown where its value passes this one. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Checker, Finding } from '../../toolchain/checks/checker.js';
import { codeFindingsIn, filesCalledFrom, isScanned, mayHoldSecrets, withOwner } from '../security/findings.js';
import { regionOf } from '../security/reach.js';
import { secretsIn } from '../security/secrets.js';
import { Suppressions } from '../security/suppressions.js';

// Reading all that a file calls took longer than the compiler's check, so it is done only where a flow can begin.
const TAKES_REQUESTS =
  /\b_?req(?:uest)?\b[.,)]|\wRequest\b|http\.Request|\.(?:route|get|post|put|patch|delete|tool|registerTool)\(\s*['"`)]|@\w*(?:Param|Body|Query|Mapping)|\b(?:gin|echo)\.Context|fiber\.Ctx/;

/** It checks the snapshot that it is given, so the caller makes another for an overlay. */
export function securityChecker(snapshot: Snapshot): Checker {
  return {
    name: 'security',
    kind: 'builtin',
    when: 'edit',
    needsTrust: false,
    crossesFiles: false,
    readsOverlay: true,
    covers: mayHoldSecrets,
    locate: () => ({ program: 'built in' }),
    async check(request) {
      const { paths, signal } = request;
      const [asked, suppressions] = [new Set(paths), await Suppressions.ofWorktree(snapshot.status.root)];
      const files = paths
        .flatMap((path) => snapshot.symbolsIn(path).slice(0, 1))
        .filter(({ file }) => isScanned(file) && TAKES_REQUESTS.test(request.textOf(file.path) ?? ''));
      const code = await codeFindingsIn(
        snapshot,
        [...new Set([...paths, ...filesCalledFrom(snapshot, files.map(regionOf))])],
        signal,
      );
      const secrets = paths
        .flatMap((path) => secretsIn(request.textOf(path) ?? '', path))
        .map((each) => withOwner(snapshot, each));
      const findings = [...code.findings, ...secrets].flatMap((finding): Finding[] => {
        const { rule, path, severity, message, symbol, trace } = finding;
        const place = asked.has(path) ? finding : trace.findLast((step) => asked.has(step.path));
        if (!place || severity === 'low' || suppressions.covering({ ids: [rule], path, symbol: symbol?.qualifiedName }))
          return [];
        const said = `${message}${place === finding ? '' : `, in ${symbol?.id ?? path}`}; see rule_guide`;
        return [
          {
            path: place.path,
            line: place.line,
            rule,
            message: said,
            severity: severity === 'medium' ? 'warning' : 'error',
            isSecret: rule === 'secret',
          },
        ];
      });
      const unread = code.incomplete.filter((path) => asked.has(path));
      return {
        findings,
        gaps:
          unread.length > 0
            ? [{ paths: unread, state: 'partial', reason: 'the flow of values was not followed in full' }]
            : [],
      };
    },
  };
}
