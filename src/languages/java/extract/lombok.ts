/** What Lombok generates. An edge to an accessor goes to its field, and one to anything else to its class. */
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import { about, addMember, declared, draft, member, NOTHING, ownType, type Draft } from '../../common/build.js';
import { qualified } from '../../common/namespaces.js';
import { fieldOf, fieldsOf, type SyntaxNode } from '../../common/syntax-node.js';
import { CONSTRUCTOR, methodName, ROOT_NAMESPACE } from '../names.js';
import type { Context } from './context.js';
import { annotationNameOf, annotationsOf, hasModifier } from './symbols.js';

const LOGGERS: Readonly<Record<string, string>> = {
  Slf4j: 'org.slf4j.Logger',
  XSlf4j: 'org.slf4j.ext.XLogger',
  Log: 'java.util.logging.Logger',
  Log4j: 'org.apache.log4j.Logger',
  Log4j2: 'org.apache.logging.log4j.Logger',
  CommonsLog: 'org.apache.commons.logging.Log',
  JBossLog: 'org.jboss.logging.Logger',
  Flogger: 'com.google.common.flogger.FluentLogger',
};

/** The annotations of a declaration by name, each with its text. */
type Marks = ReadonlyMap<string, string>;

interface Field {
  readonly declaration: Draft;
  readonly marks: Marks;
  readonly isStatic: boolean;
  readonly isFinal: boolean;
  readonly hasValue: boolean;
}

function marksOf(cx: Context, node: SyntaxNode): Marks {
  return new Map(annotationsOf(node).map((each) => [annotationNameOf(cx, each), cx.textOf(each)]));
}

function settingOf(annotation: string | undefined, key: string): string | undefined {
  return new RegExp(String.raw`\b${key}\s*=\s*"?(\w+)`).exec(annotation ?? '')?.[1];
}

function capitalized(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** One that is written out takes the place of the generated one. */
function addFunction(
  holder: Draft,
  name: string,
  target: Draft,
  result?: Expression,
  takes: readonly Draft[] = [],
): void {
  if (holder.members.some((each) => each.name === name && each.parameters.length === takes.length)) return;
  const added = draft('function', name, Flag.Overload);
  added.symbolKey = target.symbolKey;
  added.type = result;
  if (takes.length > 0) added.parameters = takes.map((each) => ({ ...draft('parameter', each.name), type: each.type }));
  addMember(holder, added);
}

function fieldsIn(cx: Context, node: SyntaxNode, members: readonly SyntaxNode[], type: Draft): Field[] {
  const holders = [...(fieldOf(node, 'parameters')?.children ?? []), ...members];
  return holders.flatMap((holder) =>
    (holder.type === 'formal_parameter' ? [holder] : fieldsOf(holder, 'declarator')).flatMap((declarator) => {
      const name = cx.textOf(fieldOf(declarator, 'name') ?? declarator);
      const declaration = type.members.find((each) => each.kind === 'variable' && each.name === name);
      if (!declaration) return [];
      const [isStatic, isFinal] = [hasModifier(holder, 'static'), hasModifier(holder, 'final')];
      const hasValue = fieldOf(declarator, 'value') !== undefined;
      return { declaration, marks: marksOf(cx, holder), isStatic, isFinal, hasValue };
    }),
  );
}

function addAccessors(type: Draft, ofType: Marks, { declaration: field, marks, isStatic, isFinal }: Field): void {
  const isWanted = (own: string, ...bundles: string[]): boolean => {
    const mark = marks.get(own);
    if (mark !== undefined) return !/\bNONE\b/.test(mark);
    return !isStatic && [own, ...bundles].some((name) => ofType.has(name));
  };
  const style = marks.get('Accessors') ?? ofType.get('Accessors');
  const isFluent = settingOf(style, 'fluent') === 'true';
  const isChained = (settingOf(style, 'chain') ?? String(isFluent)) === 'true';
  const isFlag = field.type?.op === 'builtin' && field.type.name === 'boolean';
  const stem = capitalized(isFlag ? field.name.replace(/^is(?=[A-Z])/, '') : field.name);
  const nameWith = (prefix: string): string => methodName(isFluent ? field.name : prefix + stem);
  if (isWanted('Getter', 'Data', 'Value')) addFunction(type, nameWith(isFlag ? 'is' : 'get'), field, field.type);
  if (isWanted('Setter', 'Data') && !isFinal)
    addFunction(type, nameWith('set'), field, isChained ? ownType(type) : NOTHING, [field]);
  if (isWanted('With')) addFunction(type, methodName(`with${stem}`), field, ownType(type), [field]);
}

function isAssignable({ isFinal, hasValue, marks }: Field): boolean {
  return !isFinal || !hasValue || marks.has('Default');
}

function addConstructors(type: Draft, marks: Marks, fields: readonly Field[]): void {
  const required = fields.filter((field) => !field.hasValue && (field.isFinal || field.marks.has('NonNull')));
  const all = fields.filter(isAssignable);
  const add = (annotation: string, taken: readonly Field[]): void => {
    const mark = marks.get(annotation);
    if (mark === undefined) return;
    const parameters = taken.map(({ declaration }) => declaration);
    addFunction(type, CONSTRUCTOR, type, undefined, parameters);
    const factory = settingOf(mark, 'static(?:Name|Constructor)');
    if (factory !== undefined) addFunction(type, methodName(factory), type, ownType(type), parameters);
  };
  add('NoArgsConstructor', []);
  add('RequiredArgsConstructor', required);
  add('AllArgsConstructor', all);
  if (type.members.some(({ name }) => name === CONSTRUCTOR)) return;
  add('Value', all);
  add('Builder', all);
  if (!marks.has('Builder')) add('Data', required);
}

function singularOf(name: string, annotation: string): string {
  return /"(\w+)"/.exec(annotation)?.[1] ?? name.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|us)es$|s$/, '');
}

