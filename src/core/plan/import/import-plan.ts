// An import has four steps. `outlineOf` nests the text. `survey` walks that outline, and notes what is said of each path
// (a claim, with a stance) and who may be a teammate (an actor). `Roster` settles the names, and `settleLanes` weighs the
// claims. `assembleStreams` then gives what `writePlan` writes. `doubtsIn` and `leftoversIn` go over the text
// again for what had no effect. The words that all this goes by are in vocabulary.ts.
import { BadInput } from '../../errors';
import { splitLines } from '../../text';
import { count, listOf, shortened } from '../../words';
import { type PlanDocument, readDocument } from '../document';
import { writePlan } from '../draft/write-plan';
import { LIMITS } from '../limits';
import { type ParsedFeature, parseFeaturePlan } from '../parse';
import type { Unplaced } from './claims';
import { doubtsIn, MAY_LIMIT } from './doubts';
import type { Grant } from './grants';
import { settleLanes } from './lanes';
import { leftoversIn } from './leftovers';
import { requireAtMost } from './limits';
import { type Entry, outlineOf } from './outline';
import { passagesOf } from './passages';
import { hasPath } from './paths';
import { Roster } from './roster';
import { readSentences } from './sentences';
import { mayLimit, mayReassign } from './stances';
import { assembleStreams } from './streams';
import { survey } from './survey';

export interface ImportedPlan {
  /** False when nothing in the text gives a path to anyone. */
  readonly ok: boolean;
  readonly title: string;
  /** The plan's text. */
  readonly plan: string;
  /** By line. */
  readonly unplaced: readonly (Unplaced & { readonly text: string })[];
  /** The other lines with words that were not understood. */
  readonly unread: readonly number[];
}

const MOST_LISTED = 200;
const MOST_QUOTED = 160;

/** Turns an ownership table, list, folder tree or spawn prompt into a plan. A plan comes out as it went in. */
export function importPlan(text: string): ImportedPlan {
  const document = readDocument(text);
  const lines = splitLines(text);
  const parsed = document.kind === 'feature' ? parseFeaturePlan(document) : undefined;
  const prose = parsed?.source.streams.flatMap(({ fields }) => fields.prose.split('\n')) ?? [];
  if (isPlan(document, parsed, prose)) return unchanged(document, new Set(prose), lines);

  const outline = outlineOf(lines);
  const found = survey(outline);
  requireAtMost(found.claims.length, LIMITS.patterns, 'path');
  const roster = new Roster(found.actors, found.claims);
  const lanes = settleLanes(found.claims, roster);
  const { title, goal } = introduction(outline);
  const passages = passagesOf(outline);
  const leftovers = leftoversIn(passages, found, roster, title);
  const { streams, unplaced: unlinked } = assembleStreams(lanes.owned, found.actors, roster, leftovers.unquoted);

  const unplaced = oncePerLine(
    [...lanes.unplaced, ...found.unplaced, ...unlinked, ...doubtsIn(passages, lanes), ...leftovers.unplaced],
    lines,
  );
  const unread = unlisted(streams.length > 0 ? leftovers.unread : [], unplaced);
  const listed = unplaced.slice(0, MOST_LISTED).map(({ line, reason, text }) => `- Line ${line}, ${reason}: ${text}`);
  if (unplaced.length > MOST_LISTED) listed.push(`- And ${count(unplaced.length - MOST_LISTED, 'more line')}.`);
  if (unread.length > 0) listed.push(`- ${unreadNotice(unread)}`);
  const plan = writePlan({
    title,
    goal,
    streams,
    contracts: patternsOf(lanes.contracts),
    shared: patternsOf(lanes.shared),
    generated: patternsOf(lanes.generated),
    appendix: { heading: 'Not placed by the import', lines: listed },
  });
  return { ok: streams.length > 0, title, plan, unplaced, unread };
}

/** One line for all of `unread`. */
export function unreadNotice(unread: readonly number[]): string {
  const where = `${unread.length === 1 ? 'line' : 'lines'} ${listOf(unread.map(String))}`;
  return `Words on ${where} were not understood, and change no lane: check whether they should. Those in a teammate's section or row are quoted in its stream.`;
}

/** In a plan, only fields say who owns what. */
function unchanged(document: PlanDocument, prose: ReadonlySet<string>, lines: readonly string[]): ImportedPlan {
  const loose = document.lines.filter(({ text }) => prose.has(text.trimEnd()) && /^(?!>).*\p{L}/u.test(text));
  const limits = loose.filter(({ text }) => mayLimit(text) || mayReassign(text));
  const unplaced = oncePerLine(
    limits.map(({ line }) => ({ line, reason: MAY_LIMIT })),
    lines,
  );
  const plan = `${lines.join('\n').trimEnd()}\n`;
  return {
    ok: true,
    title: document.title,
    plan,
    unplaced,
    unread: unlisted(
      loose.map(({ line }) => line),
      unplaced,
    ),
  };
}

function unlisted(lines: readonly number[], unplaced: readonly Unplaced[]): number[] {
  const listed = new Set(unplaced.map(({ line }) => line));
  return [...new Set(lines)].filter((line) => !listed.has(line));
}

/** It is titled as a plan, or reads as one without an error and without a ban that only its prose states. */
function isPlan(document: PlanDocument, parsed: ParsedFeature | undefined, prose: readonly string[]): boolean {
  const limit = (parsed ?? document).problems.find(({ code }) => code === 'limit');
  if (limit) throw new BadInput('import.limit', `Line ${limit.line}: ${limit.message}`);
  // A title such as "Review: the split" does not make a table of paths a plan.
  if (!parsed)
    return document.kind !== 'review' || !document.lines.some(({ text }) => text.startsWith('|') && hasPath(text));
  const { streams } = parsed.plan;
  if (!streams.some(({ owner, files }) => owner !== '' && files.length > 0)) return false;
  if (/feature decomposition/i.test(document.titleHeading?.text ?? '')) return true;

  const numbered = parsed.source.streams.every(({ key }) => key !== undefined);
  const bans = (line: string): boolean => readSentences(line, 'unknown').stance === 'deny';
  const speaksOfPaths = prose.some(hasPath) && (!numbered || prose.some(bans));
  return !speaksOfPaths && parsed.problems.every(({ severity }) => severity !== 'error');
}

function introduction({ children }: Entry): { title: string; goal: string } {
  const [heading, another] = children.filter(({ kind }) => kind === 'heading');
  const titled = heading && !another ? heading : undefined;
  const [first] = titled && titled === children[0] ? titled.children : children;
  return {
    title: titled?.text.replace(/^(?:feature|task)\s*:\s*/i, '').slice(0, MOST_QUOTED) || 'Imported plan',
    goal: first?.kind === 'text' && /[.。]$/.test(first.text) && !hasPath(first.text) ? first.text : '',
  };
}

function oncePerLine(unplaced: readonly Unplaced[], lines: readonly string[]): ImportedPlan['unplaced'] {
  return unplaced
    .toSorted((one, other) => one.line - other.line)
    .filter(({ line }, index, sorted) => line !== sorted[index - 1]?.line)
    .map(({ line, reason }) => ({ line, reason: excerpt(reason), text: excerpt(lines[line - 1] ?? '') }));
}

function excerpt(line: string): string {
  return shortened(line.trim().replace(/^[-*+] /, ''), MOST_QUOTED);
}

function patternsOf(grants: readonly Grant[]): string[] {
  return [...new Set(grants.map(({ area }) => area.pattern))];
}
