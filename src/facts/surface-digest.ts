/**
 * Compares two surfaces of one file, name by name.
 *
 * Invariant: whatever the evaluator can learn by reading a name is part of that name's digest. A digest covers all
 * that its declarations reach, and stops at other symbols, which the evaluator reads under their own names.
 */
import type { Declaration } from './declaration.js';
import type { DecodedSurface } from './decode.js';
import type { Expression } from './expression.js';
import { memberListName, MODULE_SHAPE } from './read-keys.js';

/** The names under which a reader would see a difference. A missing surface is that of a file that is not there. */
export function changedNames(before: DecodedSurface | undefined, after: DecodedSurface | undefined): string[] {
  const [old, current] = [before ? digestsOf(before) : new Map(), after ? digestsOf(after) : new Map()] as const;
  return [...new Set<string>([...old.keys(), ...current.keys()])].filter((name) => old.get(name) !== current.get(name));
}

function digestsOf(surface: DecodedSurface): Map<string, string> {
  const parts = new Map<string, string[]>();
  const add = (name: string, part: string): void => {
    const known = parts.get(name);
    if (known) known.push(part);
    else parts.set(name, [part]);
  };
  const { module, globals, openedModules, unnamedImports, publicNames } = surface;
  const specifiers = [module.bases, openedModules, unnamedImports].map((list) =>
    list.map(({ name, number }) => [name, number]),
  );
  add(MODULE_SHAPE, JSON.stringify([specifiers, publicNames]));
  for (const declaration of surface.tables.declarations) {
    if (declaration.symbolKey !== 0) add(declaration.name, describe(declaration));
    if (declaration.symbolKey === 0 && declaration !== module && declaration !== globals) continue;
    const counts = new Map<string, number>();
    for (const [position, member] of declaration.members.entries()) {
      const count = counts.get(member.name) ?? 0;
      counts.set(member.name, count + 1);
      add(member.name, `${count} in ${identityOf(declaration)} ${describe(member)}`);
      const dot = member.name.indexOf('.');
      const owner = declaration === module && dot > 0 ? member.name.slice(0, dot) : declaration.name;
      const place = declaration === module ? 0 : position;
      add(memberListName(owner), `${declaration.symbolKey} ${place} ${identityOf(member)} ${member.flags}`);
    }
  }
  // The order of the tables follows what else the file holds, so it must not show.
  return new Map([...parts].map(([name, list]) => [name, list.sort().join('\n')]));
}

function identityOf({ kind, name, symbolKey }: Declaration): string {
  return `${kind} ${name} ${symbolKey}`;
}

/** Writes out all that a declaration reaches, with nodes numbered in the order in which they are met. */
function describe(root: Declaration): string {
  const queue: (Declaration | Expression)[] = [root];
  const numbers = new Map<Declaration | Expression, number>([[root, 0]]);
  const refer = (node: Declaration | Expression | undefined): string | number => {
    if (!node) return '';
    if ('kind' in node && (node.symbolKey !== 0 || node.kind === 'module')) return identityOf(node);
    let number = numbers.get(node);
    if (number === undefined) numbers.set(node, (number = queue.push(node) - 1));
    return number;
  };
  const list = (nodes: readonly (Declaration | Expression)[]): string => nodes.map(refer).join();
  let text = '';
  for (const node of queue) {
    if ('op' in node) {
      text += `${node.op} ${node.name} ${node.number} ${refer(node.of)};${list(node.args)};${refer(node.declaration)};${refer(node.context)}|`;
      continue;
    }
    const members = node.symbolKey === 0 ? list(node.members) : '';
    text += `${identityOf(node)} ${node.flags} ${refer(node.owner)};${refer(node.next)};${refer(node.type)};${list(node.values)};`;
    text += `${refer(node.context)};${refer(node.receiver)};${list(node.typeParameters)};${list(node.parameters)};${list(node.bases)};${members}|`;
  }
  return text;
}
