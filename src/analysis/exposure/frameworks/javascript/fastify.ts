import { externalName, fieldOf, itemsOf, textOf, textsOf, valueOf, type Operand } from '../../evaluation/values.js';
import { each, part, root, type Call, type Framework, type Meaning } from '../../framework.js';
import { joinWithoutIndex, type Method, type Router, type RouterType } from '../../routers.js';
import { methodsOf, VERBS } from './routes.js';

const HOOKS = ['onRequest', 'preParsing', 'preValidation', 'preHandler'];

/** The plugins that `fastify-plugin` lets share the instance of whoever registers them. */
const unencapsulated = new WeakSet<object>();

function add(router: Router, { at }: Call, methods: string[] | undefined, path?: Operand, ...rest: Operand[]): void {
  const options = rest.find((operand) => valueOf(operand).kind === 'record');
  const handler = fieldOf(options, 'handler') ?? rest.at(-1);
  const guards = HOOKS.flatMap((hook) => itemsOf(fieldOf(options, hook)));
  if (handler) router.add({ at, methods, name: textOf(path), handlers: [handler], guards });
}

const register: Method = (router, { args: [given, options], host, at }) => {
  const plugin = given && valueOf(given).kind === 'module' ? host.member(given, 'default') : given;
  const value = valueOf(plugin);
  const isShared = value.kind === 'function' && unencapsulated.has(value.closure);
  if (host.run(plugin, isShared ? router : router.group(textOf(fieldOf(options, 'prefix'))), valueOf(options))) return;
  if (value.kind !== 'external' || externalName(plugin).includes('autoload'))
    host.registry.miss(at, 'the routes of a Fastify plugin that is loaded at run time may be missing');
};

const INSTANCE: RouterType = {
  framework: 'fastify',
  join: joinWithoutIndex,
  methods: {
    ...each<Method>(VERBS, (router, call) => add(router, call, methodsOf(call.name), ...call.args)),
    ...each<Method>(['withTypeProvider', 'decorate', 'setErrorHandler'], () => {}),
    route: (router, call) => {
      const [options] = call.args;
      const path = fieldOf(options, 'url') ?? fieldOf(options, 'path');
      if (options && path) add(router, call, textsOf(fieldOf(options, 'method')), path, options);
      else call.host.registry.miss(call.at, 'the options of a Fastify route are computed');
    },
    addHook: (router, { args: [name, ...hooks] }) => router.use(HOOKS.includes(textOf(name)) ? hooks : []),
    register,
  },
};

export const fastify: Framework = {
  imports: /^fastify(?:-plugin)?$/,
  words: /[Ff]astify\(|\.(?:get|post|put|patch|delete|options|head|all|route|register|addHook)\s*[(<]/,
  routers: [INSTANCE],
  functions: {
    ...each<Meaning>(['fastify', 'fastify.fastify'], root(INSTANCE)),
    ...each<Meaning>(['fastify-plugin', 'fastify-plugin.fastifyPlugin'], ({ args }) => {
      const plugin = valueOf(args[0]);
      if (plugin.kind === 'function') unencapsulated.add(plugin.closure);
      return plugin;
    }),
  },
  types: { 'fastify.FastifyInstance': part(INSTANCE) },
};
