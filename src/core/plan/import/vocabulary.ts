// The words that people write ownership in: English, German, Spanish, Portuguese, French, Italian, Russian, Turkish,
// Vietnamese, Chinese, Japanese and Korean. Each list is regular expressions, separated by commas.

/** A letter of a script that puts spaces between words. */
const LETTER = '[a-zà-ɏа-яёḀ-ỿ]';
const UNSPACED = /^[\u3040-\ud7af]|^\P{ASCII}$/u;

/** Any entry of the list, as a whole word where its script has words. `~` stands for any ending. */
function anyOf(list: string): string {
  const entries = list.split(/,\s+/).map((entry) => entry.trim().replaceAll('~', `${LETTER}{0,12}`));
  const unspaced = entries.filter((entry) => UNSPACED.test(entry) && !new RegExp(LETTER).test(entry));
  const spaced = entries.filter((entry) => !unspaced.includes(entry));
  return `(?:${[`(?<!${LETTER}|[-_])(?:${spaced.join('|')})(?!${LETTER}|[-_])`, ...unspaced].join('|')})`;
}

const within = (list: string): RegExp => new RegExp(anyOf(list), 'i');
const exactly = (list: string): RegExp => new RegExp(`^${anyOf(list)}$`, 'i');

/** Words that say what someone may do with the paths that follow. Where two start together, the first kind wins. */
const CUES = {
  forbid: `(?:read|view|review)(?:s|ing)?[- _]?only, (?:only|just) (?:read|view|review|audit)s?(?= ?(?:$|[\\ue000-\\uf8ff])), r/?o, \\[r\\], off[- ]limits, forbidden, prohibited, disallowed, denied, banned, immutable, frozen, hands[- ]off, untouched, no[- ]touch,
    out[- ]of[- ]scope, exclu(?:ded|des?|sions?), restricted, protected, stays? (?:out of|away from), keeps? (?:out of|away from),
    steers? clear of, refrains? from, discouraged, off the table, leav(?:es?|ing)(?= ?(?:$|[\\ue000-\\uf8ff])),
    nur lesen~, schreibgeschützt, verboten, tabu, prohibid~, proibid~, s[oó]lo lectura, (?:somente|apenas) leitura, interdit~,
    lecture seule, vietat~, sola lettura, запрещ~, только (?:для )?чтени~, yasak, salt okunur, dokunma~, cấm, chỉ đọc,
    只读, 唯讀, 仅读, 禁止, 严禁, 不可(?!或), 読み取り専用, 読取専用, 参照のみ, 読むだけ, ない(?![^ファこでパデ。:：\\s]), ません, ならない, 않, 마세요, 말 것, 안 ?[됨된돼], 불가, 対象外, 凍結, 冻结, 금지, 읽기 ?전용, 🚫, ⛔, ❌`,
  except: `except, excluding, outside, beyond, but not, apart from, aside from, other than, minus, with the exception of, save for,
    barring, sparing, short of, (?:but|bar|less|sans|w/o|unless|skip~|omit~|ignor~)(?= ?(?:$|[\\ue000-\\uf8ff])), au(?:ß|ss)er, ausgenommen, excepto, exceto, salvo, sauf,
    hormis, tranne, eccetto, кроме, за исключением, ngoại trừ, trừ, 除了, 不含, 不包括, 排除, 除外, 제외`,
  not: `not, never, no, neither, nor, cannot, (?:do|does|must|ca|wo|should|is|are)n['’]?t, avoid~, without, nobody, none, nothing, nicht, kein~, niemals,
    não, nao, nunca, ne, pas, jamais, non, не, нельзя, không, 不(?:能|要|得|许|允许|应)?, 勿, 别(?=[改动碰])`,
  ownedBy: `owned by, belongs? to, assigned to, maintained by, gehört(?= ?[a-z]), appartient à, pertenece a, pertence a`,
  owns: `owns, (?<!(?:its|your|their|his|her) )own, responsible for, ownership of, in charge of, besitzt, (?:verantwortlich|zuständig) für, posee,
    (?:responsable|dueñ[oa]) de, responsável por, possède, possiede, владеет, отвечает за, sở hữu, phụ trách, 负责(?!人), 負責(?!人), 拥有`,
  owned: `owned, ownership, yours, (?<=^\\s?)its (?:files|lane)(?: is| are)?, your (?:files|scope|lane|area|territory|paths|folders?|director(?:y|ies))(?: is| are)?, exclusive(?=:| path| file| writ), (?:may|can|allowed to)(?: only)? (?:edit|modify|write|touch|change),
    only (?:edit|modify|touch|change|write)~(?: to)?, works? only, write (?:access|scope|set|paths?), writable, editable, allowed(?! to)(?: paths| files)?, in[- ]scope,
    darf (?:ändern|bearbeiten), puede (?:tocar|editar|modificar), pode (?:editar|alterar|modificar), peut modifier, può modificare,
    может (?:менять|изменять|редактировать), được sửa, 所有权, 所有權, 独占, 可以?(?:修改|编辑|写|创建), 允许修改, 担当(?!者), 所有(?=ファイル),
    編集可能?, 담당(?!자), 소유(?!자), 수정 ?가능`,
  ask: `ask~, tell, messag~, notify, request~, wait~, coordinat(?:e|es|ing), until, once, after, before`,
  read: `reads?, r(?=:), 👀, 📖, reading, imports?, importing, uses?, using, consum~, r[eé]f[eéê]r[eê]nc~, refs?, refers?, see, looks? at, (?:may|can) view, reviews?, reviewing, inspect~, audits?,
    analy[sz]e~, depend~, rel(?:y|ies), based on, mirror~, follow(?:s|ing(?= the))?, against, from, like, according to, calls?, inputs?, context,
    runs?, liest, lesen, siehe, nutzt, lee, leer, lectura, lê, leitura, consulta~, lit, lire, lecture, legge, чита~, чтение, đọc,
    读取, 阅读, 参考, 审查, 依赖, 参照, 読む, 依存, 참조, 참고, 읽기, 의존`,
  write: `creat(?:e|es|ing), implement(?:s|ing)?, writ(?:e|es|ing), edit(?:s|ing)?, modif~, updat(?:e|es|ing), chang(?:e|es|ing), touch(?:es|ing)?,
    adds?, builds?, fix(?:es)?, refactors?, maintains?, handles?, works? (?:on|in), saves?, deliverables?, new(?=\\s*(?::|$)| files), änder~, bearbeit~,
    anfass~, erstell~, schreib~, toca~, toque~, edita~, edite~, alter(?:a|ar|e), mex~, crea, crear, cria~, touche~, toccare, écri~, трога~, меня~, изменя~,
    редактир~, созда~, sửa, 修改, 编辑, 创建, 新建, 新增, 写, 改, 碰, 动, 作成, 編集, 変更, 実装, 생성, 수정, 작성`,
} as const;

