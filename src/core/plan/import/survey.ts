import type { Actor, Claim, Findings } from './claims';
import { withBareNames } from './bare-names';
import { addressee, declaredOwner, fieldOf, type Labelled, splitLabel } from './labels';
import { isCrowd, type Name, nameBeforeLabel, nameIn, nameOf } from './names';
import type { Entry } from './outline';
import { hasPath, isPathList } from './paths';
import { folderOf, under } from './patterns';
import { addActor, addClaims, reportPathless, saysMore, type Scope } from './scope';
import type { Reading } from './sentences';
import { splitAtSpawns, startsSpawn } from './spawns';
import { cuesIn, forbids, grants, isSection, type Stance, stanceOfLabel } from './stances';
import { speakerOf } from './subjects';
import { surveyTable } from './survey-table';
import { surveyTree } from './survey-tree';
import { LEAD_NAMES, OTHERS, ROSTER } from './vocabulary';

const TESTS = /^tests?$/i;
const WAITS =
  /(?:^|[.;(]\s*|\bis )(?:blocked (?:by|on|until)|depends on|waits? for|starts? after) ([^.;)\n]{1,80})(?![.\w/]\w)/i;

/** Collects everything that a document says about who has which paths. */
export function survey(root: Entry): Findings {
  const found: Findings = { actors: [], claims: [], unplaced: [] };
  visitChildren(root, { found, parent: root, stance: 'list', roster: false });
  return isNamelessTask(found) ? givenToImplementer(found, root) : { ...found, claims: withBareNames(found.claims) };
}

/** It says "You own" or has "Owned Files", and names nobody. */
function isNamelessTask({ actors, claims }: Findings): boolean {
  const given = claims.filter(({ stance }) => stance === 'own' || stance === 'files');
  const nameless = given.every(({ actor, about, listed }) => !actor && (about ? about.is === 'you' : listed));
  return nameless && given.some(({ stance }) => stance === 'own') && !actors.some(({ name }) => name.sure);
}

function givenToImplementer({ claims, unplaced }: Findings, parent: Entry): Findings {
  const actor = {
    name: { owner: 'implementer-1', sure: true },
    line: 1,
    end: lastLineOf(parent),
    parent,
    fields: [],
    notes: [],
  };
  const isAddressed = ({ stance }: Claim): boolean => stance !== 'list' && stance !== 'files';
  return {
    actors: [actor],
    claims: claims.map((claim) => (isAddressed(claim) ? { ...claim, actor } : claim)),
    unplaced,
  };
}

function visitChildren(parent: Entry, outer: Scope): void {
  const entries = parent.children.flatMap(splitAtSpawns);
  const owners = entries.map(declaredOwner);
  const [only, second] = owners.filter((name) => name !== undefined);
  let scope: Scope = { ...outer, parent };
  if (only) scope = { ...scope, actor: second ? undefined : ownedBy(scope, only) };
  if (only && !second && isPathList(parent.text))
    addClaims({ ...scope, folder: undefined }, parent.text, 'own', parent.line);
  // Of several "Owner:" lines each holds until the next, unless paths come first and could be either's.
  const above = entries.slice(0, owners.indexOf(only));
  const inTurn = second && !above.some((entry) => stanceOfLabel(splitLabel(entry).label) && hasPath(entry.text));

  for (const [index, entry] of entries.entries()) {
    const addressed = outer.actor?.name.sure ? undefined : addressee(entry);
    const next = inTurn ? owners[index] : addressed && !LEAD_NAMES.test(addressed.owner) ? addressed : undefined;
    if (next) scope = { ...scope, actor: addActor(scope, next, entry.line) };
    const spawns = !outer.actor?.name.sure && startsSpawn(entry.text);
    if (spawns && !next && !only) scope = { ...scope, actor: outer.actor };
    if (scope.actor) scope.actor.end = lastLineOf(entry);
    if (entry.rows) surveyTable(entry.rows, scope);
    else if (entry.tree) surveyTree(entry.tree, scope);
    else if (owners[index]) visitText(entry, splitLabel(entry).value, { ...scope, stance: 'list' });
    else if (spawns && next) visitProse(entry, scope, false);
    else visit(entry, entry.kind === 'heading' ? belowHeading(scope) : scope);
  }
}

