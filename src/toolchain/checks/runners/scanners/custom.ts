/** A user's own command, which writes SARIF. */
import { resolve } from 'node:path';
import { programsAt } from '../../../installed.js';
import type { Runner } from '../runner.js';
import { onPath } from '../tool.js';
import { ANY_FILE } from './local.js';
import { sarifReport } from './sarif-report.js';

export interface CustomCommand {
  /** `{files}` stands for the files, and `{output}` for a file to write in place of standard output. */
  readonly command: readonly string[];
  readonly extensions?: readonly string[] | undefined;
}

export function customRunner(name: string, { command, extensions }: CustomCommand): Runner {
  const [program = '', ...args] = command;
  const endings = extensions?.map((extension) => extension.replace(/^\*?\./, '').replaceAll(/\W/g, '\\$&'));
  const takesFolder = !args.includes('{files}');
  return {
    name: name.toLowerCase(),
    files: endings ? new RegExp(`\\.(?:${endings.join('|')})$`) : ANY_FILE,
    find(folder) {
      if (!/[\\/]/.test(program)) return onPath(program)();
      const [file] = programsAt(resolve(folder.absolute, program));
      return file === undefined ? undefined : { command: file, args: [] };
    },
    install: `add \`${program}\`, or correct its command in your settings`,
    kind: 'scanner',
    isAskedFor: true,
    when: takesFolder ? 'turn' : 'edit',
    crossesFiles: takesFolder,
    takes: takesFolder ? 'folder' : undefined,
    args: ({ files, reportFile }) =>
      args.flatMap((argument) => (argument === '{files}' ? files : argument.replaceAll('{output}', () => reportFile))),
    findingCodes: 'any',
    read: sarifReport,
  };
}