export type Cue = keyof typeof CUES;

export const CUE = new RegExp(
  Object.entries(CUES)
    .map(([name, list]) => `(?<${name}>${anyOf(list)})`)
    .join('|'),
  'gi',
);

const TEAMMATES = `teammates?, agents?, agentes?, sub-?agents?, workers?, members?, person, people, assignees?, who, developers?, devs?,
  engineers?, implementers?, wer, mitglied~, miembros?, membros?, membres?, personas?, pessoas?, quién, quem, qui, агент~, участник~, кто,
  разработчик~, ajan, thành viên, 成员, 队友, 智能体, 代理, メンバー, エージェント, チームメイト, 에이전트, 팀원`;
const OWNERS = `owners?, owned by, assigned(?: to)?, assignee, responsible, maintainers?, dri, besitzer, eigentümer, verantwortlich(?:er)?,
  zuständig, responsables?, responsável, propietario, dueño, dono, propriétaire, responsabile, proprietario, владелец, ответственн~,
  исполнитель, sahibi?, sorumlu, người phụ trách, phụ trách, chủ sở hữu, 所有者, 负责人, 負責人, 负责方, 归属, 担当者?, オーナー, 담당자?, 소유자`;

/** Labels of a stream's fields. */
export const FIELD_LABELS = {
  owner: exactly(`${OWNERS}, (?:primary|lead) owner, teammate, agent, (?:agent |teammate )?name`),
  dependencies:
    exactly(`dependenc(?:y|ies), deps, depends(?:[ _]?on)?, blocked[- _]?by, after, waits? (?:for|on), prerequisites?,
    abhängig~(?: von)?, dependencias?, dependências?, depende de, dépendances?, dépend de, dipendenze, зависимости, зависит от, 依赖, 依存(?:関係)?, 의존성?`),
  check:
    exactly(`checks?, verify, verification, validat(?:e|ion), (?:test|check|verify) command, tests?, gate, prüfung, verificación,
    verificação, vérification, verifica, проверка, 验证, 検証, 검증`),
  doneWhen:
    exactly(`done(?: when| criteria)?, definition of done, dod, acceptance(?: criteria)?, (?:success|exit) criteria, fertig wenn,
    criterios de aceptación, критерии приёмки, 验收标准, 完成标准, 完了条件, 완료 ?조건`),
  role: exactly(`role, (?:sub)?agent[ _]type, rolle, rol, rôle, papel, ruolo, роль, 角色, 役割, 역할`),
  model: exactly(`model, modell, modelo, modèle, modello, модель, 模型, モデル, 모델`),
} as const;

