import { valueOf, wordOf, type Operand } from '../../evaluation/values.js';
import { blockOf, pathOf, type Call, type Framework, type Host, type Site } from '../../framework.js';
import { asGuard, mayRefuse, written } from '../../guards.js';
import { joinSegments, normalized, type Router, type RouterType } from '../../routers.js';
import { lastNameOf, objectOf } from '../../syntax/tree.js';
import { marksOf } from '../controllers.js';

const ENDPOINT = /^(?:get|post|put|patch|delete|head|options|webSocket|sse)$/;
const ROUTE: RouterType = { framework: 'ktor', join: joinSegments, spell: normalized };

/** Only in a function on `Route` is a bare `get` a route before any `routing` block. */
function isInRouteExtension({ source, term }: Call['at']): boolean {
  const before = source.text.slice(0, term.start);
  return /^fun\s+(?:<[^>]*>\s*)?Rout(?:e|ing)\./.test(before.slice(Math.max(before.lastIndexOf('fun '), 0)));
}

/** The path of `get<Articles.Id>`, from `@Resource` on the class and on those around it. */
function resourcePath(type: Operand, host: Host): string {
  const name = lastNameOf(type.term);
  const found = host.snapshot
    .symbolsNamed(name.split('.').at(-1) ?? '', ({ language }) => language === 'kotlin')
    .filter((each) => `.${each.qualifiedName}`.endsWith(`.${name}`))
    .filter(({ decorators }) => decorators.some((decorator) => decorator.startsWith('@Resource')));
  const paths: string[] = [];
  for (let symbol = found.length === 1 ? found[0] : undefined; symbol; symbol = host.snapshot.parentOf(symbol)) {
    const value = valueOf(host.declared(symbol));
    const [mark] = value.kind === 'class' ? marksOf([value], host, 'Resource') : [];
    if (mark) paths.unshift(pathOf(mark.args[0] ?? mark.named.get('path'), host));
  }
  return paths.length > 0 ? paths.reduce(joinSegments) : pathOf(type, host);
}

function onCall(call: Site): Router | undefined {
  const { name, named, host, at } = call;
  const block = blockOf(call);
  if (!block || (call.object && name !== 'routing')) return undefined;
  const values = call.args.slice(0, -1);
  if (name === 'routing' || (name === 'install' && wordOf(values[0]).startsWith('Routing')))
    return host.within(host.registry.router(ROUTE), block);
  if (!host.here && !isInRouteExtension(at)) return undefined;
  const here = host.here ?? host.registry.router(ROUTE);
  const verb = values.find(({ term }) => lastNameOf(objectOf(term) ?? term) === 'HttpMethod');
  const path = named.get('path') ?? values.find((each) => each !== verb);
  if (ENDPOINT.test(name) || name === 'handle') {
    // Beside a path, a type argument is the request's body.
    const type = named.get('<>');
    const isResource = type && !path && at.source.text.includes('io.ktor.server.resources');
    const method = name === 'handle' ? wordOf(here.inherited('method').at(-1)) || 'any' : name;
    const methods = [method.replace(/^(?:webSocket|sse)$/, 'get')];
    here.add({ at, methods, name: isResource ? resourcePath(type, host) : pathOf(path, host), handlers: [block] });
    return here;
  }
  if (name === 'route' || name === 'method') {
    const group = here.group(pathOf(path, host));
    if (verb) group.fields.set('method', verb);
    return host.within(group, block);
  }
  const guard = asGuard(at, { label: written(at, { end: block.term.start }) });
  if (!mayRefuse(guard)) return undefined;
  return host.within(here.group('', wordOf(named.get('optional')) === 'true' ? [] : [guard]), block);
}

export const ktor: Framework = {
  signs: /\bio\.ktor\.(?:server\.)?routing\b/,
  words: /\brouting\b|\bRout(?:e|ing)\b/,
  onCall,
};
