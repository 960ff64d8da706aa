import { itemsOf, valueOf, wordsOf } from '../../evaluation/values.js';
import { argument, pathOf, type Call, type Framework } from '../../framework.js';
import { asGuard, written } from '../../guards.js';
import { concatenate, normalized, type RouterType } from '../../routers.js';
import { actionsOf, controllersIn, hasMark, marksOf, nameAt } from '../controllers.js';

const CONTROLLER: RouterType = { framework: 'symfony', join: concatenate, spell: normalized };

/** A path may be a map from locale to path. */
function pathsOf(mark: Call | undefined): string[] {
  const given = mark && argument(mark, 0, 'path');
  const value = valueOf(given);
  const paths = value.kind === 'record' ? [...value.fields.values()] : itemsOf(given);
  return mark && paths.length > 0 ? paths.map((path) => pathOf(path, mark.host)) : [''];
}

export const symfony: Framework = {
  words: /\bRouting\\(?:Attribute|Annotation)\b/,
  read: (host, files) => {
    for (const type of controllersIn(files, host)) {
      if (/\*\s*@Route\(/.test(type.scope.source.text))
        host.registry.miss(nameAt(type), 'routes in doc comments are not read');
      const [actions, onClass] = [actionsOf(type, host), marksOf([type], host, 'Route')];
      const isInvoked = actions.every(({ method }) => !hasMark([method], 'Route'));
      const outer = isInvoked ? undefined : onClass[0];
      const groups = pathsOf(outer).map((prefix) => host.registry.router(CONTROLLER, 'root', prefix));
      for (const { method, handlers } of actions) {
        const guards = marksOf([type, method], host, 'IsGranted', 'Security')
          .filter(({ at }) => !written(at).includes('PUBLIC_ACCESS'))
          .map(({ at }) => asGuard(at, { certain: true }));
        for (const mark of isInvoked && method.term.name === '__invoke' ? onClass : marksOf([method], host, 'Route')) {
          const verbs = [outer, mark].flatMap((each) => wordsOf(each?.named.get('methods')));
          const methods = verbs.map((verb) => verb.replace('METHOD_', ''));
          for (const group of groups)
            for (const name of pathsOf(mark)) group.add({ at: mark.at, methods, name, handlers, guards });
        }
      }
    }
  },
};
