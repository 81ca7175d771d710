import { examine } from '../../actions/health/doctor';
import type { Finding } from '../../core/health/diagnose';
import { installations, installPlugin, uninstallPlugin } from '../../io/claude/install';
import { runtimesFolder } from '../../io/claude/plugin';
import { LOCAL_SETTINGS } from '../../io/claude/settings';
import { entriesOf } from '../../io/claude/teams';
import { storeForPerson, storeHere } from '../here';
import { answer, paint, print, report, type JsonOption } from '../output';

const STYLES = { ok: 'green', warning: 'yellow', error: 'red' } as const;

export async function doctor(options: JsonOption): Promise<void> {
  const diagnosis = await examine(storeHere());
  const width = Math.max(...diagnosis.findings.map(({ topic }) => topic.length));
  const line = ({ level, topic, text }: Finding): string =>
    `${paint(STYLES[level], level.padEnd(7))}  ${topic.padEnd(width)}  ${text}`;
  report(options, diagnosis, ({ findings }) => findings.map(line).join('\n'));
  answer(diagnosis.ok);
}

export async function install(): Promise<void> {
  await installPlugin(storeForPerson('install the plugin').repository);
  print(
    `Installed for you in this project, in ${LOCAL_SETTINGS}. From its next start, "claude" has teams and the guard.`,
  );
}

export async function uninstall(): Promise<void> {
  const { repository } = storeForPerson('uninstall the plugin');
  const removed = await uninstallPlugin(repository);
  print(
    removed ? 'Uninstalled. Your other settings are as they were.' : 'The plugin is not installed in this project.',
  );
  const folder = runtimesFolder(repository.stateDir);
  if (entriesOf(folder).length > 0 && installations(repository).length === 0)
    print(
      `Claude Code may still be running Teamlane's programs from ${folder}. Once it has exited, delete that folder.`,
    );
}
