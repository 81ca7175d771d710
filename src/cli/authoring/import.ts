import { BadInput } from '../../core/errors';
import { importPlan, unreadNotice } from '../../core/plan/import/import-plan';
import { LIMITS } from '../../core/plan/limits';
import { readText } from '../../io/files/text';
import { answer, type JsonOption, paint, report, tell } from '../output';

export async function importFile(file: string, options: JsonOption): Promise<void> {
  const imported = importPlan(file === '-' ? await readInput() : readText(file, LIMITS.planBytes));
  report(options, imported, ({ plan }) => plan.trimEnd());
  answer(imported.ok);
  if (options.json) return;
  const name = file === '-' ? 'stdin' : file;
  tell(
    imported.unplaced
      .map(({ line, reason, text }) => `${name}:${line}: not placed, ${reason}: ${paint('dim', text)}`)
      .join('\n'),
  );
  if (imported.unread.length > 0) tell(`${name}: ${unreadNotice(imported.unread)}`);
  if (!imported.ok)
    tell(`Nothing in ${name} gives paths to a teammate. For free prose, use /teamlane:import in Claude Code.`);
}

async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > LIMITS.planBytes) throw new BadInput('import.limit', 'Standard input is over the limit of 1 MB.');
    chunks.push(chunk);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(Buffer.concat(chunks));
  } catch (cause) {
    throw new BadInput('file.unreadable', 'Standard input is not UTF-8 text.', { cause });
  }
}
