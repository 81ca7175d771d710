import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findBreakers } from '../../../src/core/dispatch/fan-out/breakers';
import { fanOutLedger } from '../../../src/core/dispatch/fan-out/ledger';
import { secondRound } from '../../../src/core/dispatch/fan-out/retry';
import { acceptPilot, nextTurn, phaseOf, pick } from '../../../src/core/dispatch/fan-out/rules';
import { quotaOf } from '../../../src/core/dispatch/worker';
import { viewFanOut } from '../../../src/core/dispatch/fan-out/view';
import { emptyFiles, read, WORKER } from './plans';

const WORKERS = `${WORKER}\n### Worker: a\nTool: claude\n### Worker: b\nTool: claude`;
const { plan: PLAN } = read(`Each: legacy/*.py\nBrief: {files}\nUnit check: true\n${WORKERS}`, emptyFiles(12));

function start(settings) {
  const journal = fanOutLedger.initial();
  const record = (...events) => events.forEach((event) => fanOutLedger.apply(journal, event, { id: '', at: 0 }));
  record({ type: 'approved', plan: { ...PLAN, ...settings }, base: 'base', carried: [] });
  return { run: journal.run, record };
}

const schedules = fc.record({
  size: fc.integer({ min: 1, max: 12 }),
  workers: fc.integer({ min: 1, max: 3 }),
  pilot: fc.nat(4),
  atOnce: fc.integer({ min: 1, max: 5 }),
  attempts: fc.integer({ min: 1, max: 3 }),
  // What becomes of each job in turn, and after how long. Later jobs pass.
  fates: fc.array(
    fc.tuple(
      fc.constantFrom('passed', 'passed', 'failed', 'failed', 'quota-spent', 'cancelled', 'killed'),
      fc.nat(100),
    ),
    { maxLength: 60, size: 'max' },
  ),
});

test('the rules hold over 3,000 schedules on a simulated clock', () => {
  const property = fc.property(schedules, ({ size, workers, fates, ...settings }) => {
    const { run, record } = start({
      ...settings,
      units: PLAN.units.slice(0, size),
      workers: PLAN.workers.slice(0, workers),
    });
    const seen = new Map(); // each seat's outcomes, kept apart from the state under test
    const historyOf = (key) => seen.get(key) ?? seen.set(key, []).get(key);
    let [now, begun, tokens, running] = [0, 0, 0, []];
    let spent = new Set();
    let mayPassPilot = settings.pilot === 0 || settings.pilot >= size;
    const restart = () => {
      [running, spent] = [[], new Set()];
      record({ type: 'resumed' });
    };

    while (phaseOf(run) !== 'merging') {
      for (let turn; running.length < settings.atOnce && (turn = nextTurn(run));) {
        const job = { unit: turn.unit.index, seat: turn.seat, worker: turn.worker.name };
        const key = `${job.unit}/${job.seat}`;
        expect(
          running.some((other) => other.key === key),
          'one worker a seat',
        ).toBe(false);
        expect(['', 'failed'], 'never redone, and retried once').toContain(historyOf(key).join());
        expect(mayPassPilot || job.unit < settings.pilot, 'only the pilot before the person').toBe(true);
        expect(spent.has(quotaOf(turn.worker)), 'no work on a spent quota').toBe(false);
        const [outcome, duration] = fates[begun++] ?? ['passed', 50];
        running.push({ ...job, key, outcome, quota: quotaOf(turn.worker), endsAt: now + duration });
        record({ type: 'started', ...job });
      }
      const job = running.sort((one, other) => one.endsAt - other.endsAt).shift();
      if (job?.outcome === 'killed') restart();
      else if (job) {
        [now, tokens] = [job.endsAt, tokens + 10];
        if (job.outcome === 'quota-spent') spent.add(job.quota);
        else if (job.outcome !== 'cancelled') historyOf(job.key).push(job.outcome);
        record({ type: 'tried', unit: job.unit, try: { ...job, noticed: [], message: '', tokens: 10 } });
      } else {
        // Idle, so the view must say what the person is to do.
        const view = viewFanOut(run, false);
        const [need] = view.needsYou;
        if (need.kind === 'pilot') {
          mayPassPilot = true;
          record(...acceptPilot(run));
        } else if (need.kind === 'pick') {
          const { attempts } = view.units.find(({ name }) => name === need.unit);
          record(...pick(run, need.unit, attempts.findLast(({ outcome }) => outcome === 'passed').number));
        } else {
          expect(view.phase).toBe('quota-spent');
          restart();
        }
      }
    }

    const view = viewFanOut(run, false);
    const passed = (unit) => [...seen].some(([key, all]) => key.startsWith(`${unit}/`) && all.includes('passed'));
    expect(view.units.map(({ status }) => status)).toEqual(
      view.units.map((_, at) => (passed(at) ? 'accepted' : 'failed')),
    );
    expect([seen.size, view.tokens.total]).toEqual([size * settings.attempts, tokens]);
    expect([...run.accepted].map(({ chosen }) => chosen.outcome)).toEqual(Array(view.progress.accepted).fill('passed'));
  });
  fc.assert(property, { seed: 7, numRuns: 3000 });
});

