import { error, warning, type Problem } from '../problem';
import { unwrapped, within, type Span } from './span';

/** One whole line of a plan. */
export interface SourceLine extends Span {
  /** `fence` opens or closes `code`. `hidden` is a comment, front matter or a heading's underline. */
  readonly role: 'text' | 'fence' | 'code' | 'hidden';
  readonly heading?: { readonly depth: number; readonly text: Span };
}

const FENCE = /^\s*(?:[-*+]\s+)?(`{3,}(?!.*`)|~{3,})/;
/** Not in a quotation, which has no headings or fields to hide. */
const COLOUR_CODE = /^(?!>).*[^\P{Cc}\t]\[[\d;]*m/u;
const HEADING = /^\s*(#{1,6})(?:\s+|$|(?=[a-z]{4,} \d))/i;

/**
 * Tells headings, code and comments from text. It departs from Markdown where that would lose a field: indenting
 * makes no code, HTML hides no heading, and dashes below a field do not turn it into a heading.
 */
export function classifyLines(texts: readonly string[]): { lines: SourceLine[]; problems: Problem[] } {
  const frontMatter = texts[0] === '---' ? texts.indexOf('---', 1) : -1;
  const hasFrontMatter = !texts.slice(0, frontMatter + 1).some((text) => /^##+ /.test(text));
  const wrapper = wrappingFence(texts);
  let open: { readonly line: number; readonly mark: string } | undefined;
  let underline = false;

  const lines = texts.map((text, index): SourceLine => {
    const line = index + 1;
    const as = (role: SourceLine['role']): SourceLine => ({ text, line, start: 0, end: text.length, role });
    if (underline || wrapper.includes(index) || (hasFrontMatter && index <= frontMatter)) {
      underline = false;
      return as('hidden');
    }
    if (open && open.mark !== '-->') {
      const closes = text.trim().startsWith(open.mark) && /^(`+|~+)$/.test(text.trim());
      if (closes) open = undefined;
      return as(closes ? 'fence' : 'code');
    }
    if (open || (text.trimStart().startsWith('<!--') && withoutComments(text).trim() === '')) {
      open = text.includes('-->') ? undefined : (open ?? { line, mark: '-->' });
      return as('hidden');
    }
    const mark = FENCE.exec(text)?.[1];
    if (mark) {
      open = { line, mark };
      return as('fence');
    }
    if (text === '') return as('text');
    const visible = { ...as('text'), text: withoutComments(text) };
    const depth = underlinedDepth(texts, index);
    underline = depth !== undefined;
    const heading = depth ? { depth, text: headingText(visible, 0) } : hashHeading(visible);
    return heading ? { ...visible, heading } : visible;
  });

  const what = open?.mark === '-->' ? 'comment' : 'code block';
  const message = `This ${what} is never closed, so it hides the rest of the plan. Close it with ${open?.mark}.`;
  return { lines, problems: [...(open ? [error('unclosed', open.line, message)] : []), ...colourCodes(lines)] };
}

/** They come along when a plan is saved from a terminal, and cannot be seen where they hide a heading or a field. */
function colourCodes(lines: readonly SourceLine[]): Problem[] {
  const coloured = lines.find(({ role, text }) => role === 'text' && COLOUR_CODE.test(text));
  const message =
    "This line has a terminal's colour codes, which hide headings and fields. Save the plan as plain text.";
  return coloured ? [warning('colour-codes', coloured.line, message)] : [];
}

/** A plan copied from a chat may be in one code block. These are the indexes of its two fences. */
function wrappingFence(texts: readonly string[]): number[] {
  const [first, last] = [texts.findIndex((text) => text.trim()), texts.findLastIndex((text) => text.trim())];
  const mark = /^(`{3,})(markdown|md)$/.exec(texts[first]?.trim() ?? '')?.[1];
  return mark !== undefined && texts[last]?.trim() === mark ? [first, last] : [];
}

/** Blanks them, so that columns stay. One in backticks or quotes is part of a command. */
function withoutComments(text: string): string {
  if (!text.includes('<!--')) return text;
  return text.replace(/`[^`]*`|"[^"]*"|(?<!\S)<!--.*?(?:-->|$)/g, (found) =>
    found.startsWith('<') ? ' '.repeat(found.length) : found,
  );
}

function hashHeading(line: Span): SourceLine['heading'] {
  const match = HEADING.exec(line.text);
  return match?.[1] ? { depth: match[1].length, text: headingText(line, match[0].length) } : undefined;
}

function headingText(line: Span, from: number): Span {
  const closing = line.text.search(/\s#+\s*$/);
  return unwrapped(within(line, from, closing > from ? closing : undefined));
}

function underlinedDepth(texts: readonly string[], index: number): number | undefined {
  const [above = '', text = '', below = ''] = [texts[index - 1], texts[index], texts[index + 1]];
  if (!/^(={3,}|-{3,})\s*$/.test(below) || above.trim() !== '' || !/^[\p{L}\d]/u.test(text)) return undefined;
  if (below.startsWith('=')) return 1;
  return index === 0 || !/^[\p{L} ]+:/u.test(text) ? 2 : undefined;
}
