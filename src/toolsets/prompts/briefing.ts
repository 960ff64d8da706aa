import type { Prompt } from '../../toolkit/prompt.js';

export const briefing: Prompt = {
  name: 'briefing',
  title: 'Write a briefing',
  description:
    'Your own agent describes the repository in a page and saves it as a report, so no other model sees the code.',
  arguments: [],
  needs: ['reviews', 'repos'],
  goal: 'Write a briefing of one page for a developer who is new to this repository, and save it.',
  steps: [
    'Call `repo_overview` for the subsystems, the entry points and the reading tour.',
    'Check what the first few stops of the tour are for with `get_symbol_context`, and do not guess from their names.',
    'See with `hotspots` where change is frequent and tests are far.',
    { needs: 'security', text: 'Take the grade and the worst findings from `security_report`.' },
    { needs: 'cleanup', text: 'Take the first few items of `cleanup_plan`.' },
    'Write at most 400 words of Markdown: what the code is for, its main parts and how they depend on each other, what to read first, and the risks. Name only files and figures that a tool gave you.',
    'Save it with `submit_review`: kind report, a title, the briefing as summary, and no comments.',
  ],
  reply: "Reply with the briefing and the report's id.",
};
