/** The map as one HTML file that needs no server. Invariant: the repository's text is in it only as JSON data. */
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { savedAtlasOf } from '../analysis/map/atlas.js';
import type { Snapshot } from '../graph/snapshot.js';
import { assetPath } from '../languages/common/asset-path.js';

function sourceOf(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

export function offlineMapOf(snapshot: Snapshot, name: string): string {
  // Either sequence would change where the element ends. In a script they can stand only inside strings and patterns.
  const script = readFileSync(assetPath('offline-map/map.js'), 'utf8').replace(/<(?=\/script|!--)/gi, '\\x3C');
  const style = readFileSync(assetPath('offline-map/map.css'), 'utf8');
  const data = JSON.stringify(savedAtlasOf(snapshot, name)).replaceAll('<', '\\u003c');
  const policy = `default-src 'none'; script-src ${sourceOf(script)}; style-src ${sourceOf(style)}; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Map</title>
<style>${style}</style>
</head>
<body>
<div id="app"></div>
<script type="application/json" id="atlas">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