export type Field = keyof typeof FIELD_LABELS;

/** Table headers that name who a row is about, best first. */
export const OWNER_HEADERS = [
  within(OWNERS),
  within(`${TEAMMATES}, lead, names?, nombre, nome, nom, имя, 姓名, 名称, 名前, 이름`),
  within(`roles?, teams?, rolle, rol, rôle, papel, equip[eo], équipe, ruolo, роль, команда, 角色, 役割, 역할`),
];

export const STREAM =
  within(`(?:work ?)?streams?, tasks?, lanes?, slices?, work packages?, aufgabe, tarea, tarefa, tâche,
  задача, 任务, タスク, 작업`);

/** What goes before a number or a letter to name a teammate, as in "Agent 2". */
export const TEAMMATE = within(`${TEAMMATES}, builder, team, session, instance, terminal, coder, track, dept`);

/** What a teammate's name often ends in. */
export const JOB =
  within(`agents?, teammate, devs?, developer, eng, engineer, owner, team, architect, designer, reviewer, tester, writer, lead,
  specialist, implementer, builder, coordinator, orchestrator, integrator, author, expert, researcher, entwickler, agente, агент, разработчик,
  工程师, 开发者, 担当, エンジニア, エージェント, 개발자, 에이전트`);

/** Words that leave it open whether someone has a path. */
export const HEDGE =
  within(`maybe, perhaps, possibly, probably, presumably, tentative~, tbd, tbc, undecided, unconfirmed, to be (?:decided|confirmed),
  either, eventually, formerly, previously, used to, jointly, leave it, (?:moved|reassigned|handed(?: over| off)?) to(?= [a-z]),
  will (?:do|take|handle), vielleicht, eventuell, quizás?, talvez, peut-être, forse, возможно, 待定, 未定, 미정`);

/** What stands in an owner's cell in place of a name. */
export const PLACEHOLDER = exactly(
  `tbd, todo, ditto, idem, dito, same, same as .+, (?:see |as )?(?:above|below), 同上, 상동`,
);

/** Words that hold something back without forbidding it. */
export const RESERVATION =
  within(`only(?=\\W*$), only (?:reviews?|reads?|the), locked, reserved, on hold, as[- ]is, alone(?=\\W*$), no (?:changes|edits),
  sign[- ]?off, approval, permission`);

/** Words that pass something to someone, besides those for owning. */
export const HANDING_ON = within(`(?:stays?|remains?) with, takes? over, hand(?:s|ed)? (?:off|over), reassign~`);

/** Words that make a grant hold only in part, or only at times. */
export const CONDITION = within(`but, not, if, unless, until, once, when, provided, assuming, temporar~, for now`);

