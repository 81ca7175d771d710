import { expect, test } from 'vitest';
import { fanOutLedger } from '../../../src/core/dispatch/fan-out/ledger';
import { fanOutRow } from '../../../src/core/dispatch/rows/fan-out';
import { linksOf } from '../../../src/core/dispatch/rows/links';
import { needsOfDispatch } from '../../../src/core/dispatch/rows/needs';
import { reportOf, wrapped } from '../../../src/core/dispatch/rows/report';
import { emptyFiles, read, WORKER } from './plans';

function start(size, settings = {}) {
  const { plan } = read(`Each: legacy/*.py\nBrief: {files}\nUnit check: true\n${WORKER}`, emptyFiles(size));
  const journal = fanOutLedger.initial();
  const record = (event) => fanOutLedger.apply(journal, event, { id: '', at: 0 });
  record({ type: 'approved', plan: { ...plan, ...settings }, base: 'base', carried: [] });
  const dispatch = (scheduler) => ({ entry: { id: 'r', path: 'p.team.md' }, scheduler, fanOut: journal.run });
  const attempt = { seat: 0, worker: 'w', outcome: 'passed', commit: 'c', changed: ['a'], message: '', noticed: [] };
  return {
    record,
    tried: (unit, more = {}) => record({ type: 'tried', unit, try: { ...attempt, ...more } }),
    row: (scheduler?) => fanOutRow(dispatch(scheduler), journal.run),
    needs: (scheduler?) => needsOfDispatch(dispatch(scheduler)),
    links: (target = {}, { scheduler = undefined, latest = 'r' } = {}) =>
      linksOf(dispatch(scheduler), target, { runs: new Map([[latest, { id: latest, path: 'p.team.md' }]]) }),
    names: () => plan.units.map(({ name }) => name),
    report: (target) => reportOf(dispatch(undefined), target, String),
  };
}

const RUNNING = { pid: 1 };

test('10,000 units are counted, and 100 of each state listed', () => {
  const run = start(10_000, { pilot: 0 });
  for (let unit = 0; unit < 5000; unit++) run.tried(unit);
  const row = run.row(RUNNING);
  const [progress, ...children] = row.children;
  expect(row.description).toMatch(/^5,000\/10,000/);
  expect(progress.label).toBe('▰▰▰▰▱▱▱▱');
  expect(children[0].children[0]).toMatchObject({
    label: expect.stringMatching(/^\w+\.py$/),
    description: 'legacy · w',
  });
  expect(children.map((group) => [group.label, group.description, group.children.length])).toEqual([
    ['Accepted', '5,000', 101],
    ['Waiting', '5,000', 101],
  ]);
  expect(children[0].children.at(-1)).toMatchObject({ label: '4,900 more…', click: 'findUnit' });
});

test('the pilot projects tokens, and offers Go On only once its scheduler has left', () => {
  const run = start(100);
  for (const unit of [0, 1, 2]) run.tried(unit, { tokens: 2000 });
  expect(run.needs(RUNNING)).toEqual([]);
  expect(run.row(RUNNING).children.map(({ label }) => label)).not.toContain('Pilot');
  const detail = '3 accepted, 0 failed. About 200k tokens for all 100.';
  expect(run.needs()).toMatchObject([{ kind: 'pilot', blocking: true, detail }]);
  expect(run.row().children[0]).toMatchObject({ label: 'Pilot', context: 'goOn' });
  expect(run.report({})).toContain(detail);
});

test("a dead scheduler's units are not shown as working", () => {
  const run = start(2);
  run.record({ type: 'started', unit: 0, seat: 0, worker: 'w' });
  expect(run.row(RUNNING).children.map(({ label }) => label)).toEqual(['▱▱▱▱▱▱▱▱', 'Working', 'Waiting']);
  expect(run.row().children.map(({ label }) => label)).toEqual(['Waiting']);
  expect(run.needs()).toMatchObject([{ kind: 'run', blocking: false }]);
});

test('units to pick are one need, and only an attempt that passed can be picked', () => {
  const run = start(2, { attempts: 2 });
  for (const unit of [0, 1]) {
    run.tried(unit);
    for (let tries = 0; tries < 2; tries++)
      run.tried(unit, { seat: 1, outcome: 'failed', reason: 'The check failed.' });
  }
  expect(run.needs()).toMatchObject([{ kind: 'pick', blocking: true }]);
  expect(run.row().children[0].children[0].children.map(({ context }) => context)).toEqual(['pick report', 'report']);
});

