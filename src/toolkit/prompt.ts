/** What a prompt is: a request that a user picks in their client, which tells a model how to do a job with the tools. */
import type { ToolsetName } from './tool.js';

export interface PromptArgument {
  readonly name: string;
  readonly description: string;
  readonly required: boolean;
}

/** A step that is not plain text is left out unless the toolset that it `needs` is served. */
export type PromptStep = string | { readonly needs: ToolsetName; readonly text: string };

/** Its text is fixed, and names tools, and nothing else, in backticks. What the user gave is shown after it. */
export interface Prompt {
  readonly name: string;
  /** A few words, for a menu. */
  readonly title: string;
  /** For people: what they get. */
  readonly description: string;
  readonly arguments: readonly PromptArgument[];
  /** The toolsets beside `core` without which it is not offered. */
  readonly needs: readonly ToolsetName[];
  readonly goal: string;
  readonly steps: readonly PromptStep[];
  /** What the model's reply must hold. */
  readonly reply: string;
}
