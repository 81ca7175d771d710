// An import has four steps. `outlineOf` nests the text. `survey` walks that outline, and notes what is said of each path
// (a claim, with a stance) and who may be a teammate (an actor). `Roster` settles the names, and `settleLanes` weighs the
// claims. `assembleStreams` then gives what `writePlan` writes. The words that all this goes by are in vocabulary.ts.
import { BadInput } from '../../errors';
import { splitLines } from '../../text';
import { count, shortened } from '../../words';
import { type PlanDocument, readDocument } from '../document';
import { writePlan } from '../draft/write-plan';
import { LIMITS } from '../limits';
import { parseFeaturePlan } from '../parse';
import type { Unplaced } from './claims';
import { doubtsIn, MAY_LIMIT } from './doubts';
import type { Grant } from './grants';
import { settleLanes } from './lanes';
import { requireAtMost } from './limits';
import { type Entry, outlineOf } from './outline';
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
}

const MOST_LISTED = 200;
const MOST_QUOTED = 160;

/** Turns an ownership table, list, folder tree or spawn prompt into a plan. A plan comes out as it went in. */
export function importPlan(text: string): ImportedPlan {
  const document = readDocument(text);
  const lines = splitLines(text);
  if (isPlan(document)) {
    const plan = `${lines.join('\n').trimEnd()}\n`;
    return { ok: true, title: document.title, plan, unplaced: oncePerLine(limitsInProse(document), lines) };
  }

  const outline = outlineOf(lines);
  const found = survey(outline);
  requireAtMost(found.claims.length, LIMITS.patterns, 'path');
  const roster = new Roster(found.actors, found.claims);
  const lanes = settleLanes(found.claims, roster);
  const { streams, unplaced: unlinked } = assembleStreams(lanes.owned, found.actors, roster);

  const unplaced = oncePerLine([...lanes.unplaced, ...found.unplaced, ...unlinked, ...doubtsIn(outline, lanes)], lines);
  const listed = unplaced.slice(0, MOST_LISTED).map(({ line, reason, text }) => `- Line ${line}, ${reason}: ${text}`);
  if (unplaced.length > MOST_LISTED) listed.push(`- And ${count(unplaced.length - MOST_LISTED, 'more line')}.`);
  const { title, goal } = introduction(outline);
  const plan = writePlan({
    title,
    goal,
    streams,
    contracts: patternsOf(lanes.contracts),
    shared: patternsOf(lanes.shared),
    generated: patternsOf(lanes.generated),
    appendix: { heading: 'Not placed by the import', lines: listed },
  });
  return { ok: streams.length > 0, title, plan, unplaced };
}

/** It is titled as a plan, or reads as one without an error and without a ban that only its prose states. */
function isPlan(document: PlanDocument): boolean {
  const parsed = document.kind === 'feature' ? parseFeaturePlan(document) : undefined;
  const limit = (parsed ?? document).problems.find(({ code }) => code === 'limit');
  if (limit) throw new BadInput('import.limit', `Line ${limit.line}: ${limit.message}`);
  // A title such as "Review: the split" does not make a table of paths a plan.
  if (!parsed)
    return document.kind !== 'review' || !document.lines.some(({ text }) => text.startsWith('|') && hasPath(text));
  const { streams } = parsed.plan;
  if (!streams.some(({ owner, files }) => owner !== '' && files.length > 0)) return false;
  if (/feature decomposition/i.test(document.titleHeading?.text ?? '')) return true;

  const numbered = parsed.source.streams.every(({ key }) => key !== undefined);
  const prose = parsed.source.streams.flatMap(({ fields }) => fields.prose.split('\n'));
  const bans = (line: string): boolean => readSentences(line, 'unknown').stance === 'deny';
  const speaksOfPaths = prose.some(hasPath) && (!numbered || prose.some(bans));
  return !speaksOfPaths && parsed.problems.every(({ severity }) => severity !== 'error');
}

/** In a plan, only fields say who owns what. */
function limitsInProse(document: PlanDocument): Unplaced[] {
  if (document.kind !== 'feature') return [];
  const prose = new Set(parseFeaturePlan(document).source.streams.flatMap(({ fields }) => fields.prose.split('\n')));
  return document.lines
    .filter(({ text }) => prose.has(text.trimEnd()) && !text.startsWith('>') && (mayLimit(text) || mayReassign(text)))
    .map(({ line }) => ({ line, reason: MAY_LIMIT }));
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
