import type { Prompt } from '../../toolkit/prompt.js';

export const prImpactReview: Prompt = {
  name: 'pr-impact-review',
  title: 'Review the impact of a change',
  description: 'What a change to some files breaks, reaches and leaves untested, riskiest first.',
  arguments: [{ name: 'files', description: 'The changed paths, with commas between them', required: true }],
  needs: [],
  goal: 'Review the change to the files below for its effect on the rest of the repository.',
  steps: [
    'Give the paths to `get_pr_context` as a list in files. If you were given a diff or two git refs instead, pass diff, or base and head.',
    'Take the references that the change broke first, then the changed signatures, then the other symbols by risk. Read each with `read_symbol`, and check that its users still hold with `get_call_graph`.',
    'Read each new security finding and each symbol in sensitive_touched, and look harder at changed code that checks permissions.',
    {
      needs: 'repos',
      text: 'See with `file_history` whether a file that usually changes with these was forgotten.',
    },
    'Note the new or changed public code that no test reaches, and get the tests that do run the change from `verify_plan`.',
  ],
  reply:
    'Reply with the findings, gravest first, each with file:line and what would go wrong. Then give the missing tests, any effect on how the modules depend on each other, and the commands to run. Keep what you confirmed apart from what you suspect.',
};
