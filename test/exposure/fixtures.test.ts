import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exposuresOf } from '../../src/analysis/exposure/index.js';
import { openIndexer } from '../support/graph.js';
import { parseArchive, temporaryFolder, writeFiles } from '../support/txtar.js';

const FOLDER = join(import.meta.dirname, 'fixtures');

/** A fixture's head lists all its routes as `METHOD path -> handler [guards]`, and what is not known after `?`. */
const FIXTURES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.txtar'))
  .map((name) => ({
    framework: name.replace('.txtar', ''),
    ...parseArchive(readFileSync(join(FOLDER, name), 'utf8')),
  }));

async function report(root: string, indexer = openIndexer(root)) {
  const { exposures, incomplete } = await exposuresOf(indexer.project, await indexer.refresh());
  const lines = exposures.map(({ framework, method, name, handlers, inline, guards }) => {
    const handler = inline ? `lines ${inline.startLine}-${inline.endLine}` : (handlers[0]?.qualifiedName ?? 'none');
    return `${framework}: ${method} ${name} -> ${handler}${guards.length > 0 ? ` [${guards.join('; ')}]` : ''}`;
  });
  return [...lines, ...incomplete.map((line) => `? ${line}`)].sort();
}

// Side by side, so that one framework's code is also a decoy for the others.
test.each([[[]], [['crlf', 'bom']]])('lists the routes of each framework, and no decoy: saved as %j', async (tags) => {
  const root = temporaryFolder();
  for (const { framework, files } of FIXTURES)
    writeFiles(
      join(root, framework),
      files.map((file) => ({ ...file, tags })),
    );
  const expected = FIXTURES.flatMap(({ framework, head }) =>
    head.map((line) => (line.startsWith('?') ? line : `${framework}: ${line}`)),
  );
  expect(await report(root)).toEqual(expected.sort());
});

test('guards and routes reach across helpers', async () => {
  const root = temporaryFolder();
  const { files } = parseArchive(`
-- Program.cs --
var app = builder.Build();
app.MapOrders().RequireAuthorization();
-- Orders.cs --
public static class Orders {
    public static RouteGroupBuilder MapOrders(this IEndpointRouteBuilder app) {
        var api = app.MapGroup("orders");
        api.MapGet("/", () => 1);
        return api;
    }
}
-- config/routes.rb --
Rails.application.routes.draw do
  def shared
    get "ping", to: "health#ping"
  end
  %w[a b].each { |name| get name, to: "pages#show" }
  scope "v1" do
    shared
  end
end
`);
  writeFiles(root, files);
  expect(await report(root)).toEqual([
    '? config/routes.rb:5: a loop is read once',
    '? config/routes.rb:5: the value of name is not known',
    'asp.net: GET /orders -> lines 4-4 [RequireAuthorization()]',
    'rails: GET /v1/ping -> none',
    'rails: GET /{?} -> none',
  ]);
});

test('a prefix that changes in another file changes the route, and a broken file is named', async () => {
  const root = temporaryFolder();
  const write = (path: string, text: string) => writeFiles(root, [{ path, text, tags: [] }]);
  const indexer = openIndexer(root);
  const head = 'import org.springframework.web.bind.annotation.*;\n@RestController class';
  write('Paths.java', 'class Paths { static final String A = "/old"; }');
  write('A.java', `${head} A { @GetMapping(Paths.A) void a() {} }`);
  expect(await report(root, indexer)).toEqual(['spring: GET /old -> A.a']);
  write('Paths.java', 'class Paths { static final String A = "/newer"; }');
  write('B.java', `${head} B { void b( {`);
  expect(await report(root, indexer)).toEqual(['? B.java: has syntax errors', 'spring: GET /newer -> A.a']);
});
