import { splitLabel } from './labels';
import type { Entry } from './outline';
import { hasPath } from './paths';
import { splitAtSpawns } from './spawns';
import { mayLimit } from './stances';
import { upright } from './tables';
import type { TreeLine } from './tree';

/** A heading, a paragraph, an item, a cell or a tree's comment. */
export interface Passage {
  readonly kind: Entry['kind'] | 'header' | 'cell' | 'comment';
  readonly text: string;
  readonly line: number;
  /** What a quotation of it needs in front: a cell's header, or the path that a comment is on. */
  readonly caption?: string;
  readonly node?: TreeLine;
  /** The part of the text that has its say in what is under it. */
  readonly leadIn?: string;
  /** It stands under a heading or a lead-in such as "Do not touch:". */
  readonly isUnderLimit?: boolean;
  /** It is plain prose, which may go on about the passage before it. */
  readonly isProse?: boolean;
}

const LEAD_IN = /(?:^|\. )((?:[^.]|\.\S){0,200}[:：])\W*$/;

/** All the text of an outline, in order, whatever the survey made of it. */
export function passagesOf(entry: Entry, isUnderLimit = false): Passage[] {
  const { kind, text, line, children, rows = [], tree = [] } = entry;
  const isProse = kind !== 'heading' && children.length === 0 && splitLabel(entry).label === '';
  const isLabel = (kind === 'heading' || (children.length > 0 && !/[.:。：]/.test(text))) && !hasPath(text);
  const leadIn = isLabel ? text : (children.length > 0 && LEAD_IN.exec(text)?.[1]) || '';
  const limits = mayLimit(leadIn);
  const table = upright(rows);
  return [
    { kind, text, line, leadIn, isUnderLimit, isProse },
    ...table.flatMap((row, at) =>
      row.cells.map((cell, column): Passage => {
        const caption = table[0]?.cells[column] ?? '';
        return at === 0
          ? { kind: 'header', text: cell, line: row.line }
          : { kind: 'cell', text: cell, line: row.line, caption };
      }),
    ),
    ...tree.map((node): Passage => ({
      kind: 'comment',
      text: node.comment,
      line: node.line,
      caption: node.path,
      node,
    })),
    ...children.flatMap(splitAtSpawns).flatMap((child) => passagesOf(child, child.kind !== 'heading' && limits)),
  ];
}
