/** Sinatra's classic and modular applications, with namespaces. */
import { itemsOf, lineageOf, type Scope } from '../../evaluation/values.js';
import { blockOf, pathOf, type Framework, type Host } from '../../framework.js';
import { asGuard, asSpelled, written } from '../../guards.js';
import { concatenate, normalized, type Guard, type Router, type RouterType } from '../../routers.js';
import type { Source } from '../../syntax/sources.js';
import { FILE, lastNameOf, objectOf, partsOf, termsIn, type Term } from '../../syntax/tree.js';
import { classesIn, hasModifier } from '../controllers.js';

const APP: RouterType = { framework: 'sinatra', join: concatenate, spell: normalized };
const VERB = /^(?:get|post|put|patch|delete|options|head|link|unlink)$/;
const SINATRA = /\brequire\s*\(?['"]sinatra\b|\bSinatra::(?:Base|Application)\b/;

function isBare(term: Term): boolean {
  return lastNameOf(term) !== '' && !objectOf(term);
}

function helpersIn(terms: readonly Term[], source: Source): Guard[] {
  return terms.filter(isBare).map((term) => asGuard({ source, term }, { label: lastNameOf(term) }));
}

function addFilters(router: Router, body: Term, file: Scope, host: Host): void {
  const { source } = file;
  for (const term of partsOf(body).filter((each) => isBare(each) && /^(?:use|before)$/.test(lastNameOf(each)))) {
    const call = host.callAt(term, file);
    const [[first], block] = [call.args, blockOf(call)];
    if (call.name === 'use') router.use(first ? [asSpelled(first)] : []);
    if (call.name === 'use' || !block) continue;
    const pattern = (first === block ? '*' : pathOf(first, host))
      .replace(/[^\w/*:]/g, '\\$&')
      .replaceAll('*', '.*')
      .replace(/:\w+/g, '[^/]+');
    const terms = termsIn(block.term);
    const halts = terms.filter((each) => lastNameOf(each) === 'halt');
    const guards = [
      ...helpersIn(terms, source),
      ...halts.map((halt) => asGuard({ source, term: halt }, { certain: true })),
    ];
    router.use(guards, new RegExp(`^${pattern}$`));
  }
}

function addRoutes(router: Router, body: Term, file: Scope, host: Host): void {
  addFilters(router, body, file, host);
  for (const term of partsOf(body).filter((each) => each.op === 'call' && isBare(each))) {
    const call = host.callAt(term, file);
    const block = blockOf(call);
    if (!block || !(VERB.test(call.name) || call.name === 'namespace')) continue;
    const paths = call.args[0] === block ? [''] : itemsOf(call.args[0]).map((path) => pathOf(path, host));
    const conditions = [...call.named].map(([key, value]) =>
      asGuard(value, { clue: key, label: `${key}: ${written(value)}` }),
    );
    const guards = [...conditions, ...helpersIn(partsOf(block.term).slice(0, 1), file.source)];
    for (const name of paths) {
      if (call.name === 'namespace') addRoutes(router.group(name), block.term, file, host);
      else router.add({ at: call.at, methods: [call.name], name, handlers: [block], guards });
    }
  }
}

export const sinatra: Framework = {
  words: /^[ \t]*(?:get|post|put|patch|delete|namespace)\b.*(?:\bdo\b|\{)/m,
  read: (host, files) => {
    for (const file of files) {
      const [top, types] = [file.names.get(FILE), classesIn([file], host)];
      // Other libraries have `get '/path' do` too, so the file or a superclass must name Sinatra.
      const scopes = [file, ...types.flatMap((type) => lineageOf(type)).map(({ scope }) => scope)];
      if (!top || !scopes.some(({ source }) => SINATRA.test(source.text))) continue;
      const classic = host.registry.router(APP);
      addRoutes(classic, top.term, file, host);
      for (const type of types) {
        const app = hasModifier(type, 'module') ? classic.group() : host.registry.router(APP);
        for (const { term, scope } of lineageOf(type).slice(1)) addFilters(app, term, scope.top, host);
        addRoutes(app, type.term, file, host);
      }
    }
  },
};
