/** The accessors that Lombok generates. A call of one is an edge to its field. */
import { Flag } from '../../../facts/declaration.js';
import { addMember, draft, NOTHING, type Draft } from '../../common/build.js';
import type { SyntaxNode } from '../../common/syntax-node.js';
import { methodName } from '../names.js';
import type { Context } from './context.js';
import { annotationNamesOf } from './symbols.js';

/** `annotated` are the declarations of the class and of the field. */
export function addGeneratedAccessors(cx: Context, annotated: readonly SyntaxNode[], type: Draft, field: Draft): void {
  const names = annotated.flatMap((node) => annotationNamesOf(cx, node));
  if (names.length === 0 || !cx.text.includes('import lombok.')) return;
  const isFlag = field.type?.op === 'builtin' && field.type.name === 'boolean';
  const stem = isFlag ? field.name.replace(/^is(?=[A-Z])/, '') : field.name;
  const add = (prefix: string, ...annotations: string[]): Draft | undefined => {
    if (!annotations.some((each) => names.includes(each))) return undefined;
    const accessor = draft(
      'function',
      methodName(prefix + stem.charAt(0).toUpperCase() + stem.slice(1)),
      Flag.Overload,
    );
    accessor.symbolKey = field.symbolKey;
    addMember(type, accessor);
    return accessor;
  };
  const getter = add(isFlag ? 'is' : 'get', 'Getter', 'Data', 'Value');
  if (getter) getter.type = field.type;
  const setter = add('set', 'Setter', 'Data');
  if (setter)
    Object.assign(setter, { type: NOTHING, parameters: [{ ...draft('parameter', field.name), type: field.type }] });
}
