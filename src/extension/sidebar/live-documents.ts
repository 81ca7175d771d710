import { stripVTControlCharacters } from 'node:util';
import * as vscode from 'vscode';
import { printable } from '../../core/words';
import type { App } from '../app';
import type { Project } from '../project';

interface Options<Key> {
  /** The links above a document's first line. */
  readonly actionsOf?: (project: Project, key: Key) => vscode.Command[];
  /** In prose, a log's colours fall on halves of file names and on any "Error". */
  readonly extension?: 'log' | 'txt';
}

/** Serves read-only documents that follow the board, and returns the function that opens one. `Key` is plain JSON. */
export function serveLiveDocuments<Key>(
  app: App,
  scheme: string,
  textOf: (project: Project, key: Key) => string | undefined,
  { actionsOf, extension = 'log' }: Options<Key> = {},
): (project: Project, key: Key, title: string) => Promise<void> {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  const read = <Result>({ query }: vscode.Uri, reader?: (project: Project, key: Key) => Result): Result | undefined => {
    const [root, key] = JSON.parse(query) as [string, Key];
    const project = app.projects.all.find(({ repository }) => repository.root === root);
    return project && reader?.(project, key);
  };
  const textAt = (uri: vscode.Uri): string | undefined => {
    const text = read(uri, textOf);
    return text && printable(stripVTControlCharacters(text));
  };
  // A document whose run has ended keeps its last text.
  const follow = (): void => {
    for (const document of vscode.workspace.textDocuments.filter(({ uri }) => uri.scheme === scheme)) {
      const text = textAt(document.uri);
      if (text !== undefined && text !== document.getText()) changed.fire(document.uri);
    }
  };
  app.keep(
    changed,
    app.projects.onDidChange(follow),
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changed.event,
      provideTextDocumentContent: (uri) => textAt(uri) ?? 'This run has ended.',
    }),
    vscode.languages.registerCodeLensProvider(
      { scheme },
      {
        onDidChangeCodeLenses: (listener) => app.projects.onDidChange(() => void listener()),
        provideCodeLenses: ({ uri }) =>
          read(uri, actionsOf)?.map((action) => new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), action)),
      },
    ),
  );
  return async ({ repository }, key, title) => {
    const path = `/${title.replaceAll('/', ' ')}.${extension}`;
    await vscode.window.showTextDocument(
      vscode.Uri.from({ scheme, path, query: JSON.stringify([repository.root, key]) }),
    );
  };
}
