import { nearMiss } from '../near-miss';
import { error, type Problem } from '../problem';
import { quoted } from '../words';
import type { SourceLine } from './lines';
import { after, within, type Span } from './span';

export const BULLET = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+/;
export const TASK = /^\s*(?:[-*+•]|\d{1,3}[.)])\s+\[[ xX]\]\s+/;

const LABEL =
  /^([*_`]{0,3})([a-zà-ÿ][a-zà-ÿ_\s-]{0,30}?)([*_`]{0,3})(?:\s?\((?:new|owned|exclusive|s)\))?[*_]{0,3}\s{0,8}[:：]/i;
/** `Owner = a`, `Owner - a` or `Files src/a`. */
const WITHOUT_COLON = /^[*_]*([a-z]+)[*_]*(?:\s*[=;]|\s+[-–—]\s|\s+[^\s/*]*[/*]\S*(?:,|$))/i;
/** Markdown's line break, unless the backslash ends a Windows path. */
const LINE_BREAK = /^[^\\]*[^\\\s]\\$/;
/** One slip from a field's name, yet far more likely meant as they stand. */
const ORDINARY_WORDS =
  /^(rules?|mode|models|roles|fixes|tiles|expect|excerpt|tools|batches|reach|owes|own|dependents?)$/i;

/** A line's `Label: value`, whatever the label. A heading is a label with or without a colon. */
export function labelOf(line: SourceLine): { label: Span; value: Span } | undefined {
  if (line.role !== 'text' || !(line.heading ?? /[:：]/.test(line.text))) return undefined;
  const body = line.heading?.text ?? after(line, BULLET);
  const match = LABEL.exec(body.text);
  if (!match) return line.heading && { label: body, value: within(body, body.text.length) };
  const [whole, opening = '', label = '', closing] = match;
  const rest = within(body, whole.length, body.text.length - (LINE_BREAK.test(body.text) ? 1 : 0));
  // In `**Files:** a` the marks close after the colon, and in `**Files: a**` at the end of the line.
  const stillOpen = opening !== '' && closing === '' && !whole.includes(opening, opening.length);
  const closesFirst = stillOpen && body.text.startsWith(opening, whole.length);
  const closesLast = stillOpen && !closesFirst && rest.text.endsWith(opening);
  return {
    label: within(body, opening.length, opening.length + label.length),
    value: within(rest, closesFirst ? opening.length : 0, rest.text.length - (closesLast ? opening.length : 0)),
  };
}

/** The word that `findSlip` takes for a field's name, and what to replace so as to mend it. */
export function slipIn(line: SourceLine): { word: string; span: Span; lacksColon: boolean } | undefined {
  const label = labelOf(line)?.label;
  if (label) return { word: label.text, span: label, lacksColon: false };
  const body = after(line, BULLET);
  const word = WITHOUT_COLON.exec(body.text)?.[1];
  if (!word) return undefined;
  const [lead = ''] = /^[*_]*[a-z]+[*_]*\s*(?:[=;\-–—]\s*)?/i.exec(body.text) ?? [];
  return { word, span: { ...body, text: lead, end: body.start + lead.length }, lacksColon: true };
}

/** A label as it is compared. */
export function labelKey(label: string): string {
  return label.toLowerCase().replace(/[\s_-]/g, '');
}

/** A misspelt field, or a right one that lacks its colon. `known` gives the name for each `labelKey`. */
export function findSlip(line: SourceLine, known: ReadonlyMap<string, string>): Problem | undefined {
  if (line.role !== 'text' || line.heading || line.text === '') return undefined;
  const labelled = labelOf(line);
  if (labelled) {
    const { label, value } = labelled;
    const namesPath = /^[^\s/*]*[/*]/.test(value.text);
    if (ORDINARY_WORDS.test(label.text) && !namesPath) return undefined;
    const key = labelKey(label.text);
    // `Exceptions: src/old/` is far from any name, but its value gives it away.
    const extended =
      namesPath && !/\s/.test(label.text) ? [...known.keys()].find((each) => key.startsWith(each)) : undefined;
    const meant = known.get(nearMiss(key, known.keys()) ?? extended ?? '');
    const message = `${quoted(label.text)} is not a field. Did you mean "${meant}:"? If it is prose, reword it.`;
    return meant ? misspelling(line.line, meant, message) : undefined;
  }
  const meant = known.get(labelKey(WITHOUT_COLON.exec(after(line, BULLET).text)?.[1] ?? ''));
  return meant ? misspelling(line.line, meant, `Write "${meant}:" with a colon, or reword the line.`) : undefined;
}

export function misspelling(line: number, meant: string, message: string): Problem {
  return { ...error('unknown-field', line, message), meant };
}
