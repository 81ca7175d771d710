import { hasWildcard } from '../../ownership/glob';
import { error, warning, type Problem } from '../../problem';
import { ownersOf } from '../../run/streams';
import { count } from '../../words';
import { titleLineOf } from '../document';
import { findCycles, longestChain } from '../graph';
import { lineOf, namedFiles, type Survey } from './facts';

const MOST_TEAMMATES = 5;
const FEWEST_FILES = 4;
/** A fix by one teammate, or of a review's findings, is planned for the lane and the check rather than for speed. */
const FIX = /^fix /i;
const REVIEW_FIX = /^fix the review of /i;

export function cycles(survey: Survey): Problem[] {
  return findCycles(survey.plan.streams).map((names) => {
    const advice = 'Drop a dependency, or put what they share in a contract.';
    const message = `The dependencies form a cycle: ${[...names, names[0]].join(' → ')}. ${advice}`;
    return error('cycle', dependenciesLine(survey, names[0]), message);
  });
}

/** Waiting only for a contract does not count, since that is published early. */
export function deepChain(survey: Survey): Problem[] {
  const { streams } = survey.plan;
  const chain = longestChain(
    streams.map(({ name, dependencies }) => ({
      name,
      dependencies: dependencies.filter((each) => !each.contractOnly),
    })),
  );
  if (chain.length < 3 || chain.length / streams.length <= 0.75 || findCycles(streams).length > 0) return [];
  const finding = `The longest chain holds ${chain.length} of ${streams.length} streams (${chain.join(' → ')})`;
  const message = `${finding}, so the team is barely parallel. Let streams wait for a contract instead, or merge them.`;
  return [warning('deep-chain', dependenciesLine(survey, chain.at(-1)), message)];
}

export function largeTeam({ plan, source }: Survey): Problem[] {
  const teammates = ownersOf(plan).length;
  if (teammates <= MOST_TEAMMATES) return [];
  const reason = 'Past five, coordination tends to cost more than it gains. One owner can take several streams.';
  return [warning('large-team', titleLineOf(source.document), `The plan has ${teammates} teammates. ${reason}`)];
}

export function smallWork({ plan, source }: Survey): Problem[] {
  const { streams } = plan;
  const isUnfinished = streams.length === 0 || streams.some(({ owner, files }) => owner === '' || files.length === 0);
  const teammates = ownersOf(plan).length;
  if (isUnfinished || (teammates === 1 ? FIX : REVIEW_FIX).test(plan.title)) return [];
  const isOpenEnded = streams.some(({ files }) =>
    files.some(({ pattern, subtree }) => subtree || hasWildcard(pattern)),
  );
  const files = streams.flatMap(namedFiles).length;
  if (teammates > 1 && (isOpenEnded || files >= FEWEST_FILES)) return [];
  const size = teammates === 1 ? 'one teammate' : `${count(files, 'file')} for ${teammates} teammates`;
  const message = `With ${size}, the work is too small for a team. One conversation would do it for fewer tokens.`;
  return [warning('small-work', titleLineOf(source.document), message)];
}

export function unverifiable({ plan }: Survey): Problem[] {
  return plan.streams
    .filter(({ check, doneWhen }) => !check && !doneWhen)
    .map(({ name, line }) =>
      warning(
        'no-check',
        line,
        `${name} has no "Check:" and no "Done when:", so only its owner's word says it is done.`,
      ),
    );
}

function dependenciesLine(survey: Survey, name: string | undefined): number {
  const stream = survey.plan.streams.find((each) => each.name === name);
  return stream ? lineOf(survey, stream, 'Dependencies') : 1;
}
