/**
 * Answers a team's calls, on any transport.
 *
 * Invariant: every call is admitted by the policy as it stands at that moment, and is audited.
 */
import { Admission, type Claims } from '../../team/access/admission.js';
import { isServedToTeams, repositoryFor } from '../../team/access/policy.js';
import type { Trail } from '../../team/audit/audit-log.js';
import { notSynced } from '../../team/repositories/ingestion.js';
import type { Call, Switch, ToolContext } from '../../toolkit/tool.js';
import { InputError } from '../../workspace/input-error.js';
import { clientName, type Asking } from '../caller.js';
import { prepareCall, toolNamed } from '../tools/catalog.js';
import { OUT_OF_TIME } from '../non-answers.js';
import { filesContext } from '../repositories/files-context.js';
import { repositoriesContext, rootOf } from '../repositories/routing.js';
import type { Answer, CallOptions, WaitOptions } from '../types.js';
import { MemberScope } from './member-scope.js';
import type { Team } from './team.js';
import { TEAM_TOOLS } from './toolsets.js';

export interface TeamCallOptions extends CallOptions {
  /** Throws for a call that its connection does not serve. It runs once the caller is known, so that this is audited too. */
  readonly check?: (() => void) | undefined;
}

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);

function dataWithoutRoots<Data>(data: Data, scope: MemberScope): { data: Data; bytes: number } {
  const json = JSON.stringify(data);
  const clean = scope.withoutRoots(json, inJson);
  return { data: clean === json ? data : (JSON.parse(clean) as Data), bytes: Buffer.byteLength(clean) };
}

export class Answering {
  constructor(
    private readonly team: Team,
    private readonly switchedOff: ReadonlySet<Switch>,
  ) {}

  /** Call it as each request arrives. */
  async admissionOf(claims: Claims): Promise<Admission> {
    return new Admission(await this.#shielded(undefined, () => this.team.directory.current()), claims);
  }

  async call(request: Admission, name: string, args: unknown, options: TeamCallOptions = {}): Promise<Answer> {
    const admission = request.forCall(clientName(options.client ?? request.claims.client));
    return this.team.audit.record(admission, { kind: 'tool', name, args: () => args }, async (trail) => {
      await this.#shielded(undefined, () => admission.admit({ need: 'tool' }));
      const scope = this.#scopeOf(admission);
      const answer = await this.#shielded(scope, () => this.#answer(admission, scope, name, args, options, trail));
      const [text, { data, bytes }] = [scope.withoutRoots(answer.text), dataWithoutRoots(answer.data, scope)];
      trail.bytes = options.format === 'json' ? bytes : Buffer.byteLength(text);
      return { text, data };
    });
  }

  /** For a route that has been admitted to a repository, and is audited as a whole. `work` gives plain JSON. */
  async inspect<Result>(
    admission: Admission,
    work: (context: ToolContext) => Result | Promise<Result>,
    waiting: WaitOptions,
  ): Promise<Result> {
    // Managing a repository is no right to read it.
    const repository = repositoryFor(admission.member, admission.repo.name, 'read');
    const scope = this.#scopeOf(admission);
    const asking = this.#asking(admission, scope, waiting);
    const result = await this.#shielded(scope, () =>
      scope.use(rootOf(scope.knownAs(repository)), (each) => each.inspect(work, asking)),
    );
    return result === undefined ? result : dataWithoutRoots(result, scope).data;
  }

  #scopeOf({ member }: Admission): MemberScope {
    return new MemberScope(member, this.team);
  }

  #asking(
    { person, chat = '', claims }: Admission,
    scope: MemberScope,
    { signal, onProgress, surface = 'http' }: CallOptions,
  ): Asking {
    const asking: Asking = {
      signal,
      onProgress,
      caller: {
        actor: person.user.email,
        client: claims.client,
        session: chat,
        surface,
        switchedOff: this.switchedOff,
      },
      tenantAt: (root) => scope.tenantAt(root),
      repositories: () => repositoriesContext(scope, scope, asking),
    };
    return asking;
  }

  async #answer(
    admission: Admission,
    scope: MemberScope,
    name: string,
    args: unknown,
    options: TeamCallOptions,
    trail: Trail,
  ): Promise<Answer> {
    const tool = toolNamed(name, TEAM_TOOLS);
    if (!isServedToTeams(tool))
      throw new InputError('unknown_tool', `${name} needs a working tree, so a team server does not serve it.`);
    options.check?.();
    const call: Call = prepareCall(name, args, options.format ?? 'text', this.switchedOff);
    const asking = this.#asking(admission, scope, options);
    const { repo } = call.answer;
    if (call.about !== 'several' || repo !== undefined) await admission.admit({ need: tool.permission }, repo);
    const known = admission.repository && scope.knownAs(admission.repository);
    if (tool.permission !== 'read') await trail.beforeWriting();
    if (call.about === 'several') return call.answer(await repositoriesContext(scope, scope, asking, known));
    if (admission.repo.snapshot_id === null) throw await notSynced(this.team.store, admission.repo);
    const root = rootOf(scope.knownAs(admission.repo));
    if (call.about === 'one') return scope.use(root, (each) => each.answer(call.answer, asking));
    const alone = { scope: { list: () => [], find: (each: string) => scope.find(each) }, ownRoot: root };
    return this.team.graphs.withFiles(admission.repo, async () =>
      call.answer(await filesContext(alone, scope, undefined, asking)),
    );
  }

  /** A failure of the server is for its log: its words may hold a path, an address or another tenant's data. */
  async #shielded<Result>(scope: MemberScope | undefined, work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (error === OUT_OF_TIME) throw error;
      const told = this.team.failureFor(error);
      throw scope ? new InputError(told.code, scope.withoutRoots(told.message)) : told;
    }
  }
}
