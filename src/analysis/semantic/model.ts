/** The user's embedding model. A process opens it once for all its repositories. */
import type { Project } from '../../indexer/derived/project.js';
import { ResizedError, type Embedder } from '../../search/models/embedder.js';
import { openEmbedder } from '../../search/models/open-embedder.js';
import { readSettings, type ModelSetting } from '../../toolchain/settings/settings.js';
import { tenantOf } from '../tenant.js';
import type { Models } from './types.js';

let current: { readonly key: string; readonly embedder: Promise<Embedder> } | undefined;

/** It gives the same promise until the setting changes, the model fails to open, or its size is seen to change. */
export function embedderFor(setting: ModelSetting): Promise<Embedder> {
  const key = JSON.stringify(setting);
  if (current?.key === key) return current.embedder;
  const drop = (error: unknown): never => {
    if (current?.embedder === embedder) current = undefined;
    throw error;
  };
  const watched = (opened: Embedder): Embedder => ({
    ...opened,
    embed: (...request) =>
      opened
        .embed(...request)
        .catch((error: unknown) => (error instanceof ResizedError ? drop(error) : Promise.reject(error))),
  });
  const embedder: Promise<Embedder> = openEmbedder(setting).then(watched, drop);
  current = { key, embedder };
  return embedder;
}

export function modelsAt(root: string | undefined): Models {
  return { settings: () => readSettings(root), embedderFor };
}

export function modelsOf(project: Project): Models {
  return tenantOf(project)?.models ?? modelsAt(project.root);
}
