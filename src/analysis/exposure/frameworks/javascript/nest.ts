import { folderOf } from '../../../../workspace/paths.js';
import {
  externalName,
  fieldOf,
  lineageOf,
  membersOf,
  stands,
  textOf,
  textsOf,
  valueOf,
  type Class,
  type Operand,
  type Trial,
} from '../../evaluation/values.js';
import type { Framework, Host } from '../../framework.js';
import { joinSegments, rooted, type Guard, type Router, type RouterType } from '../../routers.js';
import { methodsOf } from './routes.js';

const ROUTE = /^@nestjs\/common\.(Get|Post|Put|Patch|Delete|Options|Head|All|Sse)$/;

const CONTROLLER: RouterType = {
  framework: 'nestjs',
  join: joinSegments,
  spell: (path) => rooted(path.replace(/\/$/, '')),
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

/** An application serves the controllers in and below its folder. One that was made in a withdrawn trial serves none. */
const folders = new WeakMap<Router, { folder: string; trial: Trial | undefined }>();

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
  return path ? textsOf(path) : [''];
}

function addController(type: Class, host: Host): void {
  const mark = type.decorators.find(({ call }) => externalName(call?.callee) === '@nestjs/common.Controller');
  for (const prefix of mark ? pathsIn(mark.call?.args[0]) : []) {
    const controller = host.registry.router(CONTROLLER, 'root', prefix);
    for (const app of host.registry.routers) {
      const { folder, trial } = folders.get(app) ?? {};
      if (!stands(trial)) continue;
      if (folder === '' || (folder && type.scope.source.path.startsWith(`${folder}/`))) app.mount(controller);
    }
    controller.use(lineageOf(type).flatMap(({ decorators }) => guardsOf(decorators)));
    for (const member of membersOf(type).values()) {
      const decorators = member.value.kind === 'function' ? member.value.closure.decorators : [];
      for (const at of decorators) {
        const verb = ROUTE.exec(externalName(at.call?.callee))?.[1]?.toLowerCase().replace('sse', 'get');
        if (verb === undefined) continue;
        for (const name of pathsIn(at.call?.args[0]))
          controller.add({ at, methods: methodsOf(verb), name, handlers: [member], guards: guardsOf(decorators) });
      }
    }
  }
}

export const nest: Framework = {
  imports: /^@nestjs\/(?:common|core)$/,
  words: /@Controller\(|NestFactory\./,
  routers: [APP],
  functions: {
    '@nestjs/core.NestFactory.create': ({ host: { registry }, at }) => {
      const app = registry.router(APP);
      folders.set(app, { folder: folderOf(at.source.path), trial: registry.trial });
      return app;
    },
  },
  read: (host) => {
    for (const type of host.classes) addController(type, host);
  },
};
