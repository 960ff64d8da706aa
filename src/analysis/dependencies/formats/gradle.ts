/** gradle.lockfile: a flat list of modules, each with its configurations. It does not say which module needs which. */
import { foldersUp } from '../../../languages/common/module-paths.js';
import { childOf } from '../../../workspace/paths.js';
import type { LockedPackage, LockFormat } from '../format.js';

const ENTRY = /^([^:\s]+:[^:\s]+):([^=\s]+)=(.*)$/;

/** Any other configuration holds a tool, such as an annotation processor, a linter or the build's own plugins. */
function isShipped(configuration: string): boolean {
  return (
    /(?:runtime|compile)Classpath$|^(?:compile|runtime)$/i.test(configuration) && !/^test|Test/.test(configuration)
  );
}

export const gradle: LockFormat = {
  ecosystem: 'Maven',
  read(source) {
    const packages = source.text.split('\n').flatMap((written, index): LockedPackage[] => {
      const line = written.trim();
      if (/^(?:$|#|empty=)/.test(line)) return [];
      const [, name, version, configurations = ''] = ENTRY.exec(line) ?? [];
      if (name === undefined) throw new Error(`line ${index + 1} is not group:artifact:version=configurations`);
      return [{ key: name, name, version, isFromRegistry: true, isDev: !configurations.split(',').some(isShipped) }];
    });
    const scripts = [
      ...['build.gradle', 'build.gradle.kts'].map((name) => childOf(source.folder, name)),
      ...foldersUp(source.folder).map((folder) => childOf(folder, 'gradle/libs.versions.toml')),
    ]
      .map((path) => source.textOf(path) ?? '')
      .join('\n')
      .replace(/["']\s*,\s*name\s*[:=]\s*["']/g, ':');
    const named = new Set(scripts.match(/(?<=["'])[\w.-]+:[\w.-]+/g));
    return { packages, declared: packages.map(({ key }) => key).filter((key) => named.has(key)) };
  },
};
