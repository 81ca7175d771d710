import { fieldOf } from './labels';
import { nameIn, nameOf } from './names';
import { hasPath } from './paths';
import type { Row } from './rows';
import { type Stance, stanceOfLabel } from './stances';
import { type Field, OWNER_HEADERS, STREAM, TOPIC } from './vocabulary';

export interface Column {
  readonly index: number;
  readonly header: string;
  /** Those that are not empty. */
  readonly cells: readonly string[];
}

/** What each column of a table is for. */
export interface Columns {
  readonly paths: readonly Column[];
  /** In a matrix there is a column for each teammate, with ticks or letters for its rights. Otherwise there is none. */
  readonly teammates: readonly Column[];
  readonly owner?: Column;
  /** What the header of that column calls them. */
  readonly ownersAre: 'owner' | 'teammate' | 'other';
  readonly stream?: Column;
  /** The row's number, which dependencies may use. */
  readonly id?: Column;
  readonly access?: Column;
  readonly fields: readonly (Column & { readonly field: Field })[];
  readonly prose: readonly Column[];
}

const WRITES =
  /^(?:[✅✓✔✏●](?! ?read).*|x|w|r\/?w|o|yes|own(?:s|er)?|primary|writes?|edits?|creates?|modif(?:y|ies)|read[/+ -]+write|写|读写)$/i;
const READS =
  /^(?:[❌✗✘🚫👁👀📖].*|[—–-]|r|ro|no|none|reads?|read[- ]only|review(?:s|er)?|asks?|requests?|consults?|approves?|view|deny|denied|n\/a|只读|读|)$/iu;
const ACCESS = /access|permission|rights|mode|zugriff|acceso|acesso|accès|доступ|权限|権限|권한/i;
const NOT_OWNER = /review|backup|secondary|approv|consult|reader|consumer|support|used by|审查|レビュー/i;

/** Goes by the headers where they are known, and otherwise by what the cells hold. */
export function readColumns(head: Row, body: readonly Row[]): Columns {
  const all = head.cells.map((header, index) => ({
    index,
    header: plain(header).replaceAll('_', ' '),
    cells: body.map(({ cells }) => cells[index] ?? '').filter((cell) => /[\p{L}\d✅✓✔✏●]/u.test(cell)),
  }));
  const fields = all.flatMap((column) => {
    const field = fieldOf(column.header);
    return field && field !== 'owner' && !(field === 'check' && holdsPaths(column)) ? [{ ...column, field }] : [];
  });
  const isField = (column: Column): boolean => fields.some(({ index }) => index === column.index);
  const paths = all.filter((column) => holdsPaths(column) && !isField(column));
  const others = all.filter((column) => !paths.includes(column));
  const stream = others.find(({ header }) => STREAM.test(header));
  const { owner, ownersAre } = findOwners(others, stream);
  return {
    paths,
    teammates: paths.length > 0 ? matrixColumns(others) : [],
    owner,
    ownersAre,
    stream: stream === owner ? undefined : stream,
    id: all.find(({ header }) => /^(?:#|id|no\.?)$/i.test(header)),
    access: others.find(({ header }) => ACCESS.test(header)),
    fields: fields.filter(({ index }) => index !== owner?.index),
    prose: others.filter((column) => column !== owner && column !== stream && !isField(column)),
  };
}

function findOwners(columns: readonly Column[], stream: Column | undefined): Pick<Columns, 'owner' | 'ownersAre'> {
  const named = columns.filter(
    ({ header, cells }) =>
      !NOT_OWNER.test(header.replace(/^owner.*/i, '')) && mostly(cells, (cell) => ownerName(cell) !== undefined),
  );
  const alike = OWNER_HEADERS.map((words) => named.filter(({ header }) => words.test(header)));
  // Of "Old owner" and "New owner", the first is no likelier than the second.
  if ((alike[0]?.length ?? 0) > 1 && !alike[0]?.some(({ header }) => fieldOf(header) === 'owner'))
    return { ownersAre: 'other' };
  const declared = alike[0]?.find(({ header }) => fieldOf(header) === 'owner') ?? alike.flat()[0] ?? stream;
  if (declared) {
    const saysOwner = fieldOf(declared.header) === 'owner' && !OWNER_HEADERS[1]?.test(declared.header);
    return { owner: declared, ownersAre: saysOwner ? 'owner' : 'teammate' };
  }
  const owner =
    named.find(({ cells }) => mostly(cells, (cell) => nameIn(cell)?.sure === true)) ??
    // Single letters under a header that is not known are rights, as in a RACI matrix.
    named.find(
      ({ header, cells }) => !TOPIC.test(header) && !fieldOf(header) && cells.some((cell) => !/^[A-Z]$/.test(cell)),
    );
  return { owner, ownersAre: 'other' };
}

function matrixColumns(columns: readonly Column[]): Column[] {
  const holdsRights = ({ cells }: Column): boolean =>
    cells.length === 0 || mostly(cells, (cell) => accessIn(cell) !== 'unknown');
  const marked = columns.filter((column) => nameOf(column.header) && !TOPIC.test(column.header) && holdsRights(column));
  const hasOwners = columns.some(({ header }) => /^owner$/i.test(header));
  return marked.length > 1 && marked.length >= columns.length - 1 && !hasOwners ? marked : [];
}

export function accessIn(cell: string): Stance {
  return WRITES.test(plain(cell)) ? 'own' : READS.test(plain(cell)) ? 'deny' : 'unknown';
}

export function plain(cell: string): string {
  return cell.replace(/[*`]/g, '').trim();
}

function holdsPaths({ header, cells }: Column): boolean {
  const withPaths = cells.filter(hasPath).length;
  const labelled = stanceOfLabel(header) !== undefined && fieldOf(header) !== 'owner';
  if (labelled) return withPaths > 0 || mostly(cells, (cell) => /^`[\w-]+`|^[a-z][\w.-]*\/[\w/-]+$/.test(cell));
  return withPaths * 2 > cells.length && !/note|descr|comment|purpose|why|说明|備考/i.test(header);
}

function ownerName(cell: string): string | undefined {
  return nameIn(cell)?.owner ?? nameOf(cell.split(/[(（,→]/)[0] ?? '');
}

function mostly(cells: readonly string[], test: (cell: string) => boolean): boolean {
  return cells.filter(test).length * 2 > cells.length;
}