test("an attempt's row leaves to its tooltip what does not fit", () => {
  const run = start(1, { attempts: 2 });
  for (const seat of [0, 1]) run.tried(0, { seat, worker: 'claude', tokens: 1600 });
  expect(run.row().children[0].children[0].children[0]).toMatchObject({
    description: 'passed · 1.6k tokens',
    tooltip: expect.stringContaining('1 file'),
  });
  expect(run.links({ unit: run.names()[0] })).toEqual(['compareAttempts']);
});

function withOneFailed(size) {
  const run = start(size);
  for (const unit of [0, 1]) run.tried(unit);
  for (let tries = 0; tries < 2; tries++) run.tried(2, { outcome: 'failed', reason: 'The check failed.' });
  return run;
}

test("a pilot's report links to its changes and its decisions, and a unit's to its changes", () => {
  const run = withOneFailed(4);
  expect(run.links({}, { scheduler: RUNNING })).toEqual([]);
  expect(run.links()).toEqual(['showDispatchChanges', 'goOnAfterPilot', 'retryUnits']);
  expect(run.links({ unit: run.names()[2] })).toEqual(['showDispatchChanges']);
  expect(run.links({ unit: run.names()[3] })).toEqual([]);
});

test("a finished run's report offers a retry, until a newer run has taken its place", () => {
  const run = withOneFailed(3);
  run.record({ type: 'merged', merged: { commit: 'tip', breakers: [] } });
  run.record({ type: 'ended', how: 'finished' });
  expect(run.links()).toEqual(['showDispatchChanges', 'retryUnits']);
  expect(run.links({}, { latest: 'newer' })).toEqual(['showDispatchChanges']);
});

test('the row and the report agree on when to offer a retry', () => {
  const run = withOneFailed(3);
  const offers = (scheduler?) => [
    run.row(scheduler).context.includes('retry'),
    run.links({}, { scheduler }).includes('retryUnits'),
  ];
  expect(offers()).toEqual([true, true]);
  expect(offers(RUNNING)).toEqual([false, false]);
  run.record({ type: 'merged', merged: { commit: 'tip', breakers: [] } });
  expect(offers()).toEqual([false, false]);
});

function withNoneStarted(settings = {}) {
  const run = start(5, settings);
  for (const unit of [0, 0, 1, 1, 2, 2])
    run.tried(unit, { outcome: 'failed', message: 'No key.\nSee the docs.', unheard: true });
  return run;
}

test('a pilot that accepted nothing does not advise going on', () => {
  expect(withOneFailed(4).report({})).toContain('then choose Go On');
  expect(withNoneStarted().report({})).toContain('Read why, then retry the failed units');
  expect(withNoneStarted().needs()).toMatchObject([{ kind: 'pilot', detail: '0 accepted, 3 failed. w: No key.' }]);
});

test('a run whose workers cannot start says so, and notifies', () => {
  const run = withNoneStarted({ pilot: 0 });
  expect(run.row()).toMatchObject({ tooltip: expect.stringContaining('cannot start') });
  expect(run.needs()).toMatchObject([
    { title: expect.stringMatching(/^No worker can start/), detail: 'w: No key.', blocking: true },
  ]);
  expect(run.links()).toEqual(['runPlan', 'retryUnits']);
});

test.each([
  ['a paragraph', '  ', 2],
  ['a bullet', '  - ', 4],
  ['a numbered finding', '  12. ', 6],
  ["a table's row", 'CART-1  merged     urgent  ', 4],
])('%s wraps with a hanging indent', (_, start, column) => {
  const line = `${start}${'so many words '.repeat(12)}end`;
  const [first, ...rest] = wrapped(line).split('\n');
  expect(new Set(rest.map((each) => each.search(/\S/)))).toEqual(new Set([column]));
  expect([first, ...rest.map((each) => each.trim())].join(' ')).toBe(line);
});

test('a word longer than a line is broken, and none of it is lost', () => {
  expect(
    wrapped('x'.repeat(200))
      .split('\n')
      .map(({ length }) => length),
  ).toEqual([84, 84, 32]);
});
