/** Flask-RESTful, and Flask-RESTPlus and Flask-RESTX, which add namespaces to it. */
import { attributeOf, fieldOf, itemsOf, routerOf, textOf, valueOf, type Operand } from '../../evaluation/values.js';
import { argument, each, mountGiven, part, type Call, type Framework, type Meaning } from '../../framework.js';
import { concatenate, type Method, type Router, type RouterType } from '../../routers.js';
import { decorator, methodsOfClass } from './views.js';

/** These only describe a resource, whatever the namespace that they are taken from is called. */
const DESCRIPTIONS = 'doc expect marshal_with marshal_list_with response param header produces vendor'.split(' ');
const BARE_DESCRIPTIONS = ['deprecated', 'hide'];
const description = decorator(() => {});

function addResource(router: Router, call: Call, resource: Operand | undefined, urls: readonly Operand[]): void {
  const { at, host, named } = call;
  const type = valueOf(resource);
  if (type.kind !== 'class') return host.registry.miss(at, 'this resource is not in the repository');
  // A list for all methods, or a dictionary by method.
  const shared = attributeOf(type, 'method_decorators');
  for (const { method, handlers, guards } of methodsOfClass(type, named.get('methods'))) {
    const around = itemsOf(valueOf(shared).kind === 'record' ? fieldOf(shared, method.toLowerCase()) : shared);
    for (const url of urls)
      router.add({ at, methods: [method], name: textOf(url), handlers, guards: [...around, ...guards] });
  }
}

function attach(api: Router, app: Operand | undefined): Router {
  routerOf(app)?.mount(api);
  return api;
}

function frameworkOf(module: string): Framework {
  const create = (call: Call, prefix: string, decorators: Operand | undefined): Router => {
    const router = call.host.registry.router(type, 'part', prefix).use(itemsOf(decorators));
    for (const name of BARE_DESCRIPTIONS) router.fields.set(name, { ...call.at, value: description });
    return router;
  };
  const namespace = (call: Call): Router => {
    const path = textOf(argument(call, 2, 'path')) || `/${textOf(argument(call, 0, 'name'))}`;
    return create(call, path.replace(/\/+$/, ''), argument(call, 3, 'decorators'));
  };
  const api: Meaning = (call) => {
    const given = module === 'flask_restful' ? call : { ...call, args: [] };
    const router = create(call, textOf(argument(given, 1, 'prefix')), argument(given, 3, 'decorators'));
    return attach(router, argument(call, 0, 'app'));
  };
  const type: RouterType = {
    framework: module.replace('_', '-'),
    join: concatenate,
    spell: (path) => path.replace(/\/{2,}/g, '/'),
    methods: {
      ...each<Method>(['route', 'resource'], (router, call) =>
        decorator((resource) => addResource(router, call, resource, call.args)),
      ),
      ...each<Method>(DESCRIPTIONS, () => description),
      add_resource: (router, call) => addResource(router, call, call.args[0], call.args.slice(1)),
      init_app: (router, call) => attach(router, argument(call, 0, 'app')),
      namespace: (router, call) => router.mount(namespace(call)),
      add_namespace: (router, call) => {
        const prefix = textOf(argument(call, 1, 'path'));
        const mount = { prefix, replacesPrefix: prefix !== '' };
        mountGiven(router, call, argument(call, 0, 'ns'), mount, 'the namespace that is added here');
      },
    },
  };
  return {
    imports: new RegExp(`^${module}(?:\\.|$)`),
    words: /\b(?:Api|Namespace)\(|\.(?:route|resource|namespace|add_resource|add_namespace|init_app)\(/,
    routers: [type],
    functions: {
      ...each([`${module}.Api`, `${module}.api.Api`], api),
      ...each([`${module}.Namespace`, `${module}.namespace.Namespace`], namespace),
    },
    types: each([`${module}.Api`, `${module}.Namespace`], part(type)),
  };
}

export const flaskRest = ['flask_restful', 'flask_restplus', 'flask_restx'].map(frameworkOf);
