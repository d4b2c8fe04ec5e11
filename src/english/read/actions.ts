import { LIST } from './clauses.js';
import { UnclearStep, type Action, type Gesture, type Written } from './intent.js';
import { cutsAt, hasQuotation, isQuoted, mask, shape, splitAt, unquote, type Groups, type Shape } from './quotes.js';
import { keyNamed, NUMBER, numberOf, typed, written } from './values.js';

type Rule = readonly [Shape, (groups: Groups) => Action | readonly Action[] | undefined];

const rule = (source: string, read: Rule[1]): Rule => [shape(source), read];
const gesture = (verbs: string, kind: Gesture): Rule =>
  rule(`(?:${verbs}) (?<target>.+)`, ({ target = '' }) => ({ kind, target }));

const GO =
  '(?:go|navigate|browse|head|return|switch|get)(?: back| over)? to|visit|open(?: up)?|load|launch|start (?:at|on|from)';
const TYPE = 'type(?: in)?|enter|input|write|put|key in|paste|insert|provide|specify|fill(?: in| out)?';
const NOTHING_DONE =
  "(?:without|do not|don't) (?:fill|enter|typ|chang|select|choos|tick)(?:e|ing)?(?: in| out)? (?:anything|any \\w+|the form)(?: in| else)?";
const PURPOSE = '(?:,? (?:in order )?to \\w+.*|,? so .+)?';
const ADDRESS =
  /^(?:https?:\/\/|\.?\/|localhost\b|\$\{)\S*$|^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|dev|app|test|html?)(?:[:/?#]\S*)?$/i;

/** In order: the first that fits and reads wins. */
const RULES: readonly Rule[] = [
  rule(
    `(?:leave|keep) (?:(?:everything|all|the (?:rest|form|others)|.+ fields|every field)(?: else)? (?:empty|blank)|.+ (?:as (?:it is|they are|is)|unchanged|untouched|alone|at (?:its|their|the) defaults?(?: values?)?)|the defaults?(?: \\w+)?)|do nothing|${NOTHING_DONE}`,
    () => ({ kind: 'settle' }),
  ),
  rule('leave (?<target>.+) un(?:ticked|checked)', ({ target = '' }) => ({ kind: 'untick', target })),
  rule(
    `(?:remember|memori[sz]e|note(?: down)?|(?:make|take) (?:a )?note of|(?:record|store)(?=.* as )) (?<target>(?:the|its) .+?|.+?'s .+?)(?: as (?:the )?(?<name>.+)| for later)?`,
    ({ target = '', name }) => ({
      kind: 'note',
      target,
      name: unquote(name ?? target.replace(/^(?:the|its) /i, '')).replace(/^\$|[{}]/g, ''),
    }),
  ),
  rule(
    "(?:go|navigate) back(?: to the previous page| a page| in the browser)?|(?:click|press|use) (?:on )?the browser(?:'s)? back(?: button)?",
    () => ({ kind: 'goBack' }),
  ),
  rule('(?:go|navigate) forward', () => ({ kind: 'goForward' })),
  rule('reload|refresh|(?:reload|refresh) (?:the )?(?:page|browser|app)', () => ({ kind: 'reload' })),
  rule('(?:switch|go|move) to the (?:new|other|newly opened) (?:tab|window)', () => ({ kind: 'switchTab' })),
  rule('wait (?:for|until) (?:the )?page (?:to |is |has )?(?:fully |finish(?:ed|es)? )?load(?:s|ed|ing)?', () => ({
    kind: 'settle',
  })),
  rule(
    `(?:wait|pause)(?: for)? (?<count>[\\d.]+|a|${NUMBER}) ?(?<unit>s|secs?|seconds?|ms|milliseconds?)`,
    ({ count = '', unit = '' }) => ({
      kind: 'pause',
      milliseconds: (count === 'a' ? 1 : numberOf(count)) * (/^m/i.test(unit) ? 1 : 1000),
    }),
  ),
  rule(
    `(?:${GO}) (?:the )?(?:home ?page|(?:start|landing|main|front) page|(?:web ?)?site|app|application|page|browser)|go home`,
    () => ({
      kind: 'goto',
      value: { text: '', quoted: false },
    }),
  ),
  rule(
    `(?:${GO}) (?:.*?(?:url|address|page|path|site|app|\\bat):? )?\\(?(?<address>QUOTE|[^\\s)]+)\\)?(?: page)?`,
    ({ address = '' }) => {
      const value = written(address.replace(/^<(.*)>$/, '$1'));
      return ADDRESS.test(value.text) ? { kind: 'goto', value } : undefined;
    },
  ),
  rule('(?:sign|log) ?(?:in|on) (?:as|with|using) (?<user>.+?),? (?:with|and|using|/) (?<password>.+)', signIn),
  rule('(?:search|look) (?:in |within )?(?<target>the .+?|\\w+) for (?<value>.+)', search),
  rule('use (?<target>.+?) to (?:search for|find|look up) (?<value>.+)', search),
  rule(
    '(?:search(?: for)?|look (?:for|up)):? (?<value>.+?)(?: (?:in|using|with|from|via) (?<target>the .+|search.*))?',
    search,
  ),
  rule(
    '(?:press|hit|push|tap|type)(?: on)? (?:the )?(?<key>.+?)(?<named> key)?(?: (?<times>twice|\\w+ times))?(?: (?:in|on|inside) (?<target>.+)| to \\w+.*)?',
    press,
  ),
  gesture('double[ -]?(?:click|tap)(?: on)?', 'dblclick'),
  gesture('right[ -]?click(?: on)?', 'rightclick'),
  rule(
    `(?:click|tap|press|hit|push)(?: on)? (?<target>.+?) (?<times>twice|once(?: more| again)?|\\w+ (?:more )?times|a second time)${PURPOSE}`,
    ({ target = '', times = '' }) =>
      repeated({ kind: 'click', target }, /^once|second/i.test(times) ? 'one' : times.replace(' more', '')),
  ),
  rule(`(?:click(?: on)?|${GO}) (?<path>.+ [>›»] .+)`, ({ path = '' }) =>
    splitAt(path, /\s[>›»]\s/g).map((target) => ({ kind: 'open', target })),
  ),
  gesture('(?:click|tap|press|hit|push)(?: on| in| into| inside)?:?', 'click'),
  gesture(
    'hover(?: over| on)?|mouse ?over|point (?:at|to)|move the (?:mouse|pointer|cursor) (?:over|to|onto)',
    'hover',
  ),
  rule('scroll (?:down|(?:down )?to the (?:bottom|end)(?: of the page)?)', () => ({
    kind: 'scroll',
    target: '`css=body :visible >> nth=-1`',
  })),
  rule('scroll (?:up|(?:up |back )?to the top(?: of the page)?)', () => ({
    kind: 'scroll',
    target: '`css=body :visible >> nth=0`',
  })),
  gesture('scroll(?: down| up)? to', 'scroll'),
  gesture('focus(?: on)?', 'focus'),
  rule('drag(?: and drop)? (?<target>.+?) (?:on ?to|into|to|over) (?<onto>.+)', ({ target = '', onto = '' }) => ({
    kind: 'drag',
    target,
    onto,
  })),
  rule(
    '(?:upload|attach) (?:the |a )?(?:file |image |photo |document )?(?<value>QUOTE|\\S+\\.\\w+)(?: file)?(?: (?:to|into|in|as|using|via|with|for) (?<target>.+))?',
    ({ value = '', target }) => ({
      kind: 'upload',
      value: written(value),
      target,
    }),
  ),
  rule('(?:turn|switch|toggle) (?<target>.+) (?<side>on|off)', toggle),
  rule('(?:turn|switch|toggle) (?<side>on|off) (?<target>.+)', toggle),
  rule(
    'mark (?<target>.+?) (?:as )?(?<undone>not |in|un)?(?:done|complete|completed|finished)',
    ({ target = '', undone }) => ({
      kind: undone ? 'untick' : 'tick',
      target,
    }),
  ),
  gesture('un-?tick|un-?check|deselect|unselect', 'untick'),
  gesture('tick(?: off)?|check(?! ?out\\b| in$)(?: off)?', 'tick'),
  rule(
    '(?:clear|empty)(?: out)? (?<target>.+ (?:field|box|input|bar|area)(?: .+)?)|leave (?<left>.+) (?:empty|blank)',
    ({ target, left = '' }) => ({
      kind: 'clear',
      target: target ?? left,
    }),
  ),
  rule(
    'put (?<what>it|that|them|the .+?) (?:in|into) (?<where>(?:the|my) (?:\\w+ )?(?:cart|basket|bag|trolley|wish ?list))',
    ({ what, where }) => ({ kind: 'perform', target: `add ${what} to ${where}` }),
  ),
  rule('(?:select|choose|pick) (?<rest>.+)', chooseAll),
  rule('(?:fill(?: in| out)?|complete) the (?:\\w+ )?form(?: with:?|:) (?<rest>.+)', ({ rest }) =>
    fillAll({ verb: 'fill', rest }),
  ),
  rule('(?:sort|order) (?:.+ )?by (?<value>QUOTE)', ({ value = '' }) => ({
    kind: 'perform',
    target: `sort by ${value}`,
  })),
  rule(`(?<verb>${TYPE}|set|change|update|replace|increase|decrease|reduce):? (?<rest>.+)`, fillAll),
  gesture(`${GO}|follow`, 'open'),
  rule('(?<target>[a-z ]+): (?<value>.+)', ({ target, value = '' }) => ({ kind: 'fill', target, value: typed(value) })),
];

const withNothingDone = shape(`(?<action>.+?),? ${NOTHING_DONE}`);

/** What no rule reads is something to achieve, and the page has to have a control for it. */
export function readAction(sentence: string): readonly Action[] {
  const text = withNothingDone(sentence)?.action ?? sentence;
  for (const [fits, read] of RULES) {
    const groups = fits(text);
    const actions = groups && read({ ...groups, text });
    if (actions) return [actions].flat();
  }
  return [{ kind: 'perform', target: text }];
}

function toggle({ target = '', side = '' }: Groups): Action {
  return { kind: side.toLowerCase() === 'on' ? 'tick' : 'untick', target };
}

function search({ value = '', target }: Groups): Action {
  const [, quoted] = /^(?:an?|the)(?: \w+){0,2} (["“'‘`].*)$/.exec(value) ?? [];
  return { kind: 'search', value: typed(quoted ?? value.replace(/^(?:an?|the|some) /i, '')), target };
}

function signIn({ user = '', password = '' }: Groups): Action[] {
  const bare = (phrase: string): string =>
    phrase.replace(/^(?:the )?(?:user ?name|user|e-?mail(?: address)?|password) (?!from |in )/i, '');
  return [
    { kind: 'fill', target: 'the username field', value: typed(bare(user)) },
    { kind: 'fill', target: 'the password field', value: typed(bare(password)) },
    { kind: 'perform', target: 'sign in' },
  ];
}

function press({ key: name = '', named, times, target, text = '' }: Groups): Action[] | undefined {
  const key = keyNamed(name);
  // "press Delete" and "press Home" more often mean a button.
  const couldBeButton = /^(?:delete|home|end|up|down|left|right|option|.)$/i.test(unquote(name));
  if (!key || (!named && (couldBeButton || /^(?:type|tap)/i.test(text)))) return undefined;
  return repeated({ kind: 'press', key, target }, times);
}

function repeated(action: Action, times = 'one'): Action[] | undefined {
  const count = /^twice$/i.test(times) ? 2 : numberOf(times.replace(/ times$/i, ''));
  return count > 0 && count <= 100 ? Array.from({ length: count }, () => action) : undefined;
}

/** "select Red from Colour and L from Size" is two steps. */
function chooseAll({ rest = '' }: Groups): Action[] {
  const parts = splitAt(rest, LIST).map(choose);
  return parts.every((part) => 'target' in part) ? parts : [choose(rest)];
}

function choose(rest: string): Action {
  const cuts = cutsAt(rest, /\s(?:from|in|as|for|under|on)\s/gi);
  const cut =
    cuts.find(({ at }) => at === 'from') ?? cuts.find(({ after }) => /^the |^["“'‘]/i.test(after)) ?? cuts.at(-1);
  return cut
    ? { kind: 'choose', value: written(cut.before), target: cut.after, uncut: rest }
    : { kind: 'choose', value: written(rest) };
}

/** "enter Ada in First name and Lovelace in Last name" is two steps. */
function fillAll({ verb = '', rest = '' }: Groups): Action[] | undefined {
  const parts = splitAt(rest, LIST).map((part) => fieldAndValue(verb, part));
  // "name Mallet and price 8" is left whole, for the page to divide.
  const whole =
    fieldAndValue(verb, rest) ??
    (/^fill/i.test(verb) && /^\S+ .*[\dA-Z]/.test(rest) && parts.length > 1 ? { value: `the ${rest}` } : undefined);
  const pairs = parts.every((part) => part?.target) ? parts : [whole];
  if (!whole && /^fill/i.test(verb))
    throw new UnclearStep('it does not say what to type. Write it like: fill in Email with "ada@example.com".');
  // "enter the quantity 3" may name its field, which only the page can tell.
  const valueOf = ({ target, value = '' }: { target?: string; value?: string } = {}): Written =>
    !target && /^the [a-z ]+ [^a-z\s]/.test(value) && !hasQuotation(value) ? written(value) : typed(value);
  return whole && pairs.map((pair) => ({ kind: 'fill', target: pair?.target, value: valueOf(pair) }));
}

const fieldThenQuote = shape(
  '(?<target>(?!the (?:text|value|words?|number) ").+?)(?::| =| as| of)? (?<value>QUOTE|\\$\\S+|\\S+@\\S+)',
);

function fieldAndValue(verb: string, text: string): { target?: string; value: string } | undefined {
  const setting = /^(?:set|change|update|replace|increase|decrease|reduce)$/i.test(verb);
  if (setting || /^fill/i.test(verb)) {
    const [cut] = cutsAt(text, setting ? /\s(?:to|with|=)\s/gi : /\s(?:with|=)\s|:\s/gi);
    if (cut) return { target: cut.before, value: cut.after };
    if (setting) return undefined;
  }
  const cuts = cutsAt(text, /\s(?:in ?to|in|inside|as|for|on|to|under)\s/gi);
  const cut =
    cuts.find(({ before }) => mask(before).endsWith('"')) ??
    cuts.find(({ at }) => at === 'into') ??
    cuts.find(({ at, after }) => /^(?:in|as)$/.test(at) && /^the /i.test(after)) ??
    cuts.find(({ at }) => at === 'in') ??
    cuts.find(({ at }) => at === 'as' || at === 'for');
  // "enter the email as ada@example.com" names the field first.
  if (cut?.at === 'as' && !written(cut.before).quoted && (isQuoted(cut.after) || /^the /i.test(cut.before)))
    return { target: cut.before, value: cut.after };
  if (cut && !(cut.at === 'in' && written(text).variable && /^[A-Z_\d$]+$/.test(cut.after)))
    return { value: fieldThenQuote(cut.before)?.value ?? cut.before, target: cut.after };
  const named = fieldThenQuote(text);
  if (named?.value) return { target: named.target, value: named.value };
  return /^fill/i.test(verb) ? undefined : { value: text };
}
