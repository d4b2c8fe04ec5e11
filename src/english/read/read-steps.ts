import type { Passage } from '../../cases/case.js';
import { readAction } from './actions.js';
import { readCheck } from './checks.js';
import { clausesOf, MAIN_VERB, withoutLeadIn, type Clause } from './clauses.js';
import { isCheck, UnclearStep, type Check, type Intent, type Phrase } from './intent.js';
import { cutsAt, hasOpenQuote, shape, type Cut } from './quotes.js';
import { asOrder, CHECK_LEAD, isOrder, isStatement, PERSON, PREPOSITION } from './verbs.js';

/** One clause, and what it asks for. */
export interface Step extends Passage {
  readonly intents: readonly Intent[];
  /** The step runs only if this is on the page. */
  readonly condition?: Phrase | undefined;
  /** Only "and" parts it from the step before, so the two may be one name, as in "Save and close". */
  readonly joined?: boolean | undefined;
  /** A place that stands in front of its sentence, such as "in the first row". Its element is sought there first. */
  readonly within?: Phrase | undefined;
  /** Why it cannot be read. It has no intents then. */
  readonly problem?: string | undefined;
  /** The approved sentences that its intents come from. */
  readonly translation?: string | undefined;
  /** Though it cannot be read, it is plainly meant as a check. */
  readonly isMeantAsCheck?: boolean | undefined;
}

export interface StepSource extends Passage {
  /** It is an expected result, so everything in it is a check. */
  readonly expected?: boolean | undefined;
  readonly problem?: string | undefined;
}

/** Every clause becomes a step. One that cannot be read becomes a step with a problem. */
export function readSteps(sources: readonly StepSource[]): Step[] {
  const steps: Step[] = [];
  let given = false;
  for (const source of sources) {
    if (source.problem) {
      steps.push({ text: source.text, line: source.line, intents: [], problem: source.problem });
      continue;
    }
    const whole = source.text.replace(
      /^(\*\*|__|\*|_)((?:given|when|then|and|but):?|[a-z]+ [^*_]+(?=\1\.?$)|[a-z]+(?=\1 (?:the|that|on) ))\1/i,
      '$2',
    );
    for (const clause of clausesOf(whole)) {
      if (!/^(?:and|but)\b/i.test(clause.text) && clause.joint !== 'and') given = /^given\b/i.test(clause.text);
      const line = source.line + whole.slice(0, clause.offset).split('\n').length - 1;
      steps.push({ line, ...readClause(clause, { expected: source.expected, given, previous: steps.at(-1) }) });
    }
  }
  return steps;
}

interface Setting {
  readonly expected?: boolean | undefined;
  readonly given: boolean;
  readonly previous?: Step | undefined;
}

