/** The file in pi's folder of extensions. It only names the extension, which is then upgraded with Sextant. */
import { assetPath } from '../../../languages/common/asset-path.js';
import { InputError } from '../../../workspace/input-error.js';
import type { Addition } from '../addition.js';

const HEADER = '// Written by `sextant hooks install`. `sextant hooks uninstall` removes it.';

export function extensionPath(): string {
  return assetPath('pi-extension.js');
}

export function isLoader(text: string): boolean {
  return text.startsWith(HEADER);
}

export function loadedBy(text: string): string | undefined {
  const literal = /\bfrom ("(?:[^"\\\n]|\\["\\])*")/.exec(text)?.[1];
  return literal?.slice(1, -1).replace(/\\(.)/g, '$1');
}

export const LOADER: Addition = {
  blank: 'export default () => {};\n',
  add(text) {
    if (text !== '' && text !== LOADER.blank && !isLoader(text))
      throw new InputError('bad_file', 'is an extension that Sextant did not write');
    return loadedBy(text) === extensionPath()
      ? text
      : `${HEADER}\nexport { default } from ${JSON.stringify(extensionPath())};\n`;
  },
  remove: (text) => (isLoader(text) ? '' : text),
};
