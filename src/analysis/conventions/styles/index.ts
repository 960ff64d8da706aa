import type { Style } from '../habit.js';
import { c } from './c.js';
import { csharp } from './csharp.js';
import { go } from './go.js';
import { java } from './java.js';
import { kotlin } from './kotlin.js';
import { php } from './php.js';
import { python } from './python.js';
import { ruby } from './ruby.js';
import { rust } from './rust.js';
import { typescript } from './typescript.js';

/** By family. One without a table still gets what the graph alone shows: where tests live, helpers and loggers. */
export const STYLES: Readonly<Partial<Record<string, Style>>> = {
  c,
  csharp,
  go,
  java,
  kotlin,
  php,
  python,
  rust,
  ruby,
  typescript,
};