function readClause(clause: Clause, setting: Setting): Omit<Step, 'line'> {
  const text = clause.text.replace(/ {2,}(?=(?:[^"]*"[^"]*")*[^"]*$)/g, ' ');
  const joined = clause.joint === 'and';
  try {
    if (hasOpenQuote(text)) throw new UnclearStep('a quotation mark is not closed.');
    const { condition, body } = conditionOf(
      withoutLeadIn(text)
        .replace(/[,:]$/, '')
        .replace(/^(?:The|An?|No|Any|My|Both)\s/, (article) => article.toLowerCase()),
    );
    const own = scopeOf(body)?.before;
    const carried = own || clause.joint === 'sentence' ? undefined : setting.previous?.within;
    const whole = clause.joint === 'sentence' ? body : withPredicate(body, setting.previous?.text);
    const intents = intentsOf(whole, setting).map((intent) =>
      carried && staysInPlace(setting.previous, intent) ? scoped(intent, carried) : intent,
    );
    const checks = intents.some(isCheck);
    if (condition && checks) throw new UnclearStep('a check under "if" could be skipped. Check without the condition.');
    return {
      text,
      intents,
      joined,
      within: own ?? carried,
      condition: condition ?? (joined && !checks ? setting.previous?.condition : undefined),
    };
  } catch (error) {
    if (error instanceof UnclearStep)
      return {
        text,
        intents: [],
        problem: error.message,
        isMeantAsCheck: setting.expected || readsAsCheck(withoutLeadIn(text)),
      };
    throw error;
  }
}

const VERB = '(?:is|are|should(?: be)?)';
const bareDenial = shape(`(?<subject>.+?) ${VERB}(?: not|n['’]t)(?: be)?`);
const affirmation = shape(`.+? (?:is|are|should be)(?: still| now)? (?<predicate>.+)`);

/** In "Ada is listed but Bob is not", the second clause borrows the end of the first. */
function withPredicate(text: string, previous = ''): string {
  const { subject } = bareDenial(text) ?? {};
  const { predicate } = (subject && affirmation(previous)) || {};
  return predicate && !/^(?:not|no|never)\b/i.test(predicate) ? `${subject} is not ${predicate}` : text;
}

const optional = shape(
  "(?<body>(?:\\S+ )(?:on )?(?<object>.+?)),? \\(?(?:if|when|in case) (?:(?:it|one|they)(?:'s| is| are)? )?(?:appears?|shows? up|pops? up|exists?|present|shown|visible|displayed|there|open|there is one|any|needed)\\)?",
);

function conditionOf(text: string): { condition?: Phrase; body: string } {
  const { body, object } = optional(text) ?? {};
  if (body && object) return { condition: object, body };
  const leading = /^(?:if|in case) (.*)$/is.exec(text)?.[1];
  const [cut] = leading
    ? [...cutsAt(leading, /,\s*(?:then\s+)?|\s+then\s+/gi), ...cutsAt(leading, /(?<=appears|shown|visible)\s/gi)]
    : cutsAt(text, /(?<!^check|^verify|^see),?\sif\s/gi).map(({ before, after }) => ({ before: after, after: before }));
  if (/^(?:otherwise|else|unless|while|repeat|for each)\b/i.test(text) || (leading && !cut))
    throw new UnclearStep('the only condition that a test can have is like: if a cookie banner appears, accept it.');
  if (!cut) return { body: text };
  const [check, ...others] = readCheck(cut.before);
  if (check?.kind !== 'presence' || check.negated || others.length > 0)
    throw new UnclearStep(
      'a condition can only ask whether something appears, as in: if a cookie banner appears, accept it.',
    );
  return { condition: check.target, body: cut.after };
}

const checkLead = shape(
  `(?:${CHECK_LEAD}|wait (?:for|until|till)(?! (?:the )?page\\b.*load| \\S+ ?(?:m?s|sec\\w*|milli\\w*)$)):?(?: that)? (?<statement>.+)`,
);
const softLead = shape('(?:check|confirm|see|test):? (?<statement>.+)');
const standsAt = shape(`${PERSON}(?:'m|'re| am| is| are) (?:on|at) (?<place>.+)`);
const personal = shape(
  `${PERSON}(?:'m|'re| should| shouldn't| sees?| am| cannot| can't| do| don't| lands?| ends? up)\\b.*|(?:should (?:not )?)?sees? .+`,
);

const submitting = (text: string): boolean =>
  /^(?:press|hit|click(?: on)?) (?:the )?["“]?(?:enter|return|search)["”]?(?: key| button| icon)?$|^submit(?: it| the search)?$/i.test(
    text,
  );

const readsAsCheck = (text: string): boolean =>
  checkLead(asOrder(text)) !== undefined ||
  personal(text) !== undefined ||
  (isStatement(text) && !isOrder(asOrder(text)));

const scopeOf = (text: string): Cut | undefined =>
  PREPOSITION.test(text) ? (cutsAt(text, /,\s*/g)[0] ?? cutsAt(text, MAIN_VERB)[0]) : undefined;

/** It stays on the screen that it is on. */
export const setsField = ({ kind }: Intent): boolean => /^(?:fill|choose|tick|untick|clear|upload)$/.test(kind);

/** A place in front holds for a run of fields or of checks. A click may be meant elsewhere, as on the form's Save button. */
const staysInPlace = (previous: Step | undefined, intent: Intent): boolean =>
  [setsField, isCheck].some((isOfRun) => isOfRun(intent) && previous?.intents.every(isOfRun));

function intentsOf(text: string, setting: Setting): readonly Intent[] {
  if (!/[\p{L}\p{N}]/u.test(text)) throw new UnclearStep('it says nothing to do or to check.');
  const scope = scopeOf(text);
  if (scope) {
    const intents = intentsOf(scope.after, setting).map((intent) => scoped(intent, scope.before));
    const [, screen] = /^(?:on|in) (the (?!same|next|new|current|resulting)\w+ page)$/i.exec(scope.before) ?? [];
    return screen && intents.some(isCheck) ? [{ kind: 'screen', target: screen, negated: false }, ...intents] : intents;
  }
  const place = setting.given ? standsAt(text)?.place : undefined;
  if (place)
    return readAction(`go to ${place}`).map((action) =>
      action.kind === 'open' ? { ...action, kind: 'reach' } : action,
    );
  const order = asOrder(text);
  // A search is submitted already.
  const submitsSearch = setting.previous?.intents.at(-1)?.kind === 'search' && submitting(order);
  if (submitsSearch || (/^the page (?:loads|has loaded|is loaded)$/i.test(text) && !setting.expected))
    return [{ kind: 'settle' }];
  const soft = softLead(order)?.statement;
  const statement = checkLead(order)?.statement ?? (soft && (isStatement(soft) || personal(soft)) ? soft : undefined);
  if (statement) return readCheck(statement);
  if (
    setting.expected ||
    personal(order) ||
    (/^(?:the|an?|no) /.test(text) && order === text) ||
    (isStatement(text) && !isOrder(order))
  )
    return readCheck(text);
  return readAction(order);
}

/** Moves a leading "in the row for Ada" behind the element that it is about. */
function scoped(intent: Intent, scope: string): Intent {
  const place = scope.replace(PREPOSITION, '');
  if (/^the (?:\w+ )?page$/i.test(place)) return intent;
  if (intent.kind === 'property')
    return {
      ...intent,
      target: `${intent.target} ${scope}`,
      otherwise: intent.otherwise.map((check) => scoped(check, scope) as Check),
    };
  if ('target' in intent && intent.target) return { ...intent, target: `${intent.target} ${scope}` };
  if (['fill', 'choose', 'search', 'upload', 'press', 'count', 'sorted'].includes(intent.kind))
    return { ...intent, target: place } as Intent;
  throw new UnclearStep(`"${scope}" does not fit the rest of the step.`);
}