/** A heading ends what the sentences above it had started. */
function belowHeading(scope: Scope): Scope {
  return { ...scope, about: undefined, folder: undefined };
}

function visit(entry: Entry, scope: Scope): void {
  const labelled = splitLabel(entry);
  const { label, value } = labelled;
  const field = fieldOf(label);
  const listsTests = TESTS.test(label) && (value === '' || hasPath(value));
  if (field && field !== 'owner' && scope.actor && !listsTests) {
    const text = [value, ...entry.children.map((child) => child.text)].filter(Boolean).join('; ');
    scope.actor.fields.push({ field, text, line: entry.line });
  } else if (label === '' || hasSubject(label)) visitProse(entry, scope, label !== '');
  else if (!visitTeammate(entry, labelled, scope)) visitLabel(entry, labelled, scope);
}

/** As "api-dev owns" and "Files owned by api-dev" have. */
function hasSubject(label: string): boolean {
  const names = cuesIn(label).some(({ cue, start }) => cue === 'ownedBy' || (cue === 'owns' && start > 2));
  return names && !/\b(?:you|who|each|it|they)\b/i.test(label);
}

function visitProse(entry: Entry, scope: Scope, leadsIn: boolean): void {
  const { stance } = scope;
  const inList = isPathList(entry.text) || (entry.kind === 'item' && stance !== 'list' && !isSection(stance));
  const start = inList || stance === 'deny' || stance === 'read' ? stance : 'unknown';
  const roster = scope.roster || ROSTER.test(entry.text.slice(-120));
  // A heading that is only a path is taken for a topic.
  const inHeading = isPathList(entry.text) ? 'read' : 'unknown';
  visitText(entry, entry.text, { ...scope, roster }, entry.kind === 'heading' && !leadsIn ? inHeading : start, leadsIn);
}

