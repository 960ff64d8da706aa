/** The members that the compiler writes for Java's sake. Each leads to the symbol that it was made from. */
import { Flag } from '../../../facts/declaration.js';
import { addExport, addMember, declared, draft, NOTHING, type Draft } from '../../common/build.js';
import { methodName } from '../../java/names.js';
import { accessorName } from '../names.js';
import { jvmNameIn, nameOfAnnotation } from './annotations.js';
import type { Context } from './context.js';
import type { Annotation } from './respell.js';
import type { Holder } from './symbols.js';

function add(cx: Context, method: Draft, holder: Holder | undefined): void {
  if (method.flags & Flag.Private || cx.isScript) return;
  if (method.receiver) {
    const first = draft('parameter', '');
    first.type = method.receiver;
    [method.parameters, method.receiver] = [[first, ...method.parameters], undefined];
  }
  if (holder) addMember(holder.type, { ...method, flags: method.flags | Flag.Foreign });
  else addExport(cx.facade, method);
}

export function showFunctionToJava(
  cx: Context,
  original: Draft,
  annotations: readonly Annotation[],
  holder: Holder | undefined,
): void {
  const renamed = jvmNameIn(cx, annotations, '');
  if (!holder || renamed !== undefined)
    add(cx, { ...original, name: renamed === undefined ? original.name : methodName(renamed) }, holder);
}

export function showPropertyToJava(
  cx: Context,
  property: Draft,
  annotations: readonly Annotation[],
  holder: Holder | undefined,
  form: 'val' | 'var' | 'const',
): void {
  const isField = form === 'const' || annotations.some((each) => nameOfAnnotation(each) === 'JvmField');
  if (isField) return holder ? undefined : add(cx, { ...property }, holder);
  const accessor = (kind: 'get' | 'set'): Draft => {
    const renamed = jvmNameIn(cx, annotations, `${kind}:`);
    const name = renamed === undefined ? accessorName(property.name, kind) : methodName(renamed);
    return { ...property, kind: 'function', name, flags: property.flags | Flag.Overload };
  };
  add(cx, accessor('get'), holder);
  if (form === 'val') return;
  const value = draft('parameter', 'value');
  value.values = [declared(property)];
  add(cx, { ...accessor('set'), type: NOTHING, values: [], parameters: [value] }, holder);
}
