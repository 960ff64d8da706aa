import { routerOf, type Operand } from '../../evaluation/values.js';
import { pathOf, type Framework, type Site } from '../../framework.js';
import { asSpelled, written } from '../../guards.js';
import { joinWithoutIndex, normalized, type Router, type RouterType } from '../../routers.js';
import { lastNameOf, objectOf, termsIn } from '../../syntax/tree.js';

const VERB = /^(?:get|post|put|patch|delete|head|options|trace|connect|any|on)$/;
const ROUTER: RouterType = { framework: 'axum', join: joinWithoutIndex, spell: normalized };

/** What is left of `inner.layer(a).layer(b)`, and the layers. */
function peeled(operand: Operand | undefined): { inner: Operand | undefined; layers: Operand[] } {
  if (!operand?.call?.object || lastNameOf(operand.term) !== 'layer') return { inner: operand, layers: [] };
  const { inner, layers } = peeled(operand.call.object);
  return { inner, layers: [...operand.call.args, ...layers] };
}

/** Those of a `ServiceBuilder`, whatever else is in its chain. */
function layersIn(operand: Operand | undefined): Operand[] {
  const { inner, layers } = peeled(operand);
  return inner?.call?.object ? [...layers, ...layersIn(inner.call.object)] : layers;
}

/** Each call gives a new router around the old, since a layer wraps only the routes that are there already. */
function onCall({ name, args, object, receiver, host, at }: Site): Router | undefined {
  const [first, second] = args;
  const verb = name.replace(/_service$/, '');
  // A router of methods has no path, so it stands unused until it is given one.
  const around = (standing: Router['standing']): Router => {
    const router = host.registry.router(ROUTER, standing);
    if (receiver?.standing === standing) router.mount(receiver);
    return router;
  };
  if (VERB.test(verb)) {
    if (object && receiver?.standing !== 'unused' && lastNameOf(object.term) !== 'routing') return undefined;
    const filters = termsIn(first?.term ?? at.term).filter(
      (term) => lastNameOf(objectOf(term) ?? at.term) === 'MethodFilter',
    );
    const methods = verb === 'on' ? filters.map(lastNameOf) : [verb];
    const { inner, layers } = peeled(args.at(-1));
    const router = around('unused');
    router.add({ at, methods, name: '', handlers: inner ? [inner] : [], guards: layers.map(asSpelled) });
    return router;
  }
  if (name === 'merge' || ((verb === 'route' || verb === 'nest') && second)) {
    const [router, inner] = [around('root'), routerOf(args.at(-1))];
    const prefix = second ? pathOf(first, host) : '';
    if (inner) router.mount(inner, { prefix });
    else if (name !== verb) router.add({ at, name: prefix, handlers: [] });
    else if (second) host.registry.miss(at, `the routes of ${written(second)} are not known`);
    return router;
  }
  if (!receiver || (name !== 'layer' && name !== 'route_layer')) return undefined;
  const layers = layersIn(first);
  return around(receiver.standing).use((layers.length > 0 ? layers : args).map(asSpelled));
}

export const axum: Framework = { signs: /\baxum\b/, words: /\.(?:route|nest)\w*\(|Router\b/, onCall };
