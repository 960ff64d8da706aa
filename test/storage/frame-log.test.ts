import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { FrameLog } from '../../src/storage/frame-log.js';
import { temporaryFolder } from '../support/txtar.js';

const textsIn = (log: FrameLog) => log.read().map((frame) => Buffer.from(frame).toString());

function written() {
  const file = join(temporaryFolder(), 'below', 'frames');
  const log = new FrameLog(file);
  log.replace([Buffer.from('first'), Buffer.from('second')]);
  log.append(Buffer.from('third'));
  return { file, log };
}

test('a file that is cut or damaged at any byte gives the frames before that byte, and takes no more', () => {
  const { file } = written();
  const whole = readFileSync(file);
  const ends = [13, 27, 40];
  for (let at = 0; at < whole.length; at++) {
    const expected = ['first', 'second', 'third'].filter((_, frame) => ends[frame] <= at);
    for (const bytes of [whole.subarray(0, at), whole.map((byte, each) => (each === at ? ~byte : byte))]) {
      writeFileSync(file, bytes);
      const log = new FrameLog(file);
      expect(textsIn(log)).toEqual(expected);
      expect(log.canAppend).toBe(bytes.length === 0 || (bytes.length === at && ends.includes(at)));
    }
  }
});

test('of two frames that follow the same one, only the first counts', () => {
  const { file, log } = written();
  const rival = new FrameLog(file);
  rival.read();
  log.append(Buffer.from('winner'));
  expect(rival.canAppend).toBe(false);
  rival.append(Buffer.from('loser'));
  expect([log.canAppend, rival.canAppend]).toEqual([false, false]);
  expect(textsIn(new FrameLog(file))).toEqual(['first', 'second', 'third', 'winner']);
});
