// The backlog's promises, checked against the bare stream of events. It shares no code or state with the rules.
import assert from 'node:assert/strict';
import type { BacklogEvent, Job } from '../../../src/core/dispatch/backlog/events';
import type { BacklogPlan } from '../../../src/core/dispatch/backlog/model';
import { HOUR, MINUTE } from './world';

const WRITING = ['build', 'test', 'resolve'];

function blank() {
  return {
    job: undefined as (Job & { worker?: string }) | undefined,
    startedAt: 0,
    heard: false,
    overdue: false,
    dropped: false,
    comments: 0,
    commentsRead: 0,
    rest: undefined as string | undefined,
    closed: false,
    head: undefined as string | undefined,
    planned: false,
    authors: new Set<string>(),
    builder: undefined as string | undefined,
    committer: undefined as string | undefined,
    green: false,
    approved: false,
    conflicted: false,
    /** "step worker", for each failure since that step last went well. */
    failures: [] as string[],
    runs: [] as number[],
    reds: 0,
    unclaimedAt: undefined as number | undefined,
    notifications: 0,
  };
}

export function referee(plan: BacklogPlan, seen: (situation: string) => void) {
  const issues = new Map(plan.issues.map(({ key }) => [key, blank()]));
  const spent = new Map<string, number>();
  const worker = (name?: string) => plan.workers.find((each) => each.name === name)!;
  const hasQuota = (name: string, now: number) => (spent.get(worker(name).vendor) ?? 0) <= now;
  const busy = () => [...issues.values()].filter(({ job }) => job).length;
  const unblocked = (key: string) =>
    plan.issues.find((each) => each.key === key)!.waitsFor.every((other) => issues.get(other)!.closed);
  const due = () =>
    plan.issues.filter(({ key }) => {
      const { job, rest, closed } = issues.get(key)!;
      return !job && !rest && !closed && unblocked(key);
    });
  const rank = (priority: string) => ['urgent', 'high', 'normal', 'low'].indexOf(priority);
  let startedNow: string[] = [];

  function started(key: string, job: Job, now: number) {
    const it = issues.get(key)!;
    assert(!it.job, 'one step at a time on an issue');
    assert(!it.rest && !it.closed, 'nothing starts on an issue that is held or closed');
    assert(unblocked(key), 'blockers and sub-issues come first');
    assert(busy() < plan.slots, 'no more jobs than slots');
    Object.assign(it, { job, startedAt: now, heard: false, overdue: false, dropped: false, commentsRead: it.comments });
    startedNow.push(key);
    if (job.step === 'check') return;
    assert(hasQuota(job.worker, now), 'a vendor without quota is not asked');
    if (job.step === 'coordinate')
      return assert(plan.coordinators.includes(job.worker), 'only coordinators coordinate');

    seen(job.step);
    assert(job.task && job.read && job.doneWhen && job.why, 'an assignment is whole');
    assert(it.runs.filter((at) => now - at < 24 * HOUR).length < 20, 'twenty runs in a day at most');
    it.runs.push(now);
    const failed = (name: string) => it.failures.filter((each) => each === `${job.step} ${name}`).length;
    const able = (name: string) => hasQuota(name, now) && failed(name) < 2;
    assert(failed(job.worker) < 2, 'a worker that failed a step twice does not get it again');
    assert(it.failures.filter((each) => each.startsWith(job.step)).length < 4, 'two workers fail, then no more');
    if (plan.issues.find((each) => each.key === key)!.planFirst && job.step !== 'plan')
      assert(it.planned, 'a wide or unclear change is planned first');
    if (it.conflicted) assert.equal(job.step, 'resolve', 'conflicts become a step');
    if (job.step === 'build' && it.builder && able(it.builder))
      assert.equal(job.worker, it.builder, 'findings go back to the author');
    if (job.step !== 'review') return;

    const authors = [...it.authors].map(worker);
    const { vendor, model } = worker(job.worker);
    assert(it.green, 'only what passes its checks is reviewed');
    assert(!authors.some((each) => each.vendor === vendor && each.model === model), 'never the author');
    if (!authors.some((each) => each.vendor === vendor)) return;
    seen('review by another model');
    const outsiders = plan.workers.filter((other) => authors.every((each) => each.vendor !== other.vendor));
    assert(!outsiders.some(({ name }) => able(name)), 'another vendor reviews whenever one can');
  }

  function finished(key: string, outcome: (BacklogEvent & { type: 'finished' })['outcome'], now: number) {
    const it = issues.get(key)!;
    const { step, worker: name = '' } = it.job!;
    it.job = undefined;
    if (outcome.kind === 'quota') spent.set(worker(name).vendor, now + HOUR);
    if (it.dropped || step === 'coordinate' || outcome.kind === 'interrupted') return;
    const forgive = (steps: string[]) =>
      (it.failures = it.failures.filter((each) => !steps.includes(each.split(' ')[0]!)));
    if (outcome.kind === 'quota') {
      it.runs.pop();
      it.unclaimedAt ??= now;
    } else if (step !== 'check') it.unclaimedAt = undefined;

    if (outcome.kind === 'blocked' || (outcome.kind === 'failed' && step === 'check')) {
      it.rest = 'blocked';
      it.notifications++;
    } else if (outcome.kind === 'failed') it.failures.push(`${step} ${name}`);
    else if (outcome.kind === 'conflicted') it.conflicted = true;
    else if (outcome.kind === 'committed') {
      Object.assign(it, { head: outcome.head, committer: `${step} ${name}`, ...unjudged });
      it.authors.add(name);
      if (step === 'build') it.builder = name;
    } else if (outcome.kind === 'checked') {
      Object.assign(it, { head: outcome.head, green: outcome.passed, reds: outcome.passed ? 0 : it.reds + 1 });
      if (outcome.passed) forgive(WRITING);
      else if (it.committer) it.failures.push(it.committer);
      if (it.reds > 0 && it.reds % 3 === 0) {
        it.notifications++;
        seen('three red commits');
      }
    } else if (outcome.kind !== 'quota' && !WRITING.includes(step)) {
      forgive([step]);
      if (outcome.kind === 'planned') it.planned = true;
      if (outcome.kind === 'reviewed') it.approved = outcome.approved && it.commentsRead === it.comments;
    }
  }
  const unjudged = { green: false, approved: false, conflicted: false };

  function onEvent(event: BacklogEvent, now: number) {
    if (!('key' in event)) return;
    const it = issues.get(event.key)!;
    const reopen = () => Object.assign(it, { dropped: true, rest: it.rest === 'in-review' ? undefined : it.rest });
    switch (event.type) {
      case 'started':
        return started(event.key, event.job, now);
      case 'finished':
        return finished(event.key, event.outcome, now);
      case 'heard':
        return void (it.heard = true);
      case 'overdue':
        seen('overdue');
        assert(it.job?.step === 'coordinate' && !it.heard, 'only a silent coordinator is replaced');
        assert.equal(now - it.startedAt, 2 * MINUTE, 'a coordinator has two minutes to start');
        return void (it.overdue = true);
      case 'seen':
        if (it.head && it.head !== event.tip) Object.assign(reopen(), unjudged, { committer: undefined });
        return void (it.head = event.tip);
      case 'conflicted':
        return void (reopen().conflicted = true);
      case 'unclaimed':
        return void (it.unclaimedAt = now);
      case 'commented':
        it.comments++;
        return void (it.approved = false);
      case 'resumed':
        return void Object.assign(it, {
          rest: undefined,
          failures: [],
          runs: [],
          reds: 0,
          unclaimedAt: undefined,
          approved: it.approved && !event.text,
        });
      case 'closed':
        return void Object.assign(it, { closed: true, dropped: true });
      case 'held': {
        const { state, by, text } = event.hold;
        Object.assign(it, { rest: state, dropped: true });
        if (by === 'person') return;
        seen(state);
        it.notifications++;
        assert(text, 'a hold says why');
        if (state === 'in-review') assert(it.green && it.approved && !it.conflicted, 'in review only when all passed');
        if (state === 'paused') assert.equal(it.runs.filter((at) => now - at < 24 * HOUR).length, 20);
        if (state === 'failed') assert(now - it.unclaimedAt! >= 24 * HOUR, 'work fails only after a day unclaimed');
      }
    }
  }

  /** Called whenever the rules have come to rest. */
  function atRest(now: number, wakeAt: number | undefined) {
    const someQuotaSpent = plan.workers.some(({ name }) => !hasQuota(name, now));
    for (const { key, priority } of due()) {
      const { unclaimedAt } = issues.get(key)!;
      if (someQuotaSpent && unclaimedAt !== undefined) {
        if (busy() < plan.slots) assert(wakeAt! > now && wakeAt! <= unclaimedAt + 24 * HOUR, 'a wait for quota ends');
        continue;
      }
      assert.equal(busy(), plan.slots, 'no slot idles while work is due');
      for (const other of plan.issues.filter((each) => startedNow.includes(each.key)))
        assert(rank(other.priority) <= rank(priority), 'urgent first');
    }
    for (const { job, heard, overdue, dropped, startedAt } of issues.values())
      if (job?.step === 'coordinate' && !heard && !overdue && !dropped) assert(wakeAt! <= startedAt + 2 * MINUTE);
    startedNow = [];
  }

  return { onEvent, atRest, issues, due };
}