/** Works through the units one try at a time, and gives the number of tries by each worker. */
function triesUntilIdle({ run, record }, fateOf) {
  const tries = {};
  for (let turn; (turn = nextTurn(run));) {
    const [unit, worker] = [turn.unit.index, turn.worker.name];
    tries[worker] = (tries[worker] ?? 0) + 1;
    record({ type: 'tried', unit, try: { seat: 0, worker, noticed: [], message: '', ...fateOf(worker, unit) } });
  }
  return tries;
}

const PASSED = { outcome: 'passed' };
const UNHEARD = { outcome: 'failed', unheard: true, reason: 'Not logged in.' };
const ONE_WORKER = { pilot: 0, workers: PLAN.workers.slice(0, 1) };

test('a run whose only worker stops answering waits, and goes on when it is run again', () => {
  const started = start(ONE_WORKER);
  expect(triesUntilIdle(started, (_, unit) => (unit < 2 ? PASSED : UNHEARD))).toEqual({ w: 2 + 6 });
  expect(viewFanOut(started.run, false)).toMatchObject({
    phase: 'workers-down',
    progress: { accepted: 2, failed: 3 },
    warnings: ['w was set aside, as it kept failing to start. Last: Not logged in.'],
  });
  started.record({ type: 'reopened' }, { type: 'resumed' });
  expect(triesUntilIdle(started, () => PASSED)).toEqual({ w: 10 });
});

test('the others take over from a worker that cannot start', () => {
  const started = start({ pilot: 0, workers: PLAN.workers.slice(0, 2), attempts: 1 });
  const tries = triesUntilIdle(started, (worker, unit) =>
    worker === 'w' ? UNHEARD : started.run.units[unit].tries.length > 0 ? PASSED : { outcome: 'failed' },
  );
  expect([tries.w, phaseOf(started.run)]).toEqual([6, 'merging']);
});

test.each([
  ['fails its checks', () => ({ outcome: 'failed' })],
  ['cannot start on every other unit', (_, unit) => (unit % 2 ? UNHEARD : PASSED)],
])('a worker that %s is not set aside', (_, fateOf) => {
  const started = start(ONE_WORKER);
  triesUntilIdle(started, fateOf);
  expect(phaseOf(started.run)).toBe('merging');
});

test('a second round counts the tokens of the tries that failed in the first', () => {
  const first = start(ONE_WORKER);
  triesUntilIdle(first, (_, unit) => ({ outcome: unit === 0 ? 'failed' : 'passed', tokens: 10 }));
  const journal = fanOutLedger.initial();
  fanOutLedger.apply(journal, secondRound(first.run), { id: '', at: 0 });
  expect(viewFanOut(journal.run, false)).toMatchObject({ progress: { accepted: 11 }, tokens: { total: 130 } });
});

test('the pilot cannot be waved through before it has run', () => {
  expect(() => acceptPilot(start({}).run)).toThrow('The pilot has not finished');
});

test('a reviewer builds nothing while there are other workers', () => {
  const { run, record } = start({ reviewer: 'w', pilot: 0 });
  const names = PLAN.units.map((_, unit) => {
    const worker = nextTurn(run).worker.name;
    record({ type: 'started', unit, seat: 0, worker });
    return worker;
  });
  expect(new Set(names)).toEqual(new Set(['a', 'b']));
});

const FAILED = { outcome: 'failed', output: '', durationMs: 0 } as const;

async function breakersAmong(size, fails) {
  let checks = 0;
  const checkWith = async (units) => (checks++, fails(units) ? FAILED : { ...FAILED, outcome: 'passed' });
  const found = await findBreakers([...Array(size).keys()], FAILED, checkWith);
  return { found: found?.map(({ unit }) => unit), checks };
}

test('exactly the units that break the whole are found, in a few checks each', async () => {
  const property = fc.asyncProperty(fc.uniqueArray(fc.nat(999), { minLength: 1, maxLength: 6 }), async (bad) => {
    const { found, checks } = await breakersAmong(1000, (units) => units.some((unit) => bad.includes(unit)));
    expect(found).toEqual(bad.toSorted((one, other) => one - other));
    expect(checks).toBeLessThanOrEqual(bad.length * 20);
  });
  await fc.assert(property, { seed: 7, numRuns: 100 });
});

test('of two that clash the later is blamed, for a flaky check nobody, and the search gives up on many', async () => {
  expect((await breakersAmong(10, (units) => units.includes(2) && units.includes(7))).found).toEqual([7]);
  expect((await breakersAmong(10, () => false)).found).toEqual([]);
  expect(await breakersAmong(1000, () => true)).toMatchObject({
    found: undefined,
    checks: expect.toSatisfy((n) => n < 60),
  });
});
