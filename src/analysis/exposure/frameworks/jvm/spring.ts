import { itemsOf, lineageOf, wordsOf } from '../../evaluation/values.js';
import { pathOf, type Call, type Framework } from '../../framework.js';
import { joinSegments, normalized, type RouterType } from '../../routers.js';
import { actionsOf, controllersIn, hasMark, nearestMarks } from '../controllers.js';
import { guardsOf } from './access.js';

const MAPPINGS = ['Request', 'Get', 'Post', 'Put', 'Patch', 'Delete'].map((verb) => `${verb}Mapping`);
const CONTROLLER: RouterType = { framework: 'spring', join: joinSegments, spell: normalized };

function pathsOf(mapping: Call | undefined): string[] {
  if (!mapping) return [''];
  const named = mapping.named.get('value') ?? mapping.named.get('path');
  const paths = (named ? [named] : mapping.args).flatMap((each) => itemsOf(each));
  return paths.length > 0 ? paths.map((path) => pathOf(path, mapping.host)) : [''];
}

function methodsOf(mapping: Call | undefined): string[] {
  if (mapping && mapping.name !== 'RequestMapping') return [mapping.name.replace('Mapping', '')];
  return wordsOf(mapping?.named.get('method'));
}

export const spring: Framework = {
  words: /\borg\.springframework\.(?:web\.bind\.annotation|stereotype\.(?:Controller|\*))/,
  read: (host, files) => {
    for (const type of controllersIn(files, host)) {
      const isController = hasMark(lineageOf(type), 'RestController', 'Controller');
      if (!isController && !hasMark([type], 'RequestMapping')) continue;
      const [outer] = nearestMarks(lineageOf(type), host, 'RequestMapping');
      const groups = pathsOf(outer).map((prefix) => host.registry.router(CONTROLLER, 'root', prefix));
      for (const action of actionsOf(type, host)) {
        for (const mapping of nearestMarks(action.lineage, host, ...MAPPINGS)) {
          const methods = [...methodsOf(outer), ...methodsOf(mapping)];
          const route = { at: mapping.at, methods, handlers: action.handlers, guards: guardsOf(type, action, host) };
          for (const group of groups) for (const name of pathsOf(mapping)) group.add({ ...route, name });
        }
      }
    }
  },
};
