import { wordsOf, type Operand } from '../../evaluation/values.js';
import { pathOf, type Framework, type Site } from '../../framework.js';
import { asSpelled } from '../../guards.js';
import { concatenate, normalized, type Router, type RouterType } from '../../routers.js';
import { callableOf } from './callables.js';

const GROUP: RouterType = { framework: 'slim', join: concatenate, spell: normalized };

/** Whether a variable is declared or made as one of Slim's routers. */
function isRouter({ term, source }: Operand): boolean {
  if (term.op !== 'name' || !/^\$\w+$/.test(term.name)) return false;
  const made = String.raw`\s*=\s*(?:\S*(?:AppFactory|Bridge)::create|new \S*App\b|\S+->get\(App::class)`;
  const variable = `[$]${term.name.slice(1)}`;
  return new RegExp(String.raw`\b(?:App|RouteCollectorProxy\w*)\s+${variable}\b|${variable}${made}`).test(source.text);
}

function onCall({ name, args, object, receiver, adopt, host, at }: Site): Router | undefined {
  const router = receiver ?? (object && isRouter(object) ? adopt(host.registry.router(GROUP)) : undefined);
  if (router?.type !== GROUP) return undefined;
  if (name === 'add' || name === 'addMiddleware') return router.use(args.map(asSpelled));
  // Routers are held in variables. What one returns, such as its container, has a `get` too.
  if (object?.call || args.length < 2 || !/^(?:get|post|put|patch|delete|options|any|map|group)$/.test(name))
    return undefined;
  const group = router.group(pathOf(args.at(-2), host));
  const methods = name === 'map' ? wordsOf(args[0]) : [name];
  if (name === 'group') host.run(args[1], group);
  else group.add({ at, methods, name: '', handlers: callableOf(args.at(-1), host).handlers });
  return group;
}

export const slim: Framework = {
  signs: /\bSlim\\/,
  words: /->(?:get|post|put|patch|delete|options|any|map|group)\(/,
  onCall,
};
