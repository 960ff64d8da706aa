/** The plugin's skill. A test fails if it names a tool that the plugin does not serve. */
import { openingRules } from '../../../app/agent-rules.js';

const [PURPOSE, ...FIRST_RULES] = openingRules(false);

export const SKILL = `---
name: sextant
description: How to explore, change and verify code with Sextant's tools, and how far to trust each answer. Use when starting a coding task, before changing a signature, or when a Sextant hook reports a finding or refuses a call.
---

# Working with Sextant

${PURPOSE}

## A task

${FIRST_RULES.map((rule, at) => `${at + 1}. ${rule}`).join('\n')}

## While you edit

- A hook checks each edit and reports only what is new. Fix a blocker before you go on; weigh an advisory.
- Ask \`diagnostics\` for the findings that stand. Record a wrong one with \`mark_diagnostic\`, and give the reason.
- If an edit is refused, read the lines that the refusal names and repeat it. Do not go round it through the shell.
- If a large read is turned back, pick from the outline and call \`read_symbol\`. Asking again gets the whole file.
- Files may be formatted when your turn ends. Read one again before you edit it further.

## How far to trust an answer

| Label | Meaning | What to do |
| --- | --- | --- |
| typed | A compiler said so. | Rely on it. |
| syntactic | It follows from declarations and imports. | Rely on it. |
| dataflow | A function value may reach this call. | Treat it as possible. |
| inferred | A guess, from the name or among overloads. | Read the site first. |
| indexing | The graph is not built yet. | Ask again shortly. |
| partial | A file has syntax errors, so some of it is unknown. | Read that file yourself. |
| truncated | A limit cut the answer short. | Narrow the question, or follow the note. |
| stale | Files changed while it was answered. | Ask again. |
| unavailable | A tool is missing, or the repository is not trusted. | Tell the user; \`checks_health\` has the cause. |
| unconfirmed | Sextant could not establish it. | Check another way. |

No callers is not proof that a symbol is unused while unresolved sites are listed. A check that did not run is not a
check that passed: say which ones ran. Only the user decides to trust a repository.
`;
