import { splitLines } from '../../text';
import { clip } from '../text';

/** A worker's last message, read for `Name: value` lines as models really print them. */
export interface Answer<Name extends string> {
  /** The last of each name wins. A value runs on over the list items or indented lines that follow it. */
  readonly fields: Partial<Record<Name, string>>;
  /** The rest. */
  readonly prose: string;
}

const FIELD = /^(?:[-*+] +|#+ +)?[*_`]{0,2}([a-z][a-z ]{0,20}?)[*_`]{0,2} ?:(?:[*_]{2}(?= |$))?(.*)$/i;
const CONTINUATION = /^(\s+\S|[-*+] )/;
const LONGEST_TEXT = 8_000;

export function readAnswer<Name extends string>(text: string, names: readonly Name[]): Answer<Name> {
  const fields: Partial<Record<Name, string>> = {};
  const prose: string[] = [];
  let open: Name | undefined;
  for (const line of splitLines(text)) {
    const [, label, value = ''] = FIELD.exec(line.trim()) ?? [];
    const name = names.find((each) => each === label?.toLowerCase());
    if (name) fields[(open = name)] = value.trim();
    else if (open && CONTINUATION.test(line)) fields[open] = `${fields[open]}\n${line.trim()}`.trim();
    else {
      open = undefined;
      prose.push(line);
    }
  }
  return { fields, prose: abridged(prose.join('\n').trim()) };
}

/** A value that is one word, without the marks around it. */
export function wordOf(value = ''): string {
  return wordsOf(value).split(' ', 1)[0] ?? '';
}

/** A value's words in lower case, each followed by a space. */
export function wordsOf(value = ''): string {
  const words = value.slice(0, 200).match(/[\p{L}\p{N}](?:[\p{L}\p{N}._-]*[\p{L}\p{N}])?/gu) ?? [];
  return `${words.join(' ').toLowerCase()} `;
}

/** Short enough for the journal and for later briefs. */
export function abridged(text: string): string {
  return clip(text, LONGEST_TEXT);
}

/** Others' words in a brief. If a worker prints them back, none of their lines reads as its own answer. */
export function quoted(text: string): string {
  return text.replace(/^/gm, '> ');
}
