import { expect, test } from 'vitest';
import * as person from '../../../src/core/dispatch/backlog/decisions';
import type { Outcome } from '../../../src/core/dispatch/backlog/events';
import { backlogRow } from '../../../src/core/dispatch/rows/backlog';
import { linksOf } from '../../../src/core/dispatch/rows/links';
import { reportOf } from '../../../src/core/dispatch/rows/report';
import { HOUR, issue, planOf, world } from './world';

const TITLE = 'Totals are off by a cent when a cart has several lines';
const built: Outcome = { kind: 'committed', head: 'c1', paths: ['src/A/a.ts'], text: 'Added a.' };
const green: Outcome = { kind: 'checked', head: 'c1', passed: true, text: '' };

/** A running backlog, after these outcomes on A. B waits for A. */
function after(...outcomes: Outcome[]) {
  const run = world(
    planOf({ issues: [issue('A', { title: TITLE, priority: 'urgent' }), issue('B', { waitsFor: ['A'] })] }),
  );
  run.settle();
  for (const outcome of outcomes) {
    run.finish(outcome);
    run.settle();
  }
  const dispatch = { entry: { id: 'run', title: 'Night shift' }, scheduler: { pid: 1 }, backlog: run.backlog };
  return Object.assign(run, {
    rows: () =>
      backlogRow(dispatch, run.backlog)
        .children.flatMap(({ children }) => children)
        .map(({ label, description }) => `${label} | ${description}`),
    page: (key = 'A') => reportOf(dispatch, { run: 'run', issue: key }, String),
    links: () => linksOf(dispatch, { run: 'run', issue: 'A' }, { runs: new Map() }).join(' '),
  });
}

test('who works on an issue, or what it waits for, comes before its title', () => {
  expect(after().rows()).toEqual([`A | build by opus · ${TITLE} · urgent`, 'B | for A · Issue B']);
  expect(after({ kind: 'blocked', text: 'Which currency?' }).rows()[0]).toBe(`A ${TITLE} | urgent · Which currency?`);
});

test("an issue's page says who works on it, or what it waits for", () => {
  expect(after().page()).toContain('\nworking: build by opus, urgent priority');
  expect(after().page('B')).toContain('\nwaiting for A, normal priority');
  const quota: Outcome = { kind: 'quota', text: '' };
  expect(after(quota).page()).not.toContain('tried again');
  expect(after(quota, quota).page()).toContain(`Its build step is tried again at ${HOUR}.`);
});

test("an issue's page links to every decision that is open", () => {
  const rest = 'commentOnIssue takeIssue finishIssue cancelIssue';
  const run = after();
  expect(run.links()).toBe(`stopIssue ${rest}`);
  run.record(...person.stop(run.state()));
  expect(run.links()).toBe(`resumeIssue ${rest}`);
  run.record(...person.close(run.backlog, run.state(), 'cancelled'));
  expect(run.links()).toBe('');
  const approved: Outcome = { kind: 'reviewed', approved: true, text: '' };
  expect(after(built, green, approved).links()).toBe(`showDispatchChanges mergeIssue sendIssueBack ${rest}`);
});

test("an issue that is blocked by failures gives each worker's cause, once", () => {
  const failing = (...causes: string[]) =>
    after(...causes.map((text): Outcome => ({ kind: 'failed', text }))).state().hold.text;
  expect(failing('Not logged in', 'Not logged in', 'Not found', 'Not found')).toContain(
    'Last: Not found\nBefore that, with opus: Not logged in\n',
  );
  expect(failing(...Array(4).fill('Offline'))).not.toContain('Before that');
});