/** A step of a builder, and the declaration that its edges go to. */
interface Step {
  readonly parameter: Draft;
  readonly target: Draft;
  readonly marks: Marks;
}

/** `maker` is the class, or the constructor or method that carries the annotation. */
function addBuilder(type: Draft, maker: Draft, annotation: string, steps: readonly Step[]): void {
  const name = settingOf(annotation, 'builderClassName') ?? `${type.name}Builder`;
  const written: Draft | undefined = type.members.find((each) => each.kind === 'class' && each.name === name);
  const builder = written ?? { ...draft('class', name), symbolKey: type.symbolKey };
  if (!written) addMember(type, builder);
  const base = type.bases[0]?.op === 'specialize' ? type.bases[0].of : type.bases[0];
  if (!written && base && annotation.includes('SuperBuilder')) builder.bases = [member(base, `${base.name}Builder`)];
  const [own, prefix] = [about('self', builder), settingOf(annotation, 'setterPrefix')];
  const stepName = (stem: string): string => methodName(prefix ? prefix + capitalized(stem) : stem);
  for (const { parameter, target, marks } of steps) {
    addFunction(builder, stepName(parameter.name), target, own, [parameter]);
    const singular = marks.get('Singular');
    if (singular === undefined) continue;
    const elements = (parameter.type?.op === 'specialize' ? parameter.type.args : []).map((element) => ({
      ...parameter,
      type: element,
    }));
    addFunction(builder, stepName(singularOf(parameter.name, singular)), target, own, elements);
    addFunction(builder, methodName(`clear${capitalized(parameter.name)}`), target, own);
  }
  addFunction(
    builder,
    methodName(settingOf(annotation, 'buildMethodName') ?? 'build'),
    maker,
    maker.type ?? declared(type),
  );
  addFunction(type, methodName(settingOf(annotation, 'builderMethodName') ?? 'builder'), maker, declared(builder));
  if (settingOf(annotation, 'toBuilder') === 'true')
    addFunction(type, methodName('toBuilder'), maker, declared(builder));
}

/** For a constructor or a method that may carry `@Builder`. */
export function noteBuilder(cx: Context, node: SyntaxNode, maker: Draft): void {
  const annotation = marksOf(cx, node).get('Builder');
  if (annotation === undefined) return;
  const marks = (fieldOf(node, 'parameters')?.children ?? []).map((each) => marksOf(cx, each));
  cx.builders.push({ maker, annotation, marks });
}

/** Called once the members that are written out have been added. */
export function addGeneratedMembers(cx: Context, node: SyntaxNode, members: readonly SyntaxNode[], type: Draft): void {
  const marks = marksOf(cx, node);
  const fields = fieldsIn(cx, node, members, type);
  for (const field of fields) addAccessors(type, marks, field);
  const own = fields.filter(({ isStatic }) => !isStatic);
  addConstructors(type, marks, own);
  const ofType = marks.get('Builder') ?? marks.get('SuperBuilder');
  const steps = own
    .filter(isAssignable)
    .map((each) => ({ ...each, parameter: each.declaration, target: each.declaration }));
  if (ofType !== undefined) addBuilder(type, type, ofType, steps);
  for (const { maker, annotation, marks: ofParameters } of cx.builders.filter((each) => each.maker.owner === type)) {
    const taken = maker.parameters.map((parameter, at): Step => ({
      parameter,
      target: maker,
      marks: ofParameters[at] ?? new Map(),
    }));
    addBuilder(type, maker, annotation, taken);
  }
  const logger = Object.entries(LOGGERS).find(([annotation]) => marks.has(annotation))?.[1];
  if (logger)
    addMember(type, { ...draft('variable', 'log', Flag.Private), type: qualified(`${ROOT_NAMESPACE}.${logger}`) });
}
