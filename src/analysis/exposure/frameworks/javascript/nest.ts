import { folderOf } from '../../../../workspace/paths.js';
import { externalName, fieldOf, lineageOf, textOf, valueOf, type Operand } from '../../evaluation/values.js';
import type { Framework, Host } from '../../framework.js';
import { joinSegments, rooted, type Guard, type Router, type RouterType } from '../../routers.js';
import { methodsOf, pathsOf } from './routes.js';

const ROUTE = /^@nestjs\/common\.(Get|Post|Put|Patch|Delete|Options|Head|All|Sse)$/;

const CONTROLLER: RouterType = {
  framework: 'nestjs',
  kind: 'http',
  join: joinSegments,
  spell: (path) => rooted(path.replace(/\/$/, '')),
  methods: {},
};

const APP: RouterType = {
  ...CONTROLLER,
  methods: {
    setGlobalPrefix: (app, { args, host, at }) => {
      app.prefix = textOf(args[0]);
      if (fieldOf(args[1], 'exclude')) host.registry.miss(at, 'the routes that this prefix excludes are shown with it');
    },
    enableVersioning: (_, { host, at }) => host.registry.miss(at, 'routes are shown without their versions'),
    useGlobalGuards: (app, { args }) => app.use(certain(args)),
  },
};

/** The file of each controller and application. An application serves the controllers in and below its folder. */
const homes = new WeakMap<Router, string>();

function settle(router: Router, path: string, { registry }: Host): Router {
  homes.set(router, path);
  const isApp = router.type === APP;
  for (const other of registry.routers.filter(({ type }) => type === (isApp ? CONTROLLER : APP))) {
    const [app, controller] = isApp ? [router, other] : [other, router];
    const folder = folderOf(homes.get(app) ?? '');
    if (folder === '' || homes.get(controller)?.startsWith(`${folder}/`)) app.mount(controller);
  }
  return router;
}

function certain(guards: readonly Operand[]): Guard[] {
  return guards.map((guard) => ({ ...guard, certain: true }));
}

function guardsOf(decorators: readonly Operand[]): Guard[] {
  return decorators.toReversed().flatMap((decorator) => {
    const name = externalName(decorator.call?.callee);
    if (name === '@nestjs/common.UseGuards') return certain(decorator.call?.args ?? []);
    // Those of Swagger, such as `ApiBearerAuth`, only describe.
    return name.startsWith('@nestjs/') ? [] : decorator;
  });
}

function pathsIn(given: Operand | undefined): string[] {
  const path = valueOf(given).kind === 'record' ? fieldOf(given, 'path') : given;
  return path ? pathsOf(path) : [''];
}

export const nest: Framework = {
  imports: /^@nestjs\/(?:common|core)$/,
  words: /@Controller\(|NestFactory\./,
  verbs: Object.keys(APP.methods),
  functions: {
    '@nestjs/core.NestFactory.create': ({ host, at }) => settle(host.registry.router(APP), at.source.path, host),
  },
  onClass: (type, host) => {
    const mark = type.decorators.find(({ call }) => externalName(call?.callee) === '@nestjs/common.Controller');
    for (const prefix of mark ? pathsIn(mark.call?.args[0]) : []) {
      const controller = settle(host.registry.router(CONTROLLER, 'root', prefix), type.scope.source.path, host);
      controller.use(lineageOf(type).flatMap(({ decorators }) => guardsOf(decorators)));
      const members = new Map(
        lineageOf(type)
          .toReversed()
          .flatMap(({ scope }) => [...scope.names]),
      );
      for (const member of members.values()) {
        const decorators = member.value.kind === 'function' ? member.value.closure.decorators : [];
        for (const at of decorators) {
          const verb = ROUTE.exec(externalName(at.call?.callee))?.[1]?.toLowerCase().replace('sse', 'get');
          for (const name of verb === undefined ? [] : pathsIn(at.call?.args[0]))
            controller.add({
              at,
              methods: methodsOf(verb ?? ''),
              name,
              handlers: [member],
              guards: guardsOf(decorators),
            });
        }
      }
    }
  },
};
