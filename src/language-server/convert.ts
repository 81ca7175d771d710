// Between the protocol's words and ours.
import { fileURLToPath } from 'node:url';
import { DiagnosticSeverity, Range, type Diagnostic, type Position, type WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { textChanges } from '../core/plan/edit/text-changes';
import type { Cursor } from '../core/plan/language/open-plan';
import type { Span } from '../core/plan/span';
import type { Problem } from '../core/problem';

/** Undefined for what is not on disk, such as an untitled document or an old revision. */
export function fileOf(uri: string): string | undefined {
  return uri.startsWith('file:') ? fileURLToPath(uri) : undefined;
}

export function cursorOf({ line, character }: Position): Cursor {
  return { line: line + 1, column: character };
}

export function rangeOf({ line, start, end }: Omit<Span, 'text'>): Range {
  return Range.create(line - 1, start, line - 1, end);
}

export function diagnosticOf(
  { code, severity, message, witness, meant }: Problem,
  span: Omit<Span, 'text'>,
): Diagnostic {
  return {
    source: 'Teamlane',
    code,
    severity: severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    message,
    range: rangeOf(span),
    data: { witness, meant },
  };
}

export function editOf(uri: string, before: string, after: string): WorkspaceEdit {
  const document = TextDocument.create(uri, 'markdown', 0, before);
  const edits = textChanges(before, after).map(({ start, end, text }) => ({
    range: Range.create(document.positionAt(start), document.positionAt(end)),
    newText: text,
  }));
  return { changes: { [uri]: edits } };
}
