/**
 * Routers, what is registered on them, and how they are mounted on each other. A group of commands and an MCP server
 * are routers too. Paths are put together only at the end, so the order in which files are read does not matter.
 */
import { stands, UNKNOWN_PART, type Operand, type Trial, type Value } from './evaluation/values.js';
import type { Call } from './framework.js';
import type { Exposure } from './model.js';

export type Method = (router: Router, call: Call) => Value | void;

/** What all routers of one framework have in common. */
export interface RouterType {
  readonly framework: string;
  /** HTTP, unless it says otherwise. */
  readonly kind?: Exposure['kind'];
  readonly methods?: Readonly<Record<string, Method>>;
  readonly join: (prefix: string, path: string) => string;
  /** Whether middleware covers only what is registered after it. */
  readonly isOrdered?: boolean;
  /** Hears of an assignment to one of a router's fields. */
  readonly onField?: (router: Router, name: string, field: Operand) => void;
  /** The last touch to a whole path. */
  readonly spell?: (path: string) => string;
}

export function verbsOf({ methods = {} }: RouterType): string[] {
  return Object.keys(methods);
}

/** Middleware. Unless it is `certain`, its name or text decides whether it counts as a guard. */
export interface Guard extends Operand {
  readonly certain?: boolean;
  /** A wrapper is a call that holds the handler, so only what it calls is shown. */
  readonly isWrapper?: boolean;
  /** The words to judge it by, if not the name that is written or called. */
  readonly clue?: string;
  /** How it is shown, if not as it is written. */
  readonly label?: string;
}

/** Whether a guard, as it is shown, does not apply. */
type Waiver = (guard: string) => boolean;

interface Event {
  readonly order: number;
  readonly trial: Trial | undefined;
}

export interface Registration {
  readonly at: Call['at'];
  /** None means any. These may be getters, for what is set after the registration, as by `.Methods("GET")`. */
  readonly methods?: readonly string[] | undefined;
  readonly name: string;
  /** Set where it is an entry point only once it has a handler. */
  readonly needsHandler?: boolean;
  readonly handlers: readonly Operand[];
  readonly guards?: readonly Guard[];
}

export interface Mount {
  readonly prefix?: string;
  readonly guards?: readonly Guard[];
  /** Whether the prefix takes the place of the router's own. */
  readonly replacesPrefix?: boolean;
  /** Whether the parent's own middleware passes it by. */
  readonly isApart?: boolean;
}

/** Of a router that nothing is seen to mount: it is served as it is, below an unknown prefix, or not at all. */
type Standing = 'root' | 'part' | 'unused';

// Routers that are each mounted several times multiply; real ones stay far below this.
const MAX_PLACES = 64;

export class Router {
  readonly kind = 'router';
  readonly registrations: (Event & { readonly entry: Registration })[] = [];
  readonly mounts: (Event & Mount & { readonly parent: Router })[] = [];
  readonly middleware: (Event & {
    readonly guard: Guard;
    readonly below: string | RegExp;
    readonly isExact: boolean;
  })[] = [];
  /** These hold for all that is registered at or below it, wherever the guard was added. */
  readonly waivers: Waiver[] = [];
  /** What a framework remembers of it, and the fields that the program gives it. */
  readonly fields = new Map<string, Operand>();

  constructor(
    private readonly registry: Registry,
    readonly type: RouterType,
    public standing: Standing,
    public prefix = '',
  ) {}

  add(entry: Registration): Registration {
    this.registrations.push({ ...this.registry.event(), entry });
    return entry;
  }

  use(guards: readonly Guard[], below: string | RegExp = '', isExact = false): this {
    for (const guard of guards) this.middleware.push({ ...this.registry.event(), guard, below, isExact });
    return this;
  }

  mount(child: Router, mount: Mount = {}): Router {
    child.mounts.push({ ...this.registry.event(), ...mount, parent: this });
    return child;
  }

  group(prefix = '', guards: readonly Guard[] = [], type = this.type): Router {
    return this.mount(this.registry.router(type, 'unused', prefix), { guards });
  }

  /** A field of the routers around it and its own, from the outermost. */
  inherited(name: string): Operand[] {
    const own = this.fields.get(name);
    return [...(this.mounts[0]?.parent.inherited(name) ?? []), ...(own ? [own] : [])];
  }
}

