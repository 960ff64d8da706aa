/** Vue's single-file components. */
import type { FileFacts } from '../../facts/file-facts.js';
import { addExport, member, named } from '../common/build.js';
import { either } from '../common/namespaces.js';
import { extractComponent, type Component } from '../typescript/components/component.js';
import { describedExport } from '../typescript/components/libraries.js';
import { attributeOf, attributeText, parseMarkup, type Element } from '../typescript/components/markup.js';
import { aliasOf, declareAlias } from '../typescript/extract/imports.js';
import { walkStatements } from '../typescript/extract/statements.js';
import { GLOBAL_NAMES } from '../typescript/globals.js';
import { walkMacro } from './macros.js';
import { autoImportsOf } from './names.js';
import { Options } from './options.js';
import { Template } from './template.js';

export function extractVue(text: string, name: string): FileFacts {
  // Custom blocks and templates in other languages, such as Pug, are not markup.
  const isOpaque = (element: Element, depth: number): boolean =>
    depth === 0 && (element.name !== 'template' || (attributeText(text, element, 'lang') ?? 'html') !== 'html');
  return extractComponent(text, name, parseMarkup(text, { opener: '{{', isOpaque }), walkComponent);
}

function walkComponent(component: Component): void {
  const { cx, scripts, roots } = component;
  const options = new Options(component);
  const setup = scripts.find((script) => attributeOf(script, 'setup'));
  const usedNames = new Set<string>();
  cx.walkOwnName = ({ name }) => void usedNames.add(name);
  for (const script of scripts.filter((each) => each !== setup)) {
    const source = component.sourceOf(script);
    if (source) {
      options.mixIn(member(source, 'default'));
      cx.exporter.bases = [...cx.exporter.bases, source];
    }
    for (const statement of component.statementsOf(script)) {
      if (statement.type === 'ExportDefaultDeclaration') options.walkExported(statement);
      else walkStatements(cx, [statement]);
    }
  }
  if (setup) {
    cx.walkOwnCall = (node) => walkMacro(component, options, node);
    component.walkInstanceScript(setup, component.statementsOf(setup), 'generic');
    cx.walkOwnCall = undefined;
  }
  const template = new Template(component, options, setup !== undefined);
  component.walkMarkup(() => {
    for (const { name, children } of roots) if (name === 'template') template.walkAll(children);
  });

  for (const name of usedNames) if (!cx.moduleScope.own(name) && !GLOBAL_NAMES.has(name)) declareFree(component, name);
  // Vue and its plugins give every instance members whose names start with `$`.
  for (const name of new Set(cx.text.match(/\$[a-z]\w*/g)))
    if (!component.declaration.members.some((each) => each.name === name))
      addExport(component.declaration, aliasOf(name, member(named('import', 'vue'), name)));
}

/** A name that the file does not bind may be one that a build tool imports for it. */
function declareFree({ cx }: Component, name: string): void {
  const described = describedExport('vue', name) ?? describedExport('pinia', name);
  declareAlias(cx, name, described ?? either(named('global', name), ...autoImportsOf(name)));
}