/** False when the label is no teammate's name. */
function visitTeammate(entry: Entry, { label, value }: Labelled, scope: Scope): boolean {
  const heading = entry.kind === 'heading';
  const stance = stanceOfLabel(label);
  const owned = nameBeforeLabel(label);
  const name = owned ?? nameIn(value === '' ? label : `${label} — ${value}`) ?? ownerBy(label, value);
  // Under "Do not touch:", a name says whose the paths are, and gives nothing.
  const withheld = !heading && !grants(scope.stance) && scope.stance !== 'unknown';
  const isFree = !scope.actor?.name.sure && (heading || scope.roster || !scope.actor || scope.stance === 'list');
  if (!name || withheld || !(name.sure || (isFree && !stance && !isTitle(entry, scope)))) return false;

  const listsPaths = hasPath(value) || entry.children.some(({ text }) => hasPath(text));
  const announced =
    scope.roster &&
    !heading &&
    listsPaths &&
    (entry.kind === 'item' || !saysMore(value) || entry.text.startsWith('**'));
  const actor = addActor(
    scope,
    { ...name, sure: name.sure || announced || (/^[`"“]/.test(label) && isPathList(value)) },
    entry.line,
  );
  const banned = forbids(label) || (stance === 'deny' && !name.alias);
  const inner = banned ? 'deny' : ((owned && stance) ?? (scope.stance === 'own' && !heading ? 'own' : 'list'));
  visitText(entry, value, { ...scope, actor, about: undefined, stance: inner, roster: false });
  return true;
}

/** Whatever words stand before "owns" are someone. */
function ownerBy(label: string, value: string): Name | undefined {
  const owner = /^owns\b/i.test(value) ? nameOf(label) : undefined;
  return owner === undefined ? undefined : { owner, sure: true };
}

function visitLabel(entry: Entry, { label, value }: Labelled, scope: Scope): void {
  const heading = entry.kind === 'heading';
  const roster = ROSTER.test(label);
  const said = stanceOfLabel(label) ?? (TESTS.test(label) && scope.actor?.name.sure ? 'files' : undefined);
  const opensRoster = roster && !scope.actor?.name.sure && value === '' && (!said || grants(said));
  if ((opensRoster && !(scope.actor && said)) || (isTitle(entry, scope) && (!said || !/\bfiles?\b/i.test(label)))) {
    return visitText(entry, value, { ...scope, actor: undefined, stance: 'list', roster });
  }
  const about = isCrowd(label) ? speakerOf(label, true) : scope.about;
  visitText(entry, value, { ...scope, about, roster, stance: stanceUnder(said, heading, scope) });
}

/** A label such as "New files" or "Backend" goes on with the list that it is in. One that is not understood ends it. */
function stanceUnder(said: Stance | undefined, heading: boolean, { stance, actor }: Scope): Stance {
  // A task's "Interface Contract" tells what it imports and exports.
  if (said === 'contract' && actor?.name.sure) return 'read';
  const neutral = stance === 'list' || stance === 'unknown';
  if (said === 'files' || said === 'write' || said === 'list')
    return neutral || (heading && stance === 'read') ? said : stance;
  return said ?? (neutral || (heading && grants(stance)) ? 'unknown' : stance);
}

/** Reads an entry's own words, and then what is under it. */
function visitText(entry: Entry, text: string, scope: Scope, start = scope.stance, isLabel = false): void {
  const reading = addClaims(scope, text, start, entry.line);
  const listing = start === 'own' || start === 'files';
  if (listing && reading.statements.length === 0 && entry.children.length === 0)
    reportPathless(scope, text, entry.line);

  const { actor } = scope;
  const isOnlyName = entry.text === '' || actor?.line === entry.line;
  const isForBrief = entry.kind !== 'heading' && (saysMore(text) || (!grants(start) && !isOnlyName));
  if (isForBrief) actor?.notes.push({ text: entry.kind === 'item' ? `- ${entry.text}` : entry.text, line: entry.line });
  const awaited = WAITS.exec(text)?.[1];
  if (awaited && !hasPath(awaited) && !reading.about)
    actor?.fields.push({ field: 'dependencies', text: awaited, line: entry.line });

  visitChildren(entry, scopeBelow(scope, text, reading, isLabel));
}

/** What a text settles for the entries under it. */
function scopeBelow(scope: Scope, text: string, reading: Reading, isLabel: boolean): Scope {
  const [path, second] = reading.statements.map((statement) => statement.path);
  const bans = !path && reading.stance === 'deny';
  const leadsIn = isLabel || /[:：]\W{0,4}$/.test(text) || (bans && text.length < 60);
  // What follows a ban in prose, or a remark on others, may be either's.
  const isUnsettled = scope.actor !== undefined && (bans || (!path && OTHERS.test(text)));
  const namesFolder = path && !second && (leadsIn || isPathList(text));
  const folder = namesFolder ? folderOf(scope.folder ? under(scope.folder, path) : path) : undefined;
  const about = leadsIn || reading.about?.is === 'named' ? reading.about : undefined;
  const stance = isUnsettled ? 'unknown' : scope.stance;
  return {
    ...scope,
    stance: leadsIn ? stanceLedIn(reading.stance, scope) : stance,
    about: about ?? scope.about,
    folder: folder ?? scope.folder,
  };
}

function stanceLedIn(said: Stance, { stance, roster, actor }: Scope): Stance {
  if (said === 'unknown' && roster && !actor?.name.sure) return stance;
  return said === 'write' ? 'files' : said;
}

function lastLineOf({ line, children, rows, tree }: Entry): number {
  const last = children.at(-1);
  return last ? lastLineOf(last) : ((rows ?? tree)?.at(-1)?.line ?? line);
}

function isTitle(entry: Entry, { parent }: Scope): boolean {
  const [first, second] =
    parent.line === 0 ? parent.children.slice(0, 50).filter(({ kind }) => kind === 'heading') : [];
  return entry === first && !second;
}

/** The section's actor, under the name that its "Owner:" gives. */
function ownedBy(scope: Scope, name: Name): Actor {
  const { actor, found, parent } = scope;
  if (actor?.line !== parent.line) return addActor(scope, name, parent.line || 1);
  const { title = actor.name.owner, alias } = actor.name;
  const named = { ...actor, name: { ...name, title, alias, stream: true } };
  found.actors[found.actors.lastIndexOf(actor)] = named;
  return named;
}
