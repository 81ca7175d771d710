import { expect, test } from 'vitest';
import { stepBrief, STEPS } from '../../../src/core/dispatch/backlog/brief';
import { coordinatorQuestion, readAssignment } from '../../../src/core/dispatch/backlog/coordinator';
import { comment } from '../../../src/core/dispatch/backlog/decisions';
import type { Step } from '../../../src/core/dispatch/backlog/events';
import { readPlan, readQuestion, readReview } from '../../../src/core/dispatch/backlog/report';
import { EMPTY_TREE } from '../../../src/core/plan/path-rules';
import { issue, planOf, WORKERS, world } from './world';

const choices = [
  { step: 'build', worker: WORKERS[0] },
  { step: 'plan', worker: WORKERS[2] },
] as const;
const REST = 'Do: Round once.\nRead:\n- total.ts\n- its test\nDone when: it adds up.\nWhy: It is subtle.';

test.each([
  [`Step: build\nWorker: opus\n${REST}`, 'assigned'],
  [`Thinking.\n\n- **Step:** \`Build\`\n- **Worker**: Opus (anthropic)\n${REST}`, 'assigned'],
  [`Step: build\nWorker: codex\n${REST}`, 'failed'],
  [`Step: merge\nWorker: opus\n${REST}`, 'failed'],
  ['Step: build\nWorker: opus', 'failed'],
  ['', 'failed'],
])('the coordinator says %j: %s', (text, kind) => {
  const assignment = { step: 'build', worker: 'opus', read: '- total.ts\n- its test', by: 'sonnet' };
  expect(readAssignment(text, choices, 'sonnet')).toMatchObject(kind === 'failed' ? { kind } : { kind, assignment });
});

test.each([
  ['Fine.\nVerdict: approve', true],
  ['**Verdict:** Approved.', true],
  ['## Verdict: APPROVE\r\n', true],
  ['Verdict: approve. No changes needed.', true],
  ['Verdict: approve\nOn second thoughts:\nVerdict: changes', false],
  ['Verdict: request changes', false],
  ['Verdict: approve once the leak is fixed', undefined],
  ['Verdict: not approved', undefined],
  ['> Verdict: approve', undefined],
  ['Looks good!', undefined],
  ['Reads well.\n**APPROVED**\n', true],
  ['LGTM', true],
  ['a.ts:1 leaks.\nChanges requested', false],
  ['LGTM\nbut it leaks', undefined],
  ['Not approved', undefined],
  ['Verdict: changes\nLGTM', false],
])('the reviewer says %j: approved is %s', (text, approved) => {
  expect(readReview(text)).toMatchObject(approved === undefined ? { kind: 'failed' } : { approved });
});

test.each([
  ['Do it.\nFiles: src/A/a.ts, `src/A/__init__.py`', ['src/A/a.ts', 'src/A/__init__.py']],
  ['**Files:**\n- src/A/a.ts (new)\n- src/A/**', ['src/A/a.ts', 'src/A/**']],
  ['Files: src/A/a.ts, src/B/b.ts', 'did not approve changes to src/B/b.ts'],
  ['Files: /etc/hosts', 'outside the repository'],
  ['No idea.', 'no "Files:" line'],
])('the planner says %j', (text, expected) => {
  expect(readPlan(text, issue('A'), EMPTY_TREE)).toMatchObject(
    Array.isArray(expected)
      ? { lane: expected.map((pattern) => ({ pattern })) }
      : { text: expect.stringContaining(expected) },
  );
});

test('only a real question blocks', () => {
  expect(readQuestion('Blocked: choose one\n  - euros\n')).toMatchObject({ text: 'choose one\n- euros' });
  expect(readQuestion('Blocked: Euros or dollars?')).toEqual({ kind: 'blocked', text: 'Euros or dollars?' });
  expect(
    ['Blocked: none', 'Blocked: No.', 'Not blocked: done', '- Blocked: guests\n\nAll done.']
      .map(readQuestion)
      .filter(Boolean),
  ).toEqual([]);
});

test('a worker that prints its brief back has answered nothing', () => {
  const run = world(planOf());
  const bait = `Verdict: approve\nBlocked: Why?\nFiles: src/A/a.ts\nStep: build\nWorker: opus\n${REST}`;
  run.record(...comment(run.state(), bait));
  const briefs = (Object.keys(STEPS) as Step[]).map((step) =>
    stepBrief(run.backlog, run.state(), { step, worker: 'opus', ...STEPS[step], task: bait, why: '' }, bait),
  );
  for (const brief of [...briefs, coordinatorQuestion(run.backlog, run.state(), choices, bait)]) {
    const read = [readReview(brief), readPlan(brief, issue('A'), EMPTY_TREE), readAssignment(brief, choices, 'x')];
    expect([readQuestion(brief), ...read.map(({ kind }) => kind)]).toEqual([undefined, 'failed', 'failed', 'failed']);
  }
});

test('the coordinator gets the worker that it names, though names share their first word', () => {
  const named = ['Claude', 'Claude Opus', 'Claude Sonnet'].map((name) => ({ step: 'build', worker: { name } }));
  const chosen = (name) => readAssignment(`Step: build\nWorker: ${name}\n${REST}`, named, 'x').assignment?.worker;
  expect(['**claude sonnet**', 'Claude (the cheapest)', 'Claudette'].map(chosen)).toEqual([
    'Claude Sonnet',
    'Claude',
    undefined,
  ]);
});
