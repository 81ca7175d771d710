import { hear, qualifies, reach, type Voice } from './clauses';
import { amended, exceptionsIn, mentionedAs, mentionsIn, readNote } from './notes';
import { MARK, type Masked, maskPaths } from './paths';
import { folderOf, isUsuallyAtRoot, under } from './patterns';
import { rephrased } from './rephrase';
import { cuesIn, forbids, grants, mayLimit, mayReassign, type Stance } from './stances';

/** What a text says about one path. */
export interface Statement extends Voice {
  readonly path: string;
  /** Lines below the start of the text. */
  readonly offset: number;
}

/** Its voice is what holds at the end of the text, and so for a list under it. */
export interface Reading extends Voice {
  readonly statements: readonly Statement[];
}

export const STOP = /[.!](?=\s|$)|(?<=\?)(?=\s)|[;。；！]| \| |(?<=[\ue000-\uf8ff)])\n(?=\p{Lu})/u;
const ASIDE = /([\ue000-\uf8ff](?: [a-z]+)? ?)?[(（]([^()（）]*)[)）]/g;
const BRACKETS = /(?<=[\ue000-\uf8ff] ?)\[([^[\]()]{1,60})\]/g;
/** In "a/ — read: b/", the words are about the second path. */
const NEXT_LABEL = /[—–-] \p{L}[\p{L} -]{0,20}: ?$/u;
const NOTE_START = /^(?: [a-z]+)?\s*(?:[—–←→#:：]|(?=@)|\/\/|<-|=>|-+>?\s)|^(?:\s\s|\t)/;
const PREDICATE =
  /^\s*(?:(?:(?:is|are)(?:n['’]t)?|stays?|remains?|must|should|belongs?|ist|sind|gehört|es|son|est|sont|nicht)\b|[^\0-\u2fff])/i;
const VERB_AFTER = /^ (?:(?:is|are|was|were|has|have|will|goes|go|stays?|remains?|belongs?|gets?)\b)/i;
/** A question gives nothing, and these words pair names with paths in ways that are not followed here. */
const IN_DOUBT = /[\ue000-\uf8ff]\?$|\b(?:respectively|jointly)\b/;
/** Words and paths in turn, so a note may name three paths. */
const MOST_NOTE_PIECES = 7;
const SPELLS_OUT = /^(?:key )?(?:files|including|includes|contents):?$/i;

/** Reads prose, or the value of a label whose stance is `start`. */
export function readSentences(text: string, start: Stance): Reading {
  return new Reader(maskPaths(text), start).read();
}

class Reader {
  private readonly statements: Statement[] = [];
  /** The parentheses that follow a path, by its mark. */
  private readonly asides = new Map<string, string>();
  private voice: Voice;
  /** The paths given so far. Exceptions and bare file names are relative to the last. */
  private readonly granted: string[] = [];
  /** The folder whose files a sentence spells out. */
  private folder?: string;

  constructor(
    private readonly masked: Masked,
    private readonly start: Stance,
  ) {
    this.voice = { stance: start };
  }

  read(): Reading {
    const plain = rephrased(this.masked.text, (mark) => {
      const written = this.masked.paths.get(mark);
      return written?.doubtful ? written.text : undefined;
    });
    const text = plain.replace(BRACKETS, '($1)').replace(ASIDE, (_whole, path: string | undefined, aside: string) => {
      if (path) this.asides.set(path.charAt(0), aside);
      const matters = [...aside].some((mark) => this.masked.paths.get(mark)?.doubtful === false) || forbids(aside);
      return path?.trimEnd() ?? (matters ? `, ${aside.replace(/[.;]/g, ',')} ` : ' ');
    });
    const sentences = text.split(STOP).filter((sentence) => /[\p{L}\ue000-\uf8ff]/u.test(sentence));
    for (const [index, sentence] of sentences.entries()) {
      if (index > 0) this.voice = { ...this.voice, stance: this.opening(sentence) };
      const from = this.statements.length;
      this.readSentence(sentence.split(/([\ue000-\uf8ff])/));
      if (mayLimit(sentence) || mayReassign(sentence)) this.doubtUnknown(from);
      if (IN_DOUBT.test(sentence)) this.amendRun(from, { stance: 'unknown' });
    }
    return { ...this.voice, statements: this.statements };
  }

  /** A sentence of paths and no verb goes on with the list before it. Any other must say what it means. */
  private opening(sentence: string): Stance {
    const [opener = '', ...rest] = sentence.split(MARK);
    const lead = opener.trim();
    const [only, second] = this.granted;
    const spellsOut = SPELLS_OUT.test(lead);
    this.folder = spellsOut && only && !second ? folderOf(only) : undefined;
    if (spellsOut) return only ? 'own' : 'files';
    if (only && grants(this.voice.stance) && cuesIn(lead)[0]?.cue === 'except') return this.voice.stance;
    if (lead === '' || lead === '!') {
      const { stance } = this.voice;
      const isFresh = stance === 'except' || (!grants(stance) && rest.some((words) => VERB_AFTER.test(words)));
      return isFresh ? this.start : stance;
    }
    const isPart = /^(?:[^:]{1,30}:|new|modify)/i.test(lead) && cuesIn(lead).some(({ cue }) => cue === 'write');
    return this.start === 'deny' || (isPart && grants(this.start)) ? this.start : 'unknown';
  }

  /** `pieces` are words and the marks of paths, in turn. */
  private readSentence(pieces: readonly string[]): void {
    let words = '';
    let first = true;
    /** Where the present run of listed paths starts. */
    let run = this.statements.length;
    /** The stance that the description of a path has interrupted. */
    let interrupted: Stance | undefined;
    for (let index = 1; index < pieces.length; index += 2) {
      const [before, mark = '', after = ''] = pieces.slice(index - 1, index + 2);
      const written = this.masked.paths.get(mark);
      words += before;
      if (!written || (written.doubtful && !this.expectsPath(words, after))) {
        words += `\`${written?.text}\``;
        continue;
      }
      if (interrupted && /[,、]\s*$/.test(words) && cuesIn(words).length === 0)
        this.voice = { ...this.voice, stance: interrupted };
      const isLast = index + 2 >= pieces.length;
      const stance = /(?:^|\s)!$/.test(words) ? 'except' : this.stanceAfter(words, first, written.text, after, isLast);
      if (stance !== this.statements.at(-1)?.stance || /\p{L}{4}|^\n$/u.test(words)) run = this.statements.length;
      const isNote = NOTE_START.test(after) && (isLast || !NEXT_LABEL.test(after) || cuesIn(after).length === 0);
      const rest = pieces.slice(index + 1, index + 1 + MOST_NOTE_PIECES).join('');
      const note = isNote ? rest.replace(NOTE_START, '') : '';
      const statement = { ...this.voice, stance, path: written.text, offset: written.offset };
      this.add(statement, words, [this.asides.get(mark), note]);

      if (note && isLast) this.amendRun(run, readNote(note, true, /→|[-=]>/.test(after)));
      else if (PREDICATE.test(after) && (isLast || /^[^,]*\w, /.test(after)))
        this.amendRun(run, readNote(after.split(', ')[0] ?? '', false));
      if (note && !isLast && grants(stance)) {
        interrupted = stance;
        this.voice = { ...this.voice, stance: mentionedAs(note) };
      }
      [words, first] = ['', false];
    }
    words += pieces.at(-1);
    if (first || /[:：]\s*$/.test(words)) this.voice = hear(this.voice, words, first);
  }

  private stanceAfter(words: string, first: boolean, path: string, after: string, isLast: boolean): Stance {
    this.voice = hear(this.voice, words, first);
    const reached = reach(this.voice.stance, words, first, path);
    // In "owns a/, and b/ goes away", b/ starts a clause of its own.
    const isSubject = this.statements.length > 0 && /^\s*$|,\s*(?:and|but)\s*$/.test(words) && VERB_AFTER.test(after);
    const isQualified = this.start === 'unknown' && reached === 'own' && qualifies(after, isLast);
    const stance = isQualified || (isSubject && grants(reached)) ? 'doubted' : reached;
    const holdsOn = stance === 'doubted' || this.voice.stance === 'list' || this.voice.stance === 'write';
    if (holdsOn) this.voice = { ...this.voice, stance };
    return stance;
  }

  /** Whether a lone word in backticks stands where only a path would. */
  private expectsPath(before: string, after: string): boolean {
    const inList =
      ['own', 'files', 'deny', 'except'].includes(this.voice.stance) && /^[\s,、]*(?:and\s*)?$/.test(before);
    return (inList || /\b(?:owns|touch|except)\s*$/i.test(before)) && /^\s*(?:$|[,、—–:]|-\s|and\b)/.test(after);
  }

  private add(written: Statement, words: string, notes: readonly (string | undefined)[]): void {
    const path = this.locate(written, words);
    let statement: Statement = path === undefined ? { ...written, stance: 'unknown' } : { ...written, path };
    if (grants(statement.stance)) this.granted.push(statement.path);
    const texts = notes.filter((note): note is string => Boolean(note));
    for (const note of texts) statement = amended(statement, readNote(note, true));
    const exceptions = texts.flatMap((note) => exceptionsIn(note, statement, this.masked));
    const mentions = exceptions.length > 0 ? [] : mentionsIn(notes[0] ?? '', statement, this.masked);
    this.statements.push(statement, ...exceptions, ...mentions);
  }

  /** The path from the root. Undefined for a file name that could be in any folder. */
  private locate({ path, stance }: Statement, words: string): string | undefined {
    const last = this.granted.at(-1);
    if (!last) return path;
    const parent = stance === 'except' ? folderOf(last) : grants(stance) && this.folder;
    if (parent) return under(parent, path);
    if (/[/*]/.test(path) || !last.includes('/') || !grants(stance) || isUsuallyAtRoot(path)) return path;
    const beside = (folderOf(last) ?? last.slice(0, last.lastIndexOf('/') + 1)) + path;
    if (/\b(?:with|including|alongside)\b/i.test(words)) return beside;
    if (/\p{L}{4}/u.test(words)) return undefined;
    const kindOf = (name: string): string => name.slice(name.lastIndexOf('.')).replace(/x$/, '');
    return !last.includes('*') && kindOf(last) === kindOf(path) ? beside : path;
  }

  private doubtUnknown(start: number): void {
    const doubt = (each: Statement): Statement => (each.stance === 'unknown' ? { ...each, stance: 'doubted' } : each);
    this.statements.push(...this.statements.splice(start).map(doubt));
  }

  /** "a.ts, b.ts → alice" is said of both. */
  private amendRun(start: number, note: Partial<Voice>): void {
    this.statements.push(...this.statements.splice(start).map((statement) => amended(statement, note)));
  }
}
