/** What the names in a template mean when the component itself does not say. */
import type { Expression } from '../../facts/expression.js';
import { member, named } from '../common/build.js';
import { either, qualified } from '../common/namespaces.js';
import { AUTO_IMPORTED, REGISTERED_COMPONENTS } from '../typescript/components/names.js';

const NATIVE_TAGS: ReadonlySet<string> = new Set(
  `a abbr address area article aside audio b base bdi bdo blockquote body br button canvas caption cite code col colgroup
  data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head
  header hgroup hr html i iframe img input ins kbd label legend li link main map mark menu meta meter nav noscript object
  ol optgroup option output p param picture pre progress q rp rt ruby s samp script section select slot small source span
  strong style sub summary sup table tbody td template textarea tfoot th thead time title tr track u ul var video wbr
  animate circle clipPath defs desc ellipse filter foreignObject g image line linearGradient marker mask math path pattern
  polygon polyline radialGradient rect stop svg switch symbol text textPath tspan use view`.split(/\s+/),
);

export function isNativeTag(name: string): boolean {
  return NATIVE_TAGS.has(name);
}

/** The names that a template may use beside those of its component. */
export const TEMPLATE_GLOBAL =
  /^(?:Infinity|NaN|isFinite|isNaN|parseFloat|parseInt|(?:de|en)codeURI(?:Component)?|Math|Number|Date|Array|Object|Boolean|String|RegExp|Map|Set|JSON|Intl|BigInt|console|Error|Symbol|require|arguments)$/;

/** One that is imported automatically, or registered on the application, or else a library's. */
export function globalComponent(name: string): Expression {
  return either(
    member(named('import', AUTO_IMPORTED.component + name), 'default'),
    qualified(`${REGISTERED_COMPONENTS}.${name}`),
  );
}

export function autoImportsOf(name: string): Expression[] {
  return ['composables', 'utils', 'stores'].map((folder) =>
    member(named('import', AUTO_IMPORTED.folder + folder), name),
  );
}
