/** What each entry point comes to: sensitive operations, and checks of who is calling. */
import type { Snapshot } from '../../graph/snapshot.js';
import type { Exposure } from '../exposure/model.js';
import { COVERED_FAMILIES, sensitiveOperationsIn } from './flows/index.js';
import { OPERATION_KINDS, type SensitiveOperation } from './model.js';
import { holds, reachedFrom, regionsOf } from './reach.js';

export interface SurveyedExposure {
  readonly exposure: Exposure;
  /** The name of a call near the handler that checks the caller. */
  readonly authCall: string | undefined;
  /** The closest of each kind, the worst kind first. */
  readonly reaches: readonly (SensitiveOperation & { readonly depth: number })[];
  /** Whether there may be more: the walk was cut, no handler is known, or its language has no table of operations. */
  readonly isPartial: boolean;
}

// Further away, a check is more likely to be about something else.
const AUTH_DEPTH = 2;
const AUTH_CALL =
  /\b(?:authori[sz]e|authenticate|(?:is|ensure|require|check|verify|assert|must|has)(?: be| has)? (?:auth|authenticated|authori[sz]ed|authori[sz]ation|admin|login|logged|roles?|perms?|permissions?|scopes?|access|token|jwt|session|granted)|deny access)\b/;

function isAuthCall(name: string): boolean {
  return AUTH_CALL.test(name.replace(/(?<=[a-z])(?=[A-Z])|[_.]/g, ' ').toLowerCase());
}

export class Survey {
  readonly #operations = new Map<string, Promise<readonly SensitiveOperation[]>>();
  readonly #authCalls = new Map<string, readonly { path: string; line: number; name: string }[]>();

  constructor(private readonly snapshot: Snapshot) {}

  operationsIn(path: string): Promise<readonly SensitiveOperation[]> {
    if (!this.#operations.has(path)) this.#operations.set(path, sensitiveOperationsIn(this.snapshot, path));
    return this.#operations.get(path) as Promise<readonly SensitiveOperation[]>;
  }

  async of(exposure: Exposure): Promise<SurveyedExposure> {
    const { regions, isCut } = reachedFrom(this.snapshot, regionsOf(exposure));
    const closest = new Map<string, SensitiveOperation & { depth: number }>();
    let authCall: string | undefined;
    for (const region of regions) {
      for (const operation of await this.operationsIn(region.path))
        if (holds(region, operation) && !closest.has(operation.kind))
          closest.set(operation.kind, { ...operation, depth: region.depth });
      if (region.depth <= AUTH_DEPTH)
        authCall ??= this.#authCallsIn(region.path).find((call) => holds(region, call))?.name;
    }
    const isCovered = COVERED_FAMILIES.has(this.snapshot.files.get(regions[0]?.path ?? '')?.info.family ?? '');
    return {
      exposure,
      authCall,
      reaches: OPERATION_KINDS.flatMap((kind) => closest.get(kind) ?? []),
      isPartial: isCut || !isCovered,
    };
  }

  #authCallsIn(path: string): readonly { path: string; line: number; name: string }[] {
    if (!this.#authCalls.has(path)) {
      const sites = [
        ...this.snapshot.edgesIn(path),
        ...this.snapshot.unresolvedIn(path),
        ...this.snapshot.externalIn(path),
      ];
      this.#authCalls.set(
        path,
        sites.flatMap(({ kind, name, line }) => (kind === 'calls' && isAuthCall(name) ? { path, line, name } : [])),
      );
    }
    return this.#authCalls.get(path) ?? [];
  }
}
