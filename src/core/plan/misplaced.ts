import { nearMiss } from '../near-miss';
import { error, type Problem } from '../problem';
import { quoted } from '../words';
import type { Section } from './document';
import { labelOf, misspelling } from './label';
import type { SourceLine } from './lines';
import { PATH_SECTION_TITLES, pathSectionKind } from './path-sections';

type Place = 'stream' | 'list' | 'elsewhere';

const OF_STREAM = 'belongs to a stream. Put it below a heading such as "### Stream 1: API".';
const OF_PLAN = 'holds for the whole plan. Put it above the first stream.';
const SECTION = 'is a section. Write it as a heading, with a list below.';

/** Labels that mean something, and the places where they would be passed over as prose. */
const STRAYS: readonly { label: RegExp; places: readonly Place[]; advice: string }[] = [
  { label: /^(files|owned files|except)$/i, places: ['elsewhere'], advice: OF_STREAM },
  { label: /^except$/i, places: ['list'], advice: OF_STREAM },
  { label: /^(branch|budget|contract approval)$/i, places: ['stream', 'list'], advice: OF_PLAN },
  { label: /^check$/i, places: ['list'], advice: OF_PLAN },
  {
    label: /^(shared files|generated files|integration contracts?)$/i,
    places: ['stream', 'list', 'elsewhere'],
    advice: SECTION,
  },
  { label: /^contracts?$/i, places: ['elsewhere'], advice: SECTION },
];

/** Fields that stand where they have no effect. */
export function strayFields(lines: readonly SourceLine[], place: Place): Problem[] {
  return lines.flatMap((line) => {
    const label = line.heading ? undefined : labelOf(line)?.label.text;
    const stray = label && STRAYS.find((each) => each.places.includes(place) && each.label.test(label));
    return stray ? [error('stray-field', line.line, `"${label}:" ${stray.advice}`)] : [];
  });
}

export function misspeltHeading(section: Section): Problem[] {
  const { text, line } = section.heading;
  const meant = pathSectionKind(section) ? undefined : nearMiss(text, Object.values(PATH_SECTION_TITLES));
  return meant ? [misspelling(line, meant, `${quoted(text)} is not a section. Did you mean "${meant}"?`)] : [];
}
