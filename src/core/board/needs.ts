// What waits for the person.
import { LEAD } from '../plan/model';
import { FAILURES_BEFORE_PERSON } from '../run/completion';
import { openProposals } from '../run/desk';
import { PERSON, type Request } from '../run/events';
import { holderOf, writerOf } from '../run/holders';
import { openRequests } from '../run/requests';
import type { Run } from '../run/state';
import { allDone } from '../run/streams';
import type { MemberView, Need, RunView, TeamView } from './board';
import type { BoardFacts, RunFacts, TeamFacts } from './facts';

/** A teammate that is at work, and silent for this long, may be stuck. */
const STUCK_AFTER_MS = 10 * 60_000;
const BUDGET_WARNING = 0.8;

type View = Omit<RunView, 'needsYou'>;

export function needsOf(facts: BoardFacts, view: View | undefined, teams: readonly TeamView[]): Need[] {
  const proposals = openProposals(facts.desk);
  const needs: Need[] = [
    ...proposals.map(({ id, path, title }): Need => {
      const kind = path === view?.path ? 'amendment' : 'plan';
      return {
        id: `plan:${id}`,
        kind,
        path,
        title: `Review the ${kind}: ${title}`,
        detail: 'The lead waits for your decision.',
        blocking: true,
      };
    }),
    ...(facts.held && view
      ? needsOfRun(
          facts.held,
          view,
          proposals.some(({ path }) => path === view.path),
        )
      : []),
    ...teams.flatMap((team) => {
      const own = facts.teams.find(({ key }) => key === team.key);
      const proposing = proposals.some((proposal) => proposal.team === team.key);
      return own ? [...needsOfTeam(team, own, team.leadsRun ? view : undefined, proposing, facts.now)] : [];
    }),
    ...(facts.dispatches ?? []).flatMap((dispatch) => dispatch.needs),
  ];
  return needs.sort((one, other) => Number(other.blocking) - Number(one.blocking));
}

function* needsOfRun({ run, edited }: RunFacts, view: View, proposed: boolean): Generator<Need> {
  const about = <Kind extends string>(kind: Kind, subject = ''): { kind: Kind; id: string } => ({
    kind,
    id: `${kind}:${run.id}:${subject}`,
  });
  if (view.state === 'approved')
    yield {
      ...about('start'),
      title: 'Start the team',
      detail: 'The plan is approved, and has no lead yet.',
      blocking: false,
    };
  if (view.state === 'interrupted' && !allDone(run)) {
    yield {
      ...about('interrupted', run.lead?.team),
      title: 'The run was interrupted',
      detail: "The lead's Claude Code has exited. Resume the run, or end it.",
      blocking: true,
    };
  }
  if (edited && !proposed) {
    yield {
      ...about('amendment'),
      path: run.path,
      title: 'Review the edited plan',
      detail: 'The approved text stays in force until you do.',
      blocking: false,
    };
  }
  for (const request of openRequests(run)) {
    const title = `${request.by} asks ${request.kind === 'file' ? 'for' : 'to change'} ${request.path}`;
    yield {
      ...about('request', request.id),
      request,
      title,
      detail: request.reason,
      blocking: onlyPersonGrants(run, request),
    };
  }
  for (const violation of run.violations.values()) {
    const detail =
      violation.by === null ? 'Who changed it is not certain.' : `${violation.by} changed it, outside its lane.`;
    yield {
      ...about('violation', violation.path),
      violation,
      title: `${violation.path} was changed`,
      detail,
      blocking: false,
    };
  }
  for (const { name, state, check } of view.streams) {
    if (state === 'done' || !check || check.failures < FAILURES_BEFORE_PERSON) continue;
    yield {
      ...about('check', name),
      stream: name,
      title: `The check of ${name} keeps failing`,
      detail: `${check.command} has failed ${check.failures} times.`,
      blocking: true,
    };
  }
  if (view.budget !== undefined && view.tokens >= view.budget * BUDGET_WARNING) {
    const blocking = view.tokens >= view.budget;
    const detail = blocking ? 'New spawns are refused until you raise it.' : 'At 100%, new spawns are refused.';
    yield {
      ...about('budget', `${view.budget}:${blocking}`),
      title: `${Math.floor((100 * view.tokens) / view.budget)}% of the budget is used`,
      detail,
      blocking,
    };
  }
  if (allDone(run)) {
    const detail = {
      passed: 'Verified.',
      stale: 'Changed since it was verified.',
      failed: 'Verification failed.',
      none: 'Not verified yet.',
    }[view.verification ?? 'none'];
    yield { ...about('finish'), title: 'All streams are done', detail, blocking: false };
  }
}

function* needsOfTeam(
  team: TeamView,
  { team: stored, leadAlive }: TeamFacts,
  run: View | undefined,
  proposing: boolean,
  now: number,
): Generator<Need> {
  if (!leadAlive) return;
  const { key } = team;
  if (!team.guarded) {
    yield {
      id: `unguarded:${key}`,
      kind: 'unguarded',
      team: key,
      title: 'A team is running unguarded',
      detail: "It was started without Teamlane's plugin.",
      blocking: false,
    };
  }
  if (stored.refused && !stored.laneless && !run && !proposing) {
    const detail = 'The lead was told to propose a plan. You can let it go on without lanes instead.';
    yield {
      id: `no-plan:${key}`,
      kind: 'no-plan',
      team: key,
      title: `${stored.refused.name} was not spawned: there is no plan`,
      detail,
      blocking: false,
    };
  }
  const awaited = new Set(team.messages.filter(({ state }) => state === 'queued').map(({ to }) => to));
  for (const member of team.members) {
    const { name, state, lastAt = now } = member;
    const about = { team: key, name, id: `${state}:${key}:${name}:${member.lastAt}` };
    const stream = run?.streams.find((each) => each.owner === member.owner && each.state !== 'done');
    if (state === 'permission')
      yield {
        ...about,
        kind: state,
        title: `${name} asked for permission`,
        detail: `For ${member.detail}. Answer in the lead's terminal.`,
        blocking: true,
      };
    if (isStuck(member, now))
      yield {
        ...about,
        kind: 'stuck',
        title: `${name} may be stuck`,
        detail: `Silent for ${Math.floor((now - lastAt) / 60_000)} minutes.`,
        blocking: false,
      };
    if (!stream) continue;
    if (state === 'gone' || state === 'stopped') {
      yield {
        ...about,
        kind: 'gone',
        title: `${name} ${state === 'gone' ? 'is gone' : 'has stopped'}`,
        detail: `${stream.name} is not done.`,
        blocking: state === 'gone',
      };
    }
    if (
      state === 'idle' &&
      !awaited.has(name) &&
      run?.state === 'live' &&
      stored.members.get(name)?.reminded.has(`${run.id}/${stream.name}`)
    ) {
      yield {
        id: `idle:${run.id}:${stream.name}`,
        kind: 'idle',
        stream: stream.name,
        title: `${name} is idle, and ${stream.name} is not done`,
        detail: 'It was reminded once. Mark it done, or reassign it.',
        blocking: false,
      };
    }
  }
}

function isStuck({ name, state, lastAt }: MemberView, now: number): boolean {
  return name !== LEAD && state === 'working' && lastAt !== undefined && now - lastAt > STUCK_AFTER_MS;
}

function onlyPersonGrants(run: Run, { kind, path, by }: Request): boolean {
  if (by === PERSON) return false;
  return kind === 'contract' ? run.plan.contractApproval === 'human' : writerOf(holderOf(run, path)) !== LEAD;
}
