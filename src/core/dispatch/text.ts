import { firstLine, shellQuote } from '../words';

/** About `most` characters: some of the start and more of the end, where programs say what went wrong. */
export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most / 4)}\n[...]\n${text.slice((-most * 3) / 4)}`;
}

/** The parts that are there, one below another. */
export function lines(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n');
}

export function indent(text: string): string {
  return text.trimEnd().replace(/^(?=.)/gm, '  ');
}

/** One line follows its label. More go below it, so that their columns stay in line. */
export function labelled(label: string, text: string): string {
  return text && (text.includes('\n') ? `${label}:\n${indent(text)}` : `${label}: ${text}`);
}

/** A worker's words, without their first line where `reason` ends by quoting it. */
export function beyond(reason: string, message: string): string {
  const first = firstLine(message);
  return reason.endsWith(`. ${first}`) ? message.trim().slice(first.length).trim() : message;
}

/** One command that runs each in turn, and fails with the first that fails. */
export function allOf(commands: readonly (string | undefined)[]): string | undefined {
  const distinct = [...new Set(commands)].flatMap((command) => command ?? []);
  return distinct.length < 2 ? distinct[0] : distinct.map((each) => `sh -c ${shellQuote(each)}`).join(' && ');
}
