import { isCrowd, type Name, nameIn, nameOf } from './names';
import { hasPath } from './paths';
import type { Row } from './rows';
import { addActor, addClaims, reportPathless, saysMore, type Scope } from './scope';
import { readSentences } from './sentences';
import { forbids, grants, sectionOf, type Stance } from './stances';
import { speakerOf } from './subjects';
import { type Assignment, readTable } from './tables';
import { COMMON_FOLDER, OTHERS, PLACEHOLDER } from './vocabulary';

/** In a column of paths, `api/users` needs no backticks to be one. */
const BARE_FOLDER = /(?<=^|, ?)[a-z][\w.-]*(?:\/[\w.-]+)+(?=$|,)/g;

export function surveyTable(rows: readonly Row[], outer: Scope): void {
  for (const row of readTable(rows)) {
    const scope = scopeOf(row, outer);
    for (const { text, stance } of row.paths) {
      const start = !stance || (stance === 'own' && !grants(scope.stance) && row.owner) ? scope.stance : stance;
      const { statements } = addClaims(
        scope,
        COMMON_FOLDER.test(text) ? `${text}/` : text.replace(BARE_FOLDER, '`$&`'),
        start,
        row.line,
      );
      if (!grants(start)) continue;
      if (statements.length === 0) reportPathless(scope, text, row.line);
      if (saysMore(text)) scope.actor?.notes.push({ text, line: row.line });
    }
    scope.actor?.fields.push(...row.fields.map((field) => ({ ...field, line: row.line })));
    scope.actor?.notes.push(...row.notes.map((text) => ({ text, line: row.line })));
    for (const note of row.notes) addBans(scope, note, row.line);
  }
}

/** A column of notes gives no paths, but may withhold some. */
function addBans({ found, actor }: Scope, note: string, line: number): void {
  if (!actor || OTHERS.test(note) || !hasPath(note)) return;
  for (const { path, stance, about } of readSentences(note, 'unknown').statements) {
    const isOwners = !about || about.is === 'you';
    if (isOwners)
      found.claims.push({ path, stance: stance === 'deny' || stance === 'read' ? stance : 'unknown', line, actor });
  }
}

function scopeOf(row: Assignment, outer: Scope): Scope {
  const { owner, header } = row;
  if (owner === undefined || (header === 'other' && outer.actor && !nameIn(owner)?.sure)) {
    return { ...outer, stance: outer.stance === 'list' ? 'files' : outer.stance };
  }
  const cell = owner.replace(/[*`]/g, '').trim();
  const [head = ''] = cell.split(/ ?[(（]/, 1);
  const nameless = { ...outer, actor: undefined, about: undefined };
  const section = row.stream || nameIn(cell)?.sure ? undefined : sectionOf(head);
  if (forbids(cell)) return { ...nameless, stance: 'deny' };
  if (isCrowd(head)) return { ...nameless, about: speakerOf(head, true), stance: 'own' };
  if (section) return { ...nameless, stance: section };

  // Under "Must not edit", a table of agents gives nothing, while one of owners still does.
  const withheld =
    header !== 'owner' &&
    (outer.stance === 'deny' || (outer.stance === 'read' && !row.paths.some(({ stance }) => stance === 'own')));
  const stance: Stance = withheld ? outer.stance : header === 'owner' ? 'own' : 'files';
  const name = nameInRow(owner, row);
  return { ...nameless, stance, actor: name && addActor(outer, name, row.line) };
}

function nameInRow(cell: string, { stream, id, header }: Assignment): Name | undefined {
  // A path that is handed on, or split by a remark for each, has no one owner.
  if (/→|->|[)）].*[(（]/.test(cell) || PLACEHOLDER.test(cell.replace(/[\p{P}\p{S}]/gu, '').trim())) return undefined;
  const [head = ''] = cell.split(/[(（:—]/, 1);
  const whole = nameOf(head.replaceAll(',', ' &'));
  const name =
    (/[,&+]| \/ | and /.test(head) ? undefined : nameIn(cell)) ?? (whole ? { owner: whole, sure: false } : undefined);
  if (!name || /^[a-z]+ (?:by|per|for|of|on|in) /.test(name.owner)) return undefined;
  const sure = name.sure || header !== 'other';
  if (stream === undefined) return { ...name, sure };
  const work = nameIn(stream);
  const title = work?.alias ? (work.title ?? work.alias) : stream.replace(/[*`]/g, '');
  return { ...name, sure, title, alias: work?.alias ?? id ?? name.alias, stream: true };
}
