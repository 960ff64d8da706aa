import type { Prompt } from '../../toolkit/prompt.js';

export const securityTriage: Prompt = {
  name: 'security-triage',
  title: 'Triage the security findings',
  description: 'Your own agent judges each security finding and saves the result, so no other model sees the code.',
  arguments: [
    { name: 'min_severity', description: 'low, medium, high or critical; medium if left out', required: false },
  ],
  needs: ['reviews', 'security'],
  goal: "Decide which of this repository's security findings are real, and save that as a review.",
  steps: [
    'Call `security_report`, with min_severity if one is given below. Continue each list that is cut, and note what the scan says it did not cover.',
    'Read `rule_guide` once for each rule that appears.',
    'For each finding, read the code along its trace with `read_symbol`. Establish who controls the value, whether anything checks it on the way, and with `attack_surface` whether an outsider can get there. For a dependency, check whether the affected part is used.',
    'Judge it real, a false positive or undecided, from what you read. Never copy a secret into your words.',
    'Call `submit_review` with one comment for each finding, false positives too, at its file and line, in the category security. Begin the body with the judgement, and give the evidence. Give a real one its true severity and a fix in suggestion, and a false positive the severity info. The verdict is request_changes if a real one is high or critical.',
  ],
  reply:
    "Reply with the review's id, the count for each judgement, what to fix first, and every finding or file that you did not get to.",
};