/** "Edit nothing outside your lane" takes nothing out of that lane. */
export const BEYOND_LANE =
  within(`(?:outside|beyond)(?: of)? (?:your|their|its|his|her|th[eo]se|this|that|it|the (?:lane|list|above)), (?:your|their|its) own,
  (?:anything|everything|nothing|no ?one|nobody) else, others, (?:an)?other (?:\\S+ )?(?:files?|paths|folders|directories|lanes?)`);

/** How a sentence starts that tells a teammate what to do, and not what is its own. */
export const INSTRUCTION = new RegExp(
  `^\\W*(?:(?:and|then|also|first|please|it|you|they|he|she|should|must|will|when (?:done|finished),) )*${anyOf(
    `(?:add|build|implement|create|write|run|test|verify|use|follow|cover|make|start|message|notify|tell|wire|expose|return|support|deliver|spawn)s?,
    (?:goal|task|job|model|role|check|done when|focus)(?=:), your (?:goal|task|job), blocked by, depends on, waits? for`,
  )}`,
  'i',
);

/** What a path may be called just before it is named, as in "and its tests test/api/". */
export const CONTENTS =
  within(`tests?, specs?, docs?, documentation, readme, types, styles?, css, stories, fixtures?, migrations?, schemas?, configs?,
  modules?, packages?, components?, pages?, routes?, scripts?, sources?, code, helpers?, hooks, endpoints, handlers, models, screens,
  services?, apps?, library, crate, layer, feature, flow, suite, implementation`);

/** Kinds of file that are only a part of the folder that they are in. */
export const PART = within(
  `tests?, specs?, docs?, readme, types, styles?, css, stories, fixtures?, comments, half, some, parts?, one`,
);

/** Words before "files" that do not change whose they are. */
export const KIND_OF_FILES =
  within(`the, my, your, its, their, all, and, new, main, core, primary, own, target, assigned, exclusive, working, additional, more, also,
  back-?end, front-?end, server, client, api, ui, implementation, production, unit, shared, \\w+(?:ed|able)`);

/** Kinds of work that stand for whoever does them. */
export const DISCIPLINE = exactly(`back-?end, front-?end, full-?stack, qa, devops, sre, dba`);

/** Lone words that say what a path holds, where a name could stand. */
export const DESCRIPTION =
  exactly(`\\w{3,}(?:[^aeus]s|ies|[^lm]es|[eo]r|ion|ing|ed|ity|ment|al|ware), api, ui, cli, core, main, entry~, index, logic, schema,
  models?, database, data, auth, setup, build, output, cache, code, library, util~, readme, manifest, licen[sc]e, legacy,
  old, temp~, empty, stub, wip, private, python, go, rust, java, \\w+script, react, vue, html, css, sql, ci`);

/** Teammates whose files are those they look at. */
export const READER = /(?:reviewer|auditor|researcher|investigator|critic)s?(?:\W?\d+)?$/i;

export const FILES =
  within(`files?, paths?, folders?, director(?:y|ies), dirs?, globs?, scope, territory, lane, areas?, workspace, outputs?, datei~,
  pfade?, ordner, verzeichnis~, archivos?, ficheros?, rutas?, carpetas?, arquivos?, pastas?, caminhos?, fichiers?, dossiers?, chemins?, percors[oi],
  cartell[ae], файл~, пути, путь, папк~, каталог~, зона, dosya~, klasör~, tệp, thư mục, 文件, 檔案, 目录, 路径, ファイル, ディレクトリ, パス, 파일, 경로, 폴더, 디렉[터토]리`);

/** Labels of things that look like owned paths, and are not. */
export const NOT_OWNED =
  within(`branch(?:es)?, worktrees?, tables, endpoints?, urls?, route prefix, commands?, related, relevant, examples?,
  upstream, downstream, background, external, foreign, deny, ignore, skip, other \\S+ (?:files|paths), (?:non-|un|previously |formerly )owned,
  elsewhere, under test, with (?:approval|permission), fremde~, gesperrte~, verwandte~, relevante~, bloquead~, relacionad~, чужие, связанные, 相关, 输入, 関連, 入力, 관련, 입력,
  key files to \\w+, rama, ветка, 分支, ブランチ, 브랜치`);

