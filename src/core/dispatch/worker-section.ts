import { commandOf } from '../plan/command';
import type { Section } from '../plan/document';
import { DURATION, readValue, type ValueKind } from '../plan/field-values';
import { readFields } from '../plan/fields';
import type { PlanSummary } from '../plan/kind';
import { labelKey, labelOf } from '../plan/label';
import { after, nameKey, unwrapped } from '../plan/span';
import { error, type Problem } from '../problem';
import { quoted } from '../words';
import { UNKNOWN_VENDOR, type Worker } from './worker';

const HEADING = /^[^\p{L}\d]*worker(?:\s+\d+)?[*_]*\s*(?:[:：][*_]*|$)/iu;
const FIELDS = ['Tool', 'Command', 'Model', 'Vendor', 'Good at', 'Allow', 'Setup', 'Timeout'] as const;
const ALIASES = { 'Time limit': 'Timeout' } as const;
const VENDORS = { claude: 'Anthropic', codex: 'OpenAI', gemini: 'Google' };

const TOOL: ValueKind<Worker['tool']> = {
  parse: (text) => (['claude', 'acp', 'command'] as const).find((tool) => tool === nameKey(text).replace(/ code$/, '')),
  advice: 'Write "claude", "acp" or "command".',
};

export function isWorkerSection({ heading }: Section): boolean {
  return HEADING.test(heading.text);
}

/** Reads `### Worker:` sections. A plan needs at least one. `planFields` are the labels that belong above them. */
export function readWorkers(
  sections: readonly Section[],
  planFields: readonly string[],
): { workers: Worker[]; problems: Problem[] } {
  const problems = sections.flatMap((section) => misplacedFields(section, planFields));
  const workers = sections.map((section, at) => readWorker(section, `worker-${at + 1}`, problems));
  for (const { name, line } of workers) {
    const first = workers.find((other) => nameKey(other.name) === nameKey(name))?.line;
    const message = `The worker on line ${first} is also named ${quoted(name)}. Rename one.`;
    if (first !== line) problems.push(error('repeated-worker', line, message));
  }
  const advice = 'Add a section such as "### Worker: claude", with "Tool: claude".';
  if (workers.length === 0) problems.push(error('no-workers', 1, `The plan has no worker. ${advice}`));
  return { workers, problems };
}

function readWorker({ heading, lines }: Section, unnamed: string, problems: Problem[]): Worker {
  const fields = readFields(lines, FIELDS, { lists: ['Allow'], aliases: ALIASES });
  problems.push(...fields.problems);
  const name = unwrapped(after(heading, HEADING)).text || unnamed;
  const missing = (what: string): number =>
    problems.push(error('missing-field', heading.line, `Worker ${quoted(name)} needs ${what}.`));
  if (!fields.text('Tool')) missing('"Tool:" with claude, acp or command');
  const tool = readValue(fields, 'Tool', TOOL, problems);
  const command = commandOf(fields.text('Command')) ?? (tool === 'claude' ? 'claude' : '');
  if (tool && !command) missing('"Command:", which starts it');
  const known = Object.entries(VENDORS).find(([program]) => program === tool || command.includes(program))?.[1];
  return {
    name,
    tool: tool ?? 'command',
    command,
    model: fields.text('Model'),
    vendor: fields.text('Vendor') ?? known ?? UNKNOWN_VENDOR,
    goodAt: fields.text('Good at') ?? '',
    allow: fields
      .items('Allow')
      .flatMap(({ text }) => text.replaceAll('`', '').split(/,\s+/))
      .filter(Boolean),
    setup: commandOf(fields.text('Setup')),
    timeoutMs: readValue(fields, 'Timeout', DURATION, problems),
    line: heading.line,
  };
}

/** Nobody reads a worker's prose, so a check or a limit written there would be lost. */
function misplacedFields({ lines }: Section, planFields: readonly string[]): Problem[] {
  const own = [...FIELDS, ...Object.keys(ALIASES)].map(labelKey);
  const foreign = planFields.map(labelKey).filter((key) => !own.includes(key));
  return lines.flatMap((line) => {
    const label = labelOf(line)?.label.text ?? '';
    const message = `"${label}:" is a field of the plan, not of a worker. Move it up, below the title.`;
    return !line.heading && foreign.includes(labelKey(label)) ? error('stray-field', line.line, message) : [];
  });
}

/** What approving these workers means. */
export function summarizeWorkers(workers: readonly Worker[]): PlanSummary {
  return {
    sections: workers.map(({ name, tool, model, vendor, goodAt }) => ({
      title: `Worker: ${name}`,
      rows: Object.entries({ Tool: tool, Model: model ?? '', Vendor: vendor, 'Good at': goodAt }).filter(
        ([, value]) => value !== '' && value !== UNKNOWN_VENDOR,
      ),
    })),
    commands: workers.flatMap(({ name, command, allow }) => [
      { purpose: `Starts ${name}`, command },
      ...allow.map((start) => ({ purpose: `${name} may run`, command: `${start} …` })),
    ]),
  };
}
