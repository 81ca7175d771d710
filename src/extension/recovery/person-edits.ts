import * as vscode from 'vscode';
import type { App } from '../app';

/** Tells the audit what the person writes in this editor, so that no agent's command is blamed for it. */
export function notePersonsEdits(app: App): void {
  // On a busy machine, word that a file was saved can come long after it was written.
  const saveBegan = new WeakMap<vscode.TextDocument, number>();
  const note = (uris: readonly vscode.Uri[], since?: number): void => {
    const places = uris.flatMap((uri) => app.projects.locate(uri) ?? []);
    for (const { project, path } of places) {
      const { store, facts } = project;
      const run = facts?.held?.run;
      if (!run || !vscode.workspace.isTrusted) continue;
      void app.attempt(async () => {
        (await import('../../actions/audit/logs')).noteWritten(store, run, 'person', [path], since);
        // Their edit may have settled it.
        if (run.violations.has(path)) await (await import('../../actions/audit/after-call')).auditAfterCall(store);
      });
    }
  };
  app.keep(
    vscode.workspace.onWillSaveTextDocument(({ document }) => saveBegan.set(document, Date.now())),
    vscode.workspace.onDidSaveTextDocument((document) => {
      note([document.uri], saveBegan.get(document));
      saveBegan.delete(document);
    }),
    vscode.workspace.onDidSaveNotebookDocument(({ uri }) => note([uri])),
    vscode.workspace.onDidCreateFiles(({ files }) => note(files)),
    vscode.workspace.onDidDeleteFiles(({ files }) => note(files)),
    vscode.workspace.onDidRenameFiles(({ files }) => note(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]))),
  );
}
