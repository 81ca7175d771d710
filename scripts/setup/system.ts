import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { withLock } from './lock';
import { CACHE } from './pinned';
import { runLoudly } from './run';

const onPath = (program: string) => which.sync(program, { nothrow: true }) !== null;
const hasApt = () => onPath('apt-get');

/** Debian's name for each package, and how to tell that it is there. */
const PRESENT = {
  git: () => onPath('git'),
  tmux: () => onPath('tmux'),
  'openssh-client': () => onPath('ssh-keygen'),
  python3: () => onPath('python3'),
  make: () => onPath('make'),
  'g++': () => onPath('g++'),
  time: () => existsSync('/usr/bin/time'),
  chromium: () => onPath(chromiumName()),
  'fonts-dejavu-core': () => !hasApt() || existsSync('/usr/share/fonts/truetype/dejavu'),
};

/** Installs whichever are missing with apt-get when run as root; otherwise says what to install. */
export async function needSystemPackages(...names: (keyof typeof PRESENT)[]): Promise<void> {
  const missing = () => names.filter((name) => !PRESENT[name]());
  if (missing().length === 0) return;
  if (!hasApt() || process.getuid?.() !== 0) {
    const list = missing().join(' ');
    throw new Error(`Missing system packages: ${list}. Install them (on Debian: sudo apt-get install ${list}).`);
  }
  await withLock(join(CACHE, 'apt'), async () => {
    if (missing().length === 0) return;
    const env = { DEBIAN_FRONTEND: 'noninteractive' };
    await runLoudly('apt-get', ['update', '-qq'], { env });
    await runLoudly('apt-get', ['install', '-qq', '-y', '--no-install-recommends', ...missing()], { env });
  });
}

/** The browser's path. CHROMIUM names another build, such as Google Chrome. */
export async function installChromium(): Promise<string> {
  await needSystemPackages('chromium', 'fonts-dejavu-core');
  return which(chromiumName());
}

function chromiumName(): string {
  return process.env.CHROMIUM ?? 'chromium';
}
