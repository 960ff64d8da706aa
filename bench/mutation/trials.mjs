// One trial: break a function, ask for the plan, and run it.
import { seededOrder } from '../performance/statistics.mjs';
import { runTests, withBreak } from './runs.mjs';

export const labelOf = ({ file, line, name }) => `${file}:${line} ${name}`;

export function draw(functions, seed, count) {
  const byKey = new Map(functions.map((each) => [`${seed} ${labelOf(each)}`, each]));
  return seededOrder([...byKey.keys()])
    .slice(0, count)
    .map((key) => byKey.get(key));
}

/** The ids of the test cases of the full suite. */
export async function casesOf(project) {
  const { outcome, ran, output } = await runTests(project, project.language.suite);
  if (outcome !== 'passed' || ran.length === 0)
    throw new Error(`The suite of ${project.name} does not pass on unbroken code:\n${output}`);
  return new Set(ran);
}

async function testCommands(project, broken, call) {
  const { structuredContent: plan, content } = await withBreak(project, broken, () => call('verify_plan', {}));
  if (!plan?.steps) throw new Error(`verify_plan failed on ${labelOf(broken)}: ${content[0].text}`);
  return plan.steps.filter(({ kind }) => kind === 'test').map(({ command }) => command);
}

/**
 * Cases are counted on unbroken code, since a break can end a run early. A command that does not pass there is
 * `faulty`, and catches nothing.
 */
export async function runTrial(project, broken, call) {
  const commands = await testCommands(project, broken, call);
  const ran = new Set();
  const faulty = [];
  let caught = false;
  for (const command of commands) {
    const unbroken = await runTests(project, command);
    for (const id of unbroken.ran) ran.add(id);
    if (unbroken.outcome !== 'passed') faulty.push(`${command}\n${unbroken.output}`);
    else caught ||= (await runTests(project, command, { broken, bail: true })).outcome === 'failed';
  }
  const trial = { broken, commands, cases: ran.size, faulty, caught };
  if (caught) return { ...trial, failsSuite: true };
  const { outcome, failed, output } = await runTests(project, project.language.suite, { broken });
  if (outcome === 'error') throw new Error(`The suite cannot run with ${labelOf(broken)} broken:\n${output}`);
  return { ...trial, failsSuite: outcome === 'failed', failed };
}
