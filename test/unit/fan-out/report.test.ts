import { expect, test } from 'vitest';
import { describeUnit } from '../../../src/core/dispatch/fan-out/report';

const passed = { number: 1, worker: 'ann', outcome: 'passed', changed: ['a.py'], message: '' };
const failed = { ...passed, outcome: 'failed', reason: 'The check failed.', retried: true };
const check = { outcome: 'failed', exitCode: 1, output: 'one\ntwo\n' };
const linesOf = (unit) => describeUnit({ name: 'a.py', status: 'failed', ...unit }).split('\n');

test('a failure is told once, with its output below its label', () => {
  const { worker, reason } = failed;
  const attempts = [{ ...failed, check, earlier: { worker, reason } }];
  expect(linesOf({ attempts, failure: { reason, output: 'one\ntwo' } })).toEqual([
    'a.py: failed',
    '  ann  1 file, retried  The check failed.',
    '  The check:',
    '    one',
    '    two',
    '    It exited with status 1.',
  ]);
});

test('a first try that went otherwise is told', () => {
  const attempts = [{ ...failed, earlier: { worker: 'ann', reason: 'The worker changed nothing.' } }];
  expect(linesOf({ attempts })).toContain('  The first try, by ann: The worker changed nothing.');
});

test("attempts line up, and the output of the plan's check is labelled", () => {
  const attempts = [
    { ...passed, chosen: true },
    { ...failed, number: 2, worker: 'robert' },
  ];
  expect(linesOf({ attempts, failure: { reason: 'It broke.', output: 'one\ntwo' } }).slice(0, 6)).toEqual([
    'a.py: failed. It broke.',
    '  1  ann     1 file, picked   Passed.',
    '  2  robert  1 file, retried  The check failed.',
    "  The plan's check:",
    '    one',
    '    two',
  ]);
});
