/** Ktor's routing blocks. */
import { isGuard } from '../guards.js';
import { Mount, mountedRoutes, type Run } from './mounting.js';
import { joinPaths, type Plugin } from './plugin.js';
import { blockOf, marksNamed, option, positional, written, type Term } from './syntax/term.js';

const ENDPOINT = /^(?:get|post|put|patch|delete|head|options|webSocket|sse)$/;

/** Only in a function on `Route` is a bare `get` a route before any `routing` block. */
function isInRouteExtension({ source, start }: Term): boolean {
  const before = source.text.slice(0, start);
  return /^fun\s+(?:<[^>]*>\s*)?Rout(?:e|ing)\./.test(before.slice(Math.max(before.lastIndexOf('fun '), 0)));
}

/** The path of `get<Articles.Id>`, from `@Resource` on the class and on those around it. */
function resourcePath(type: Term, run: Run): string {
  const { reader } = run;
  const found = reader.snapshot
    .symbolsNamed(type.name.split('.').at(-1) ?? '', ({ language }) => language === 'kotlin')
    .filter((each) => `.${each.qualifiedName}`.endsWith(`.${type.name}`))
    .filter(({ decorators }) => decorators.some((decorator) => decorator.startsWith('@Resource')));
  const paths: string[] = [];
  for (let symbol = found.length === 1 ? found[0] : undefined; symbol; symbol = reader.snapshot.parentOf(symbol)) {
    const declaration = reader.declarationOf(symbol);
    const [mark] = declaration ? marksNamed(declaration, 'Resource') : [];
    if (mark) paths.unshift(run.text(mark.parts[0]));
  }
  return paths.length > 0 ? joinPaths(...paths) : run.text(type);
}

function meaningOf(call: Term, _receiver: Mount | undefined, run: Run): Mount | undefined {
  const block = blockOf(call);
  if (!block || (call.receiver && call.name !== 'routing')) return undefined;
  const values = positional(call).filter((term) => term !== block);
  const within = (group: Mount): Mount => {
    run.enter(block, [], group);
    return group;
  };
  if (call.name === 'routing' || (call.name === 'install' && values[0]?.name.startsWith('Routing')))
    return within(new Mount());
  if (!run.here && !isInRouteExtension(call)) return undefined;
  const verb = values.find(({ receiver }) => receiver?.name === 'HttpMethod');
  const path = option(call, 'path') ?? values.find((term) => term !== verb);
  if (ENDPOINT.test(call.name)) {
    // Beside a path, a type argument is the request's body.
    const type = option(call, '<>');
    const isResource = type && !path && call.source.text.includes('io.ktor.server.resources');
    const mount = new Mount(run.here, isResource ? resourcePath(type, run) : run.text(path));
    return run.endpoint(mount, [/^(?:webSocket|sse)$/.test(call.name) ? 'GET' : call.name.toUpperCase()], call, block);
  }
  if (call.name === 'handle') {
    const method = run.here?.inherited('method').at(-1)?.name ?? 'any';
    return run.endpoint(new Mount(run.here, ''), [method.toUpperCase()], call, block);
  }
  const group = new Mount(run.here);
  if (call.name === 'route' || call.name === 'method') {
    group.path = run.text(path);
    if (verb) group.settings.set('method', verb);
  } else if (isGuard(call.name)) {
    if (option(call, 'optional')?.name !== 'true') group.guards.push(written({ ...call, end: block.start }).trim());
  } else return undefined;
  return within(group);
}

export const ktor: Plugin = {
  framework: 'ktor',
  languages: ['kotlin'],
  words: /\bio\.ktor\.(?:server\.)?routing\b/,
  routes: (files, reader) =>
    mountedRoutes(files, reader, { builds: /\brouting\b|\bRout(?:e|ing)\b/, call: meaningOf, join: joinPaths }),
};
