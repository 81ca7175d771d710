import { LIMITS } from '../limits';
import { accessIn, plain, readColumns, type Column, type Columns } from './columns';
import { forbids, type Stance, stanceOfLabel } from './stances';
import { fieldOf } from './labels';
import { nameIn } from './names';
import { hasPath } from './paths';
import type { Row } from './rows';
import { OTHERS, type Field } from './vocabulary';

/** One row of an ownership table, whatever the order and names of its columns. */
export interface Assignment {
  readonly line: number;
  /** The owner's cell. Undefined when the table has no such column. */
  readonly owner?: string;
  /** What that column's header calls them. */
  readonly header: Columns['ownersAre'];
  readonly stream?: string;
  /** The row's number, which dependencies may use. */
  readonly id?: string;
  /** With no stance, the paths are whatever the table's heading makes them. */
  readonly paths: readonly { readonly text: string; readonly stance?: Stance }[];
  readonly fields: readonly { readonly field: Field; readonly text: string }[];
  readonly notes: readonly string[];
}

export function readTable(rows: readonly Row[]): Assignment[] {
  const [head, ...body] = upright(rows);
  if (!head) return [];
  const columns = readColumns(head, body);
  if (columns.teammates.length > 0) return body.flatMap((row) => matrixRow(row, columns));

  let owner = '';
  return body.map((row) => {
    // A blank first cell continues the row above.
    owner = cellOf(row, columns.owner) || (columns.owner?.index === 0 ? owner : '');
    return assignment(row, owner, columns);
  });
}

function assignment(row: Row, owner: string, columns: Columns): Assignment {
  const cell = (column: Column | undefined): string => cellOf(row, column);
  const withheld = isWithheld(row, columns);
  return {
    line: row.line,
    owner: columns.owner && (/^\d+$/.test(owner) ? `${columns.owner.header} ${owner}` : owner),
    header: columns.ownersAre,
    id: cell(columns.id) || undefined,
    stream: cell(columns.stream) || undefined,
    paths: columns.paths.map((column) => {
      const stance = withheld ? 'deny' : stanceOfColumn(column, columns.paths);
      return { text: cell(column), stance: stance === 'files' ? undefined : stance };
    }),
    fields: columns.fields.map((column) => ({ field: column.field, text: cell(column) })),
    notes: columns.prose.flatMap((column) =>
      /\p{L}{2}/u.test(cell(column)) ? `${column.header}: ${cell(column)}` : [],
    ),
  };
}

/** Under a header that is not known, paths are given only in the first column of paths, if no other gives any. */
function stanceOfColumn(column: Column, all: readonly Column[]): Stance {
  const isGranting = ({ header }: Column): boolean => ['own', 'files'].includes(stanceOfLabel(header) ?? '');
  const gives = (column === all[0] && !all.some(isGranting)) || /^tests?$/i.test(column.header);
  return stanceOfLabel(column.header) ?? (gives ? 'files' : 'unknown');
}

/** The row says that its teammate only reads the paths. */
function isWithheld(row: Row, { access, prose, ownersAre }: Columns): boolean {
  if (cellOf(row, access) !== '' && accessIn(cellOf(row, access)) === 'deny') return true;
  return ownersAre !== 'owner' && prose.some((column) => !OTHERS.test(column.header) && isOnly(cellOf(row, column)));
}

function matrixRow(row: Row, { paths: [paths], teammates }: Columns): Assignment[] {
  return teammates.map((teammate) => ({
    line: row.line,
    owner: teammate.header,
    header: 'teammate',
    paths: [{ text: cellOf(row, paths), stance: accessIn(cellOf(row, teammate)) }],
    fields: [],
    notes: [],
  }));
}

/** Turns a table whose first column holds the labels, so that its first row does. */
export function upright(rows: readonly Row[]): readonly Row[] {
  const [head, ...body] = rows;
  if (!head) return rows;
  const labels = body.map(({ cells }) => cells[0] ?? '');
  const isWide = head.cells.length > 2;
  const isLabelled = labels.some((label) => /^(?:owns|owned \w+|files|paths|may edit)$/i.test(plain(label)));
  const headsAreNames =
    head.cells.slice(1).every((cell) => nameIn(cell)?.sure) && body[0]?.cells.slice(1).every(hasPath);
  if (!(isLabelled || (headsAreNames && isWide)) || labels.some(hasPath)) return rows;

  // Unless a row names the owners, the headers do.
  const owners = isWide ? { ...head, cells: head.cells.with(0, 'Owner') } : head;
  const kept = labels.some((label) => fieldOf(label) === 'owner') ? body : [owners, ...body];
  return head.cells
    .slice(0, LIMITS.streams)
    .map((_, column) => ({ line: head.line, cells: kept.map(({ cells }) => cells[column] ?? '') }));
}

/** A cell such as "read-only", with nothing else in it. */
function isOnly(cell: string): boolean {
  return /read[- ]?only|do not|只读/i.test(cell) && cell.length < 24 && forbids(cell);
}

function cellOf({ cells }: Row, column: Column | undefined): string {
  return (column && cells[column.index]) ?? '';
}
