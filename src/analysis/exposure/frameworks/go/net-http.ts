import { text, textOf } from '../../evaluation/values.js';
import { each, onShared, root, type Framework, type Meaning } from '../../framework.js';
import { concatenate, type Method, type RouterType } from '../../routers.js';
import { CAPITALIZED_VERBS, mountHandler, routerInside } from './routes.js';

const handle: Method = (mux, { args: [pattern, handler], at }) => {
  if (!handler || mountHandler(mux, handler)) return;
  const [, method, name = ''] = /^(?:(\S+)\s+)?(.*)$/s.exec(textOf(pattern)) ?? [];
  mux.add({ at, methods: method === undefined ? undefined : [method], name, handlers: [handler] });
};

const MUX: RouterType = {
  framework: 'net/http',
  join: concatenate,
  methods: each(['Handle', 'HandleFunc'], handle),
};

/** What is wrapped around a router that is served guards all of it. */
const serve: Meaning = ({ args, named, host }) => {
  const handler = named.get('Handler') ?? args.at(-1);
  if (routerInside(handler)?.guards.length) mountHandler(host.registry.router(MUX), handler);
};

export const netHttp: Framework = {
  imports: /^net\/http$/,
  words: /\.Handle(?:Func)?\(|NewServeMux\(|ListenAndServe/,
  routers: [MUX],
  values: {
    'net/http.DefaultServeMux': root(MUX),
    ...Object.fromEntries(CAPITALIZED_VERBS.map((verb) => [`net/http.Method${verb}`, () => text(verb.toUpperCase())])),
  },
  functions: {
    ...each(['net/http.NewServeMux', 'net/http.ServeMux'], root(MUX)),
    ...each(['net/http.Handle', 'net/http.HandleFunc'], onShared('net/http.DefaultServeMux')),
    ...each(['net/http.ListenAndServe', 'net/http.ListenAndServeTLS', 'net/http.Serve', 'net/http.Server'], serve),
  },
  types: { 'net/http.ServeMux': root(MUX) },
};