/** "Files to study" and "Locked files" say what is done with files. Only these ways of saying it give them. */
export const DONE_WITH = within(`to \\w+, \\w{2,}(?:ed|[ai]ble)`);
export const CHANGED =
  within(`to (?:be|own|add|build|change|create|delete|deliver|edit|fix|implement|migrate|modify|move|port|produce|refactor|remove|rename|touch|update|work|write),
  (?:add|affect|allocat|allow|assign|chang|claim|creat|dedicat|delet|deliver|edit|expect|impact|involv|maintain|manag|modifi|own|permitt|plann|produc|propos|remov|renam|target|touch|updat)(?:ed|able),
  writable, responsible`);

/** A heading or a lead-in under which names are teammates' names. */
export const ROSTER = within(
  `${TEAMMATES}, ${OWNERS}, ownership, teams?, assignments?, split, zuständigkeit~, propiedad, 所有权, 分工, 分担, 소유권`,
);

export const SECTIONS = {
  contract: within(`contracts?, contratos?, contrats?, verträge, контракт~, 契约, 契約`),
  generated: within(`(?:auto-?)?generated, generiert~, generad[oa]s, générés, 自动生成, 自動生成`),
  shared:
    within(`shared, co-owned, common files, gemeinsam~, geteilt~, compartid~, compartilhad~, partagé~, condivis~, общ(?:ие|ий|ее), ortak,
    dùng chung, 共享, 共用, 共有, 共通, 공유, 공통, 공용`),
} as const;

/** Words that join paths and names, or say that there are none, and change no lane. */
export const CONNECTIVE = new RegExp(
  anyOf(
    `and, or, the, an?, is, are, do, does, must, should, will, may, to, you, your, also, pass(?:es)?, none, nothing, n/a, und, y, e, et, и, 和, と`,
  ),
  'gi',
);

/** Words that labels and headers are made of, besides the cues. */
export const LAYOUT = new RegExp(
  [FILES, ROSTER, STREAM, ...Object.values(SECTIONS), within('notes?, description, comments?, status, access, id')]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);

export const NOBODY =
  exactly(`no ?one, nobody, none, no \\w+, unowned, unassigned, n/a, niemand, keiner, nadie, ninguno, ninguém, aucun, nessuno,
  никто, нет, 无人?, 無, なし, 없음`);
export const EVERYONE = exactly(
  `all(?: \\w+){0,2}, (?:every|any) ?(?:one|body), both, (?:each|every|any) \\w+, alle, todos, tous, tutti, все, 所有人, 全[部员員].?, 全員, 전체, 모두`,
);
export const LEAD_NAMES = exactly(
  `(?:team[- ]?)?lead(?:er)?(?: agent| only)?, líder, тимлид, 队长, リーダー, リード, 리더, 리드`,
);
export const OTHERS =
  within(`others?, another, else, rest, (?:a|one) (?:teammate|agent), andere~, otros?, outros?, autres?, altri, други~,
  остальн~, 其他, 其它, 其余, 他の, 以外, 다른`);

/** Headings and labels that are about the document, and name nobody. */
export const TOPIC =
  within(`overview, summary, goals?, objectives?, background, context, notes?, rules?, examples?, e\\.g, references?, structure,
  layout, phase, step, sprint, status, purpose, description, conventions?, guidelines?, protocol, conflicts?, risks?, requirements?, important,
  warning, tip, todo, tbd, why, how, what, when, where, key, related, relevant, existing, current, source, template, format, prompt, map, matrix, project,
  repo~, root, branch, type, action, change~, module, priority, size, loc, lines, reason, location, responsibilities, 说明, 状态, 规则, 备注, 備考, 説明, 설명`);

/** Folders common enough that `name/more` is a path and not a phrase like "and/or". */
export const COMMON_FOLDER =
  exactly(`src, sources?, libs?, apps?, packages?, pkg, cmd, internal, crates, tests?, __tests__, specs?, e2e, docs?,
  scripts?, bin, config, public, static, assets, styles, components, pages, routes, server, client, backend, frontend, web, services, modules, features,
  db, migrations, prisma, infra, deploy, include, examples, tools, \\.github`);
