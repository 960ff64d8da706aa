/** The routers of Django REST framework, which make routes from a view set's methods. */
import {
  attributeOf,
  externalName,
  lineageOf,
  membersOf,
  textOf,
  textsOf,
  valueOf,
  type Class,
} from '../../evaluation/values.js';
import { argument, each, type Framework, type Meaning } from '../../framework.js';
import type { Method, RouterType } from '../../routers.js';
import { lastNameOf } from '../../syntax/tree.js';
import { PATTERNS } from './django.js';
import { decoratorsOf, guardsIn, guardsOfClass, methodsIn } from './views.js';

const ACTIONS = [
  { action: 'list', method: 'GET', isDetail: false, from: /\.(?:ListModelMixin|(?:ReadOnly)?ModelViewSet)$/ },
  { action: 'create', method: 'POST', isDetail: false, from: /\.(?:CreateModelMixin|ModelViewSet)$/ },
  { action: 'retrieve', method: 'GET', isDetail: true, from: /\.(?:RetrieveModelMixin|(?:ReadOnly)?ModelViewSet)$/ },
  { action: 'update', method: 'PUT', isDetail: true, from: /\.(?:UpdateModelMixin|ModelViewSet)$/ },
  { action: 'partial_update', method: 'PATCH', isDetail: true, from: /\.(?:UpdateModelMixin|ModelViewSet)$/ },
  { action: 'destroy', method: 'DELETE', isDetail: true, from: /\.(?:DestroyModelMixin|ModelViewSet)$/ },
];

function inherits(type: Class, names: RegExp): boolean {
  return lineageOf(type).some(({ bases }) => bases.some((base) => names.test(externalName(base))));
}

const register: Method = (router, call) => {
  const { at, host } = call;
  const viewSet = argument(call, 1, 'viewset');
  const type = valueOf(viewSet);
  if (!viewSet || type.kind !== 'class') return host.registry.miss(at, 'this view set is not in the repository');
  const lookup = `<${textOf(attributeOf(type, 'lookup_url_kwarg') ?? attributeOf(type, 'lookup_field'), 'pk')}>`;
  const slash = textOf(router.fields.get('trailing_slash')) === 'False' ? '' : '/';
  const pathOf = (isDetail: boolean, last = ''): string => {
    const path = [textOf(argument(call, 0, 'prefix')), isDetail ? lookup : '', last].filter(Boolean).join('/');
    return path === '' ? '' : path + slash;
  };
  const allowed = attributeOf(type, 'http_method_names');
  for (const { action, method, isDetail, from } of ACTIONS) {
    const own = attributeOf(type, action);
    if ((!own && !inherits(type, from)) || (allowed && !textsOf(allowed).includes(method.toLowerCase()))) continue;
    const guards = [...guardsOfClass(type), ...guardsIn(decoratorsOf(own))];
    router.add({ at, methods: [method], name: pathOf(isDetail), handlers: [own ?? viewSet], guards });
  }
  for (const [name, member] of membersOf(type)) {
    const decorators = member.term.op === 'function' ? decoratorsOf(member) : [];
    const options = decorators.find(({ term }) => lastNameOf(term) === 'action')?.call?.named;
    if (!options) continue;
    router.add({
      at,
      methods: methodsIn(options.get('methods')),
      name: pathOf(textOf(options.get('detail')) === 'True', textOf(options.get('url_path'), name)),
      handlers: [member],
      guards: [...guardsOfClass(type, options.get('permission_classes')), ...guardsIn(decorators)],
    });
  }
};

const ROUTER: RouterType = { ...PATTERNS, methods: { register } };

const create: Meaning = ({ host, named, at }) => {
  const router = host.registry.router(ROUTER, 'part');
  for (const [name, value] of named) router.fields.set(name, value);
  router.fields.set('urls', { ...at, value: { kind: 'list', items: [{ ...at, value: router }] } });
  return router;
};

export const restFramework: Framework = {
  imports: /^rest_framework(?:\.routers)?$/,
  words: /\b(?:Default|Simple)Router\b|router\.register\(/,
  routers: [ROUTER],
  functions: {
    ...each(['rest_framework.routers.DefaultRouter', 'rest_framework.routers.SimpleRouter'], create),
    'rest_framework.urlpatterns.format_suffix_patterns': ({ args }) => args[0]?.value,
  },
};