export interface Placed {
  readonly name: string;
  readonly guards: readonly Guard[];
  readonly waivers: readonly Waiver[];
}

/** In a chain of calls, each is at its own name. */
export function lineOf({ source, term }: Call['at']): number {
  return source.placeOf(term.op === 'call' ? term.callee.end - 1 : term.start).line;
}

export class Registry {
  readonly routers: Router[] = [];
  readonly #gaps: (Event & { readonly message: string })[] = [];
  trial: Trial | undefined;
  /** Grows with all that is registered or mounted. */
  count = 0;

  event(): Event {
    return { order: this.count++, trial: this.trial };
  }

  router(type: RouterType, standing: Standing = 'root', prefix = ''): Router {
    const router = new Router(this, type, standing, prefix);
    this.routers.push(router);
    return router;
  }

  /** Records that entry points may be missing because of what stands here. */
  miss(at: Call['at'], reason: string): void {
    this.#gaps.push({ ...this.event(), message: `${at.source.path}:${lineOf(at)}: ${reason}` });
  }

  get gaps(): string[] {
    return this.#gaps.filter(({ trial }) => stands(trial)).map(({ message }) => message);
  }
}

function covers(below: string | RegExp, path: string, isExact: boolean): boolean {
  if (below instanceof RegExp) return below.test(path);
  const prefix = below.replace(/\/?\*?$/, '');
  const pattern = prefix.split('/');
  const segments = path.replace(/(.)\/$/, '$1').split('/');
  if (isExact && segments.length !== Math.max(pattern.length, 2)) return false;
  return (
    prefix === '' || pattern.every((part, at) => part === segments[at] || (/^[:*]/.test(part) && at < segments.length))
  );
}

/** Every whole path under which something that is registered on a router is served, with the middleware on the way. */
export function placesOf(router: Router, inner: Placed, order: number, below = new Set<Router>()): Placed[] {
  if (below.has(router)) return [];
  const { join, isOrdered } = router.type;
  const own = router.middleware.filter(
    (each) =>
      stands(each.trial) &&
      (isOrdered ? each.order < order : order >= 0) &&
      covers(each.below, inner.name, each.isExact),
  );
  const guards = [...own.map(({ guard }) => guard), ...inner.guards];
  const waivers = [...router.waivers, ...inner.waivers];
  const name = join(router.prefix, inner.name);
  const mounts = router.mounts.filter(({ trial }) => stands(trial));
  if (mounts.length === 0) {
    if (router.standing === 'unused') return [];
    return [{ name: router.standing === 'root' ? name : join(UNKNOWN_PART, name), guards, waivers }];
  }
  below.add(router);
  const places = mounts.flatMap((mount) => {
    const mounted = {
      name: mount.parent.type.join(mount.prefix ?? '', mount.replacesPrefix ? inner.name : name),
      guards: [...(mount.guards ?? []), ...guards],
      waivers,
    };
    return placesOf(mount.parent, mounted, mount.isApart ? -1 : mount.order, below);
  });
  below.delete(router);
  return places.slice(0, MAX_PLACES);
}

export function concatenate(prefix: string, path: string): string {
  return prefix + path;
}

/** With one slash between them. */
export function joinSegments(prefix: string, path: string): string {
  return prefix === '' || path === '' ? prefix + path : `${prefix.replace(/\/+$/, '')}/${path.replace(/^\/+/, '')}`;
}

/** For frameworks in which a mounted router's `/` is the prefix itself. */
export function joinWithoutIndex(prefix: string, path: string): string {
  return prefix !== '' && path === '/' ? prefix : joinSegments(prefix, path);
}

export function joinWords(prefix: string, name: string): string {
  return `${prefix} ${name}`.trim();
}

export function rooted(path: string): string {
  return path.startsWith('/') || path.startsWith(UNKNOWN_PART) ? path : `/${path}`;
}

/** With one slash at the start, and none doubled. */
export function normalized(path: string): string {
  return `/${path}`.replace(/\/{2,}/g, '/');
}

/** For frameworks to which a slash at the end means nothing. */
export function trimmed(path: string): string {
  return normalized(path).replace(/(?<=.)\/$/, '');
}
