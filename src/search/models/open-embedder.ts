import type { ModelSetting } from '../../toolchain/settings/settings.js';
import type { Embedder } from './embedder.js';

/** It downloads nothing. Throws `ModelError`. An embedder holds nothing that has to be closed. */
export async function openEmbedder(setting: ModelSetting): Promise<Embedder> {
  return setting.provider === 'local'
    ? (await import('./local/embedder.js')).openLocalEmbedder(setting)
    : (await import('./remote-embedder.js')).openRemoteEmbedder(setting);
}
