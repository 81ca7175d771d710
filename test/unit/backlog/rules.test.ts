import { describe, expect, test } from 'vitest';
import { stepBrief } from '../../../src/core/dispatch/backlog/brief';
import * as person from '../../../src/core/dispatch/backlog/decisions';
import type { Assignment, Outcome } from '../../../src/core/dispatch/backlog/events';
import type { BacklogPlan } from '../../../src/core/dispatch/backlog/model';
import { viewOf } from '../../../src/core/dispatch/backlog/view';
import { HOUR, issue, MINUTE, planOf, WORKERS, world } from './world';

const [opus, sonnet, codex] = WORKERS;
const built: Outcome = { kind: 'committed', head: 'c1', paths: ['src/A/a.ts'], text: 'Added a.' };
const green: Outcome = { kind: 'checked', head: 'c1', passed: true, text: '' };
const red: Outcome = { ...green, passed: false };
const approved: Outcome = { kind: 'reviewed', approved: true, text: 'Sound.' };
const findings: Outcome = { ...approved, approved: false };
const failed: Outcome = { kind: 'failed', text: 'It crashed.' };
const quota: Outcome = { kind: 'quota', text: '' };

/** Issue A after these outcomes, and who did what on the way. */
function after(outcomes: Outcome[], plan: Partial<BacklogPlan> = {}) {
  const run = world(planOf(plan));
  const standing = () => (run.settle(), run.view().state === 'working' ? run.view().detail : run.view().state);
  const story = [standing()];
  for (const outcome of outcomes) {
    run.finish(outcome);
    story.push(standing());
  }
  return Object.assign(run, { story: story.join(', '), standing });
}

test.each<[string, Outcome[], Partial<BacklogPlan>, string]>([
  ['another vendor reviews', [built, green, approved], {}, 'build by opus, check, review by codex, in-review'],
  [
    'failing that, another model',
    [built, green],
    { workers: [opus, sonnet] },
    'build by opus, check, review by sonnet',
  ],
  [
    'a vendor is one in any spelling',
    [built, green],
    { workers: [opus, { ...sonnet, vendor: 'Anthropic' }, codex] },
    'build by opus, check, review by codex',
  ],
  [
    'never the author, under any name',
    [built, green],
    { workers: [opus, { ...opus, name: 'twin' }] },
    'build by opus, check, blocked',
  ],
  [
    'findings go back to the author and the fix is reviewed again',
    [built, green, findings, built, green],
    { issues: [issue('A', { owner: 'sonnet' })] },
    'build by sonnet, check, review by codex, build by sonnet, check, review by codex',
  ],
  [
    'a wide change is planned first',
    [{ kind: 'planned', lane: [], text: '' }],
    { issues: [issue('A', { planFirst: 'it is wide' })] },
    'plan by opus, build by opus',
  ],
  [
    'two failures go to the next worker, then to Blocked',
    [failed, failed, failed, failed],
    {},
    'build by opus, build by opus, build by sonnet, build by sonnet, blocked',
  ],
  [
    'a red commit is a failed step',
    [built, red, built, red],
    {},
    'build by opus, check, build by opus, check, build by sonnet',
  ],
  ['a spent quota switches vendor at once', [quota, quota], {}, 'build by opus, build by codex, waiting'],
  [
    'conflicts with the base become a step',
    [built, { kind: 'conflicted', paths: ['a'] }, built],
    {},
    'build by opus, check, resolve by opus, check',
  ],
  [
    'the model is skipped when one choice is legal',
    [],
    { workers: [codex], coordinators: ['codex'], issues: [issue('A', { planFirst: 'it is wide' })] },
    'plan by codex',
  ],
  [
    'a fallback takes over, and then the rules',
    [failed, failed],
    { coordinators: ['sonnet', 'codex'] },
    'coordinate by sonnet, coordinate by codex, build by opus',
  ],
  ['an umbrella is left to the person', [], { issues: [issue('A', { umbrella: true })] }, 'blocked'],
])('%s', (_, outcomes, plan, story) => expect(after(outcomes, plan).story).toBe(story));

describe('time', () => {
  test('a coordinator that has not started in two minutes is replaced, and its late answer is dropped', () => {
    const run = after([], { coordinators: ['sonnet', 'codex'] });
    expect(run.settle()).toBe(2 * MINUTE);
    run.now = 2 * MINUTE;
    run.settle();
    run.finish({ kind: 'assigned', assignment: { step: 'plan', worker: 'opus' } as Assignment });
    expect(run.standing()).toBe('coordinate by codex');
  });

  test('work that nobody has quota for fails after 24 hours, and notifies', () => {
    const run = after([], { workers: [opus, sonnet] });
    while (run.standing() !== 'failed') {
      run.finish(quota);
      run.now = run.settle() ?? run.now;
    }
    expect(run.now).toBe(24 * HOUR);
    expect(viewOf(run.backlog, true).notifications).toMatchObject([{ key: 'A', title: 'Failed' }]);
  });

  test('a backlog that was simply not run for days fails nothing', () => {
    const run = world(planOf());
    run.now = 99 * HOUR;
    run.settle();
    expect(run.view().state).toBe('working');
  });

  test('twenty runs pause an issue', () => {
    const rounds = Array.from({ length: 10 }, () => [built, green, findings]).flat();
    expect(after(rounds).story).toMatch(/review by codex, paused$/);
  });
});

describe('the person', () => {
  test('a comment made during the review is read before the hand-off', () => {
    const run = after([built, green]);
    run.record(...person.comment(run.state(), 'Keep the old name.'));
    run.finish(approved);
    expect(run.standing()).toBe('review by codex');
    expect(stepBrief(run.backlog, run.state(), run.state().next!, '')).toContain('> Keep the old name.');
  });

  test('sending back what is in review goes to the author, and needs words', () => {
    const run = after([built, green, approved]);
    expect(() => person.resume(run.state())).toThrow('say what should change');
    run.record(...person.resume(run.state(), 'Rename it.'));
    expect(run.standing()).toBe('build by opus');
  });

  test('cancelling a blocker puts what waited for it to the person', () => {
    const run = after([], { issues: [issue('A'), issue('B', { waitsFor: ['A'] })] });
    run.record(...person.close(run.backlog, run.state(), 'cancelled'));
    expect(viewOf(run.backlog, true).needsYou).toMatchObject([
      { key: 'B', text: expect.stringContaining('A, which was cancelled') },
    ]);
  });

  test('an amendment keeps what it leaves alone, and judges again what it rewrites', () => {
    const run = after([built, green, approved]);
    run.approve(planOf({ issues: [issue('B', { waitsFor: ['A'] }), issue('A', { line: 9, priority: 'low' })] }));
    expect(run.standing()).toBe('in-review');
    run.approve(planOf({ issues: [issue('A', { check: 'npm run lint' })] }));
    expect([run.standing(), run.view('B')]).toEqual(['check', undefined]);
  });
});

test("in an earlier version's journal, a review that approved after the person's words has settled them", () => {
  const run = after([built, green, approved]);
  const review = { step: 'review', worker: codex.name } as Assignment;
  run.record(...person.take(run.state(), 'there'));
  run.record(...person.resume(run.state(), 'Look again.'), { type: 'started', key: 'A', job: review });
  run.finish(approved);
  expect(run.standing()).toBe('in-review');
});
