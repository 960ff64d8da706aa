/** ECMAScript imports and exports. */
import type {
  BindingIdentifier,
  ExportAllDeclaration,
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  ImportDeclaration,
  ModuleExportName,
  TSImportEqualsDeclaration,
} from 'oxc-parser';
import { Flag } from '../../../facts/declaration.js';
import type { Expression } from '../../../facts/expression.js';
import type { ImportStyle } from '../../../facts/modules.js';
import { addExport, declared, draft, member, named, type Draft } from '../../common/build.js';
import { either } from '../../common/namespaces.js';
import { describedExport } from '../components/libraries.js';
import { walkEntityName } from './annotations.js';
import { exportValue } from './assignments.js';
import type { Context } from './context.js';
import { walkDeclaration } from './declarations.js';

export function importOf(cx: Context, specifier: string, at: number, style: ImportStyle): Expression {
  const module = named('import', specifier);
  module.number = style === 'require' ? 1 : 0;
  cx.addSite('import', module, specifier, at);
  cx.importOffsets.add(at);
  return module;
}

/** Whether `require` here loads modules. A variable of that name usually comes from `createRequire`. */
export function isLoader(cx: Context): boolean {
  const own = cx.scope.find('require');
  if (!own) return true;
  // AMD and UMD wrappers hand the real one to their factory.
  if (own.kind === 'parameter') return /\bdefine(?:\(|\.amd)/.test(cx.text);
  if (own.kind === 'variable') return !(own.flags & Flag.HoldsDefinition);
  return own.kind !== 'function' || /\bdeclare\s+function\s+require\b/.test(cx.text);
}

export function aliasOf(name: string, target: Expression): Draft {
  const alias = draft('alias', name);
  alias.values = [target];
  return alias;
}

export function declareAlias(cx: Context, name: string, target: Expression): Draft {
  return cx.scope.declare(aliasOf(name, target));
}

function nameOf(node: ModuleExportName | BindingIdentifier): string {
  return node.type === 'Identifier' ? node.name : node.value;
}

export function walkImport(cx: Context, node: ImportDeclaration): void {
  const module = importOf(cx, node.source.value, node.source.start, 'import');
  for (const specifier of node.specifiers) {
    const { local } = specifier;
    if (specifier.type === 'ImportNamespaceSpecifier') {
      declareAlias(cx, local.name, module);
      continue;
    }
    const written = specifier.type === 'ImportSpecifier' ? specifier.imported : local;
    const target = member(module, specifier.type === 'ImportSpecifier' ? nameOf(written) : 'default');
    cx.addSite('bind', target, nameOf(written), written.start);
    const described = describedExport(module.name, target.name);
    declareAlias(cx, local.name, described ? either(target, described) : target);
  }
}

export function walkImportEquals(cx: Context, { id, moduleReference }: TSImportEqualsDeclaration): Draft {
  const target =
    moduleReference.type === 'TSExternalModuleReference'
      ? importOf(cx, moduleReference.expression.value, moduleReference.start, 'require')
      : walkEntityName(cx, moduleReference, 'bind');
  return declareAlias(cx, id.name, target);
}

export function walkNamedExport(cx: Context, node: ExportNamedDeclaration): void {
  if (node.declaration) {
    walkDeclaration(cx, node.declaration, { start: node.start, isExported: true });
    return;
  }
  const module = node.source && importOf(cx, node.source.value, node.source.start, 'import');
  for (const { local, exported } of node.specifiers) {
    const target = module
      ? member(module, nameOf(local))
      : cx.scope.reference(nameOf(local), undefined, `*${nameOf(local)}`);
    cx.addSite('bind', target, nameOf(local), local.start);
    cx.exportedReferences.push(target);
    addExport(cx.exporter, aliasOf(nameOf(exported), target));
  }
}

export function walkWildcardExport(cx: Context, { source, exported }: ExportAllDeclaration): void {
  const module = importOf(cx, source.value, source.start, 'import');
  if (exported) addExport(cx.exporter, aliasOf(nameOf(exported), module));
  else cx.exporter.bases = [...cx.exporter.bases, module];
}

export function walkDefaultExport(cx: Context, node: ExportDefaultDeclaration): void {
  const { declaration } = node;
  switch (declaration.type) {
    case 'FunctionDeclaration':
    case 'TSDeclareFunction':
    case 'ClassDeclaration':
    case 'TSInterfaceDeclaration': {
      const own = walkDeclaration(cx, declaration, { start: node.start, isExported: false });
      if (!own) return;
      const target = declared(cx.scope.own(own.name) ?? own);
      cx.exportedReferences.push(target);
      if (!cx.exporter.members.some(({ name }) => name === 'default'))
        addExport(cx.exporter, aliasOf('default', target));
      return;
    }
    default:
      exportValue(cx, 'default', declaration, node, node.start);
  }
}
