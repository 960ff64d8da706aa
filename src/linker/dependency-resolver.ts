import { isOutsideWorkspace } from '../facts/dependencies.js';
import type { LocalModule, ModuleResolver } from '../facts/modules.js';

/** One resolver over the workspace and what is installed beside it. Each path goes to the side that it belongs to. */
export function withDependencies(workspace: ModuleResolver, installed: ModuleResolver): ModuleResolver {
  const sideOf = (path: string): ModuleResolver => (isOutsideWorkspace(path) ? installed : workspace);
  const alone = (path: string): LocalModule => ({ files: [path] });
  return {
    resolve(specifier, importer, style) {
      const module = sideOf(importer).resolve(specifier, importer, style);
      return module === 'external' && !isOutsideWorkspace(importer)
        ? installed.resolve(specifier, importer, style)
        : module;
    },
    submodule: (module, name) => sideOf(module.files[0] ?? module.folders?.[0] ?? '').submodule?.(module, name),
    packageOf: workspace.packageOf && ((path) => sideOf(path).packageOf?.(path) ?? alone(path)),
    methodScopeOf: workspace.methodScopeOf && ((path) => sideOf(path).methodScopeOf?.(path) ?? alone(path)),
  };
}
