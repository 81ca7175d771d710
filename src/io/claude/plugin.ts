import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { shellQuote } from '../../core/words';
import { attempt } from '../files/attempt';
import { newId } from '../journal/journal';
import { hookDeclarations, SERVER } from './hook-protocol';

/** VS Code's own executable is Node when this is set, so nobody needs Node on PATH. */
const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

/** Node's defaults trade memory for the speed of programs that allocate far more than ours. */
export const LEAN_NODE = ['--max-semi-space-size=1'];

/**
 * Copies the plugin and its programs into the repository's state, and returns the plugin's folder. The copy is named
 * by its content, so an upgrade, which deletes the old extension, never pulls it from under a running team.
 */
export function installRuntime(stateDir: string): string {
  const source = dirname(__dirname);
  const files = ['dist', 'plugin']
    .flatMap((folder) => filesIn(source, folder))
    .filter((file) => !file.startsWith(join('dist', 'webview')));
  const hash = files.reduce(
    (all, file) => all.update(file).update(readFileSync(join(source, file))),
    createHash('sha256'),
  );
  const name = hash.update(process.execPath).update(stateDir).digest('hex').slice(0, 12);
  const runtime = join(runtimesFolder(stateDir), name);
  if (existsSync(runtime)) {
    // Its date says when it was last asked for.
    attempt(() => utimesSync(runtime, new Date(), new Date()));
    return join(runtime, 'plugin');
  }

  const draft = `${runtime}.${newId()}.tmp`;
  try {
    for (const file of files) cpSync(join(source, file), join(draft, file));
    for (const [file, value] of Object.entries(declarations(join(runtime, 'dist')))) {
      mkdirSync(dirname(join(draft, 'plugin', file)), { recursive: true });
      writeFileSync(join(draft, 'plugin', file), JSON.stringify(value, null, 2));
    }
    renameSync(draft, runtime);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (!existsSync(runtime)) throw error;
  }
  return join(runtime, 'plugin');
}

export function runtimesFolder(stateDir: string): string {
  return join(stateDir, 'runtime');
}

/** The parts of the plugin that name this machine's Node. */
function declarations(dist: string): Record<string, object> {
  const node = (program: string): string[] => [...LEAN_NODE, join(dist, program)];
  const monitor = `ELECTRON_RUN_AS_NODE=1 ${[process.execPath, ...node('monitor.js')].map(shellQuote).join(' ')}`;
  return {
    '.mcp.json': {
      mcpServers: { [SERVER]: { command: process.execPath, args: node('server.js'), env: AS_NODE, alwaysLoad: true } },
    },
    'hooks/hooks.json': hookDeclarations(),
    'monitors/monitors.json': [{ name: 'news', description: 'Teamlane news', command: monitor }],
  };
}

function filesIn(source: string, folder: string): string[] {
  return readdirSync(join(source, folder), { recursive: true, encoding: 'utf8' })
    .map((file) => join(folder, file))
    .filter((file) => statSync(join(source, file)).isFile())
    .sort();
}
