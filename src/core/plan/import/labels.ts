import { type Name, nameIn, nameOf } from './names';
import type { Entry } from './outline';
import { hasPath, isPathList } from './paths';
import { spawnedIn } from './spawns';
import { type Field, FIELD_LABELS } from './vocabulary';

export interface Labelled {
  /** Empty when the entry has none. */
  readonly label: string;
  readonly value: string;
}

const SEPARATOR = String.raw`[:：—–→]|--?>? |=>? `;
const LABEL_FORMS = [
  String.raw`\*\*([^*\n]{1,120})\*\*`,
  String.raw`(【[^】]{1,40}】(?:\s*（[^）]{0,40}）)?)`,
  String.raw`(["“][\w -]{1,40}["”])(?= )`,
  String.raw`((?:[^:：—–→\n.(]|\.\S|\([^()\n]{0,80}\)){1,80}?)(?=[:：—–→]| --?>? | =>? )`,
];
const LABEL = new RegExp(`^(?:${LABEL_FORMS.join('|')})(?:\\s*(?:${SEPARATOR}))?`);
const MOST_WORDS = 7;
const ROLE = /^[a-z][a-z\d]*(?:[-:][a-z\d]+)+$/;
export const MODEL = /\b(?:claude-[\w.-]+|opus|sonnet|haiku)\b/i;
const COMMAND =
  /^(?:npm|npx|pnpm|yarn|bun|deno|node|tsc|pytest|python3?|uv|cargo|go|make|mvn|gradle|dotnet|swift|flutter|bundle|mix|vitest|jest|\.\/\S+)(?:\s|$)/;

/** "Files: a, b" and "**Files** — a, b" have a label. A heading, or a few words on a line of their own, is one. */
export function splitLabel({ kind, text, children }: Entry): Labelled {
  const [lead, ...forms] = LABEL.exec(text) ?? [];
  const label = forms.find(Boolean)?.trim() ?? '';
  const leads = kind === 'text' || children.length > 0;
  const alone = kind === 'heading' || (leads && !lead && text.length <= 40 && !/[.。]$/.test(text));
  if (alone && !hasPath(text) && !(lead && fieldOf(label))) return { label: text, value: '' };
  if (kind === 'heading' && (!lead || hasPath(label))) {
    const cut = Math.max(0, text.search(/[(`]/));
    return { label: text.slice(0, cut).trim(), value: text.slice(cut) };
  }
  const wordy =
    label
      .replace(/[(（].*/, '')
      .trim()
      .split(/\s+/).length > MOST_WORDS;
  return !lead || wordy || hasPath(label)
    ? { label: '', value: text }
    : { label, value: text.slice(lead.length).trim() };
}

export function fieldOf(label: string): Field | undefined {
  const words = /\p{L}(?:.{0,40}\p{L})?/u.exec(label)?.[0] ?? '';
  return (Object.keys(FIELD_LABELS) as Field[]).find((field) => FIELD_LABELS[field].test(words));
}

/** What a plan takes from a field's text as a value, and not as prose. */
export function settingIn(text: string, field: Field | undefined): string | undefined {
  if (field === 'check') return commandIn(text);
  return (field === 'role' ? ROLE : field === 'model' ? MODEL : undefined)?.exec(text.replaceAll('`', ''))?.[0];
}

/** Only what is plainly a command becomes a check, because an approved check is run. */
function commandIn(text: string): string | undefined {
  const quoted = [...text.matchAll(/`([^`]+)`/g)].map(([, code = '']) => code);
  if (quoted.length > 0)
    return quoted.filter((code) => COMMAND.test(code) || `\`${code}\`` === text.trim()).join(' && ') || undefined;
  return COMMAND.test(text) && !/\b(?:pass(?:es)?|green|must|sure|should|succeeds?)\b|[\n(]/i.test(text)
    ? text.replaceAll('; ', ' && ')
    : undefined;
}

/** The name in "Owner: alice". */
export function declaredOwner(entry: Entry): Name | undefined {
  const { label, value } = splitLabel(entry);
  if (fieldOf(label) !== 'owner' || isPathList(value) || (entry.kind === 'heading' && !/owner/i.test(label))) {
    return undefined;
  }
  const [words = ''] = value.split(/[|;,(（—\n]|\.\s|\s#\s/, 1);
  const owner = nameIn(words)?.owner ?? nameOf(words);
  return owner ? { owner, sure: true } : undefined;
}

/** The name in a prompt that starts "You are api-dev", or in the words that spawn it. */
export function addressee({ text }: Entry): Name | undefined {
  const spawned = spawnedIn(text);
  if (spawned) return spawned;
  const words = /^(?:you are|you're|du bist|eres|tu es|ты) (?:the )?(.{1,60}?)(?:[.,\n]| on | for | in |$)/i.exec(
    text,
  )?.[1];
  const name =
    words === undefined || /^an? /i.test(words) ? undefined : nameIn(words.replace(/^(?=[\w]+-[\w-]+$)/, 'teammate '));
  return name?.sure ? name : undefined;
}
