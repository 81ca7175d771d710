import { expect, test } from 'vitest';
import { runWorker } from '../../src/io/workers/run-worker';
import { scratchFolder } from '../support/repository';

const FAULTS = [
  ['no-such-agent', 'failed', 'was not found'],
  [`sh -c 'echo Sign in first >&2; exit 4'`, 'failed', 'status 4.\nSign in first'],
  [`sh -c 'echo not json; echo null'`, 'failed', 'without an answer'],
  [`sh -c 'sleep 300'`, 'timed-out', 'within 0.5 seconds'],
  [`sh -c 'cat /dev/zero'`, 'failed', ''],
  [`sh -c 'cat /dev/zero >&2'`, 'failed', 'printed more than'],
];

test.each(['claude', 'acp'].flatMap((tool) => FAULTS.map((fault) => [tool, ...fault])))(
  'as a %s worker, %s is %s',
  async (tool, command, outcome, message) => {
    const timeoutMs = outcome === 'timed-out' ? 500 : 50_000;
    const worker = { name: 'w', tool, command, allow: [], timeoutMs };
    const result = await runWorker({ worker, prompt: 'Port it.', cwd: scratchFolder() });
    // A flood is cut off as such. None of the others has begun.
    const unheard = result.message.includes('printed more than') ? undefined : true;
    expect(result).toEqual({ outcome, message: expect.stringContaining(message), unheard });
  },
);
