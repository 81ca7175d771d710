import { readBoard } from '../../actions/board/read';
import type { Board } from '../../core/board/board';
import { describeBoard, type Emphasis } from '../../core/board/text';
import { messageOf } from '../../core/errors';
import { terminalOf, writeTo } from '../channel';
import { storeHere, typedHere } from '../here';
import { paint, printOrExit, report, tell, type JsonOption } from '../output';

const STYLES = { heading: 'bold', good: 'green', warning: 'yellow', bad: 'red', quiet: 'dim' } as const;
const CLEAR_SCREEN = '\x1b[H\x1b[J';

export async function status(options: JsonOption & { watch?: boolean }): Promise<void> {
  const store = storeHere();
  const describe = (board: Board): string =>
    describeBoard(board, emphasise, (path) => typedHere(store.repository, path));
  if (!options.watch) return report(options, await readBoard(store), describe);
  const { BoardWatch } = await import('../../actions/board/watch');
  let shown = '';
  const onBoard = (board: Board): void => {
    const text = options.json ? JSON.stringify(board) : describe(board);
    if (text === shown) return;
    shown = text;
    if (options.json) return void (writeTo('stdout', `${text}\n`) || process.exit());
    terminalOf('stdout')?.write(CLEAR_SCREEN);
    printOrExit(`${text}\n`);
  };
  new BoardWatch(store, { onBoard, onError: (error) => tell(messageOf(error)) }).refresh();
}

function emphasise(emphasis: Emphasis, text: string): string {
  return text && paint(STYLES[emphasis], text);
}
