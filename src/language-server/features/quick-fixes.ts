import { CodeActionKind, Diagnostic, type CodeAction } from 'vscode-languageserver';
import { fixesFor } from '../../core/plan/language/fixes';
import type { Problem } from '../../core/problem';
import { editOf } from '../convert';
import type { Feature } from '../workspace';

export const quickFixes: Feature = (workspace) => {
  workspace.connection.onCodeAction(async ({ textDocument: { uri }, context }) => {
    const plan = await workspace.planAt(uri);
    if (!plan) return null;
    return context.diagnostics.flatMap((diagnostic) => {
      const { witness, meant } = (diagnostic.data ?? {}) as Partial<Problem>;
      const { code, range } = diagnostic;
      const message = Diagnostic.getMessageString(diagnostic);
      const problem = { code: String(code), message, line: range.start.line + 1, witness, meant };
      return fixesFor(plan, problem).map(({ title, text }, order): CodeAction => ({
        title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnostic],
        isPreferred: order === 0,
        edit: editOf(uri, plan.text, text),
      }));
    });
  });
  return { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] } };
};
