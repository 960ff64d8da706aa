import type { Prompt } from '../../toolkit/prompt.js';

export const codeReview: Prompt = {
  name: 'code-review',
  title: 'Review code, and save the review',
  description: 'A review of a change or of some code, saved with a comment on the lines of each issue.',
  arguments: [{ name: 'target', description: 'A diff, base..head, some paths or a package', required: true }],
  needs: ['reviews', 'security'],
  goal: 'Review the target below, and save the review.',
  steps: [
    'Give it to `get_pr_context`: a diff as diff, two refs as base and head, paths as files. For a package, get its files from `get_symbol_context` first.',
    'Call `security_report` with the path of what is reviewed, and `rule_guide` for each rule that it reports there. If an HTTP route, an MCP tool or a command is new or altered, see what guards it with `attack_surface`.',
    'Read with `read_symbol` only what you need in order to confirm a doubt, broken references and the riskiest symbols first. Drop what you cannot confirm, or say that it is a question.',
    'Write one comment for each issue, with file, line, end_line, severity, category, and a body that says what goes wrong and when. Where you know the fix, put the new code in one fenced block in suggestion. It replaces exactly those lines, so keep their indentation.',
    'Call `submit_review` once, with a title, a summary, a verdict, the target and the comments. Line numbers are those of the working tree; if you reviewed a head that is not checked out, give it as commit. If it refuses a comment, correct that and send the whole review again.',
  ],
  reply:
    "Reply with the review's id, the verdict and the gravest issues, and say what you did not look at. Whoever fixes them can read them with `get_review` and status open, and mark each with `update_review_comment`: resolved with what changed, or rejected with the reason.",
};
