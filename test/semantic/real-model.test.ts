import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { termsIn } from '../../src/search/terms.js';
import { envWithModel, MODEL } from '../support/models.js';
import { temporaryFolder, unpack } from '../support/txtar.js';
import { command, sessionIn, SHOP } from './shop.js';

const QUESTIONS = [
  ['wait longer every time something goes wrong, then repeat it', 'src/net.ts'],
  ["authenticate someone's login secret", 'src/accounts.py'],
  ['make a smaller picture', 'src/media/images.go'],
  ['how much money a customer owes including VAT', 'src/billing.ts'],
] as const;

// The first run installs the runtime and downloads the model.
test(
  'a real model finds functions from descriptions that share no word with them',
  { timeout: 300_000 },
  async (context) => {
    const [env, root] = [envWithModel(context), unpack(SHOP)];
    const { data, files, text } = sessionIn(root, env);
    for (const [query, file] of QUESTIONS) {
      const own = new Set(termsIn(`${file} ${await text('get_file_chunks', { filename: file })}`));
      expect(termsIn(query).filter((term) => own.has(term))).toEqual([]);
      expect(await files({ query, mode: 'lexical' })).not.toContain(file);
      const found = await data('search_codebase', { query });
      expect([found.ranked_by, found.items[0].file, found.states]).toEqual(['fused', file, []]);
      expect((await files({ task: query }, 'minimal_context'))[0]).toBe(file);
    }
    expect(await text('minimal_context', { task: 'make a smaller picture' })).toMatch(/Thumbnail.*\(meaning\)/);
    const snippet = 'def scale_photo(photo, size):\n    return photo.shrink(size)';
    expect((await files({ code: snippet }, 'find_similar_code'))[0]).toBe('src/media/images.go');

    appendFileSync(
      join(root, 'src/calendar.ts'),
      '\nexport function sendEmail(recipient, subject) { smtp.deliver(recipient, subject); }\n',
    );
    expect((await files({ query: 'mail a message to somebody', mode: 'vector' }))[0]).toBe('src/calendar.ts');
    expect(await text('repo_status')).toContain(`embedding: indexed, 6 chunks, ${MODEL}`);
    expect(await text('repo_list')).toContain(`embedding: indexed, 6 chunks, ${MODEL}`);

    const folder = temporaryFolder();
    cpSync(join(env.SEXTANT_CACHE_DIR!, 'models', MODEL.replace('/', '--')), folder, { recursive: true });
    expect(await command(root, env, 'config', 'embedding', folder)).toContain(
      'in 384 dimensions. It runs on this machine.',
    );
    expect(await command(root, env, 'embed')).toBe(`embedding: indexed, 6 chunks, ${folder}`);
    writeFileSync(join(folder, 'onnx/model_quantized.onnx'), 'cut short');
    expect(await command(root, env, 'call', 'search_codebase', '{"query":"weekend"}')).toMatch(
      /src\/calendar\.ts[^]*unavailable: ranked by words alone: The model in .* cannot be run/,
    );
  },
);
