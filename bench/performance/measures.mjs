// The measurements of one tool in its workspace. Each checks the answers that it times, outside the timed span.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { saveProbe } from './probes.mjs';
import { run, start, withServer } from './processes.mjs';
import { checkAnswer, isRight } from './questions.mjs';
import { median, seededOrder } from './statistics.mjs';
import { TASKS, WARM_UP_TASKS } from './tasks.mjs';
import { sizeOnDisk } from './usage.mjs';

const STARTS = 5;
const QUERY_ROUNDS = 10;
// The first edits start parsers and compile code, which a warm server has behind it.
const WARM_UP_EDITS = 2;
// Edits do not come back to back, and a tool may still be tidying up after the one before.
const PAUSE_BETWEEN_EDITS_MS = 100;
// Asking more often would take the processor from the watcher that is being waited for.
const POLL_INTERVAL_MS = 10;
const POLL_LIMIT_MS = 20_000;
// An edit made before a watcher has started is never seen.
const WATCHER_START_MS = 3000;

export async function coldIndex(workspace, runs = 1) {
  const { tool, indexFolder, planted } = workspace;
  const results = [];
  while (results.length < runs) {
    rmSync(indexFolder, { recursive: true, force: true });
    results.push({ ...(await run(workspace, tool.index, { withMemory: true })), diskBytes: sizeOnDisk(indexFolder) });
    if (tool.isUnchanged && !tool.isUnchanged((await run(workspace, tool.index)).stdout))
      throw new Error(`${tool.name} had not saved all of its index.`);
    checkAnswer(workspace, planted, (await run(workspace, tool.callersCommand(planted.symbol))).stdout);
  }
  const middle = (key) => median(results.map((result) => result[key]));
  return { wallMs: middle('wallMs'), peakBytes: middle('peakBytes'), diskBytes: middle('diskBytes') };
}

export function rightlyAnswered(workspace, questions) {
  return withServer(workspace, async ({ callersOf }) => {
    const right = [];
    for (const question of questions) if (isRight(question, await callersOf(question.symbol))) right.push(question);
    return right;
  });
}

export async function startToAnswer(workspace, questions) {
  const [command, server] = [[], []];
  for (const question of questions.slice(0, STARTS)) {
    const { stdout, printedMs } = await run(workspace, workspace.tool.callersCommand(question.symbol));
    command.push(printedMs);
    checkAnswer(workspace, question, stdout);
    const began = performance.now();
    await withServer(workspace, async ({ callersOf }) => {
      const answer = await callersOf(question.symbol);
      server.push(performance.now() - began);
      checkAnswer(workspace, question, answer);
    });
  }
  return { commandMs: median(command), serverMs: median(server) };
}

export function warmQuery(workspace, questions) {
  return withServer(workspace, async ({ callersOf }) => {
    const times = [];
    for (let round = 0; round <= QUERY_ROUNDS; round++) {
      for (const question of questions) {
        const began = performance.now();
        const answer = await callersOf(question.symbol);
        if (round > 0) times.push(performance.now() - began);
        checkAnswer(workspace, question, answer);
      }
    }
    return median(times);
  });
}

/** Undefined for a tool that takes no task. */
export async function warmTask(workspace) {
  const { name, taskCall } = workspace.tool;
  if (!taskCall) return undefined;
  return withServer(workspace, async ({ call }) => {
    const times = [];
    for (const task of [...WARM_UP_TASKS, ...TASKS]) {
      const began = performance.now();
      const { content } = await call(...taskCall(task));
      times.push(performance.now() - began);
      if (!content.some(({ text }) => /django\/\S+\.py/.test(text)))
        throw new Error(`${name} named no file for "${task}".`);
    }
    return median(times.slice(WARM_UP_TASKS.length));
  });
}

async function timeEdit(workspace, { sync, polls }, { callersOf }, file) {
  const question = saveProbe(workspace, file);
  const saved = performance.now();
  if (sync) await run(workspace, sync);
  let answer = await callersOf(question.symbol);
  while (polls && !isRight(question, answer) && performance.now() - saved < POLL_LIMIT_MS) {
    await sleep(POLL_INTERVAL_MS);
    answer = await callersOf(question.symbol);
  }
  const elapsed = performance.now() - saved;
  checkAnswer(workspace, question, answer);
  return elapsed;
}

/** The milliseconds from each save to a right answer, by one of the tool's ways to freshness. */
export async function editToAnswer(workspace, way, count, files = workspace.files) {
  const order = seededOrder(files);
  const daemon = way.daemon && start(workspace, way.daemon);
  const editAll = async (server) => {
    checkAnswer(workspace, workspace.planted, await server.callersOf(workspace.planted.symbol));
    if (way.polls) await sleep(WATCHER_START_MS);
    const times = [];
    while (times.length < WARM_UP_EDITS + count) {
      await sleep(PAUSE_BETWEEN_EDITS_MS);
      times.push(await timeEdit(workspace, way, server, order[times.length % order.length]));
    }
    return times.slice(WARM_UP_EDITS);
  };
  try {
    return await withServer(workspace, editAll, way.serve);
  } finally {
    daemon?.child.kill();
    await daemon?.ended;
  }
}
