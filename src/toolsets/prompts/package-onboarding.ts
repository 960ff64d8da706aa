import type { Prompt } from '../../toolkit/prompt.js';

export const packageOnboarding: Prompt = {
  name: 'package-onboarding',
  title: 'Get to know a package',
  description: 'What a package offers, what it relies on, who uses it and where to start reading.',
  arguments: [{ name: 'package', description: "A package's folder or name, such as src/billing", required: true }],
  needs: [],
  goal: 'Explain the package below to someone who is about to work in it.',
  steps: [
    'Give it to `get_symbol_context` as the symbol, for its exports, entry points, most used symbols, imports and importers.',
    {
      needs: 'repos',
      text: 'See where it stands among the subsystems, and in any import cycle, with `repo_overview`.',
    },
    'Run `get_call_graph` on its most used symbol, and note the calls that cross into or out of the package.',
    'For the interfaces and base classes that it is built around, find the concrete types with `get_implementations`.',
    'Where a name and its summary leave the purpose unclear, read that symbol with `read_symbol`.',
  ],
  reply:
    'Reply in three or four points: its job, its main types, what it relies on and what relies on it. End with the ranges to read first, as file:start-end. State only what the answers showed.',
};
