import { mask } from './quotes.js';

const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** Verbs that say how to use the browser. A clause that starts with one is an action, whatever follows. */
const GESTURES = words(`click tap press hit double-click right-click type enter fill choose pick tick untick uncheck
  hover navigate visit go put write drag scroll`);

/** Verbs that controls are named for. */
export const DEEDS = words(`accept acknowledge activate add agree allow apply approve archive assign attach authorize
  authorise ban block book browse buy calculate cancel change checkout choose clear close collapse complete compose confirm
  connect continue convert copy create deactivate decline decrease delete deny deselect disable discard disconnect dismiss
  download duplicate edit empty enable erase execute expand export filter finish follow generate hide import increase insert
  install invite join leave like load lock log login logout mark merge modify move mute open pause pay pin place play post
  preview print proceed publish purchase refresh refund register reject reload remove rename reopen reply request resend
  reset restore resume retry return revert revoke run save schedule search select send share show sign skip sort star start
  stop submit subscribe suspend switch sync toggle transfer try turn unblock undo unfollow unlock unpin unselect
  unsubscribe update upgrade upload view withdraw`);

const OTHERS = words(`check verify assert expect ensure validate make see observe notice wait look find input set use
  provide supply give focus double right mouse point launch head replace get bring key paste specify remember note keep`);

export const isVerb = (word: string): boolean => GESTURES.has(word) || DEEDS.has(word) || OTHERS.has(word);

const IRREGULAR: Readonly<Record<string, string>> = { went: 'go', gone: 'go', chose: 'choose', chosen: 'choose' };

/** "clicks", "clicked" and "clicking" as "click". */
function baseForm(word: string): string | undefined {
  const lower = word.toLowerCase();
  const stem = lower.replace(/(?:ed|ing|es)$/, '');
  const forms = [lower, lower.replace(/s$/, ''), `${stem}e`, stem, stem.slice(0, -1), stem.replace(/i$/, 'y')];
  return Object.hasOwn(IRREGULAR, lower) ? IRREGULAR[lower] : forms.slice(0, stem === lower ? 2 : 6).find(isVerb);
}

export const PERSON = String.raw`(?:i|we|you|they|he|she|(?:the |a )?(?:user|customer|visitor|shopper|admin))`;

export const CHECK_LEAD = String.raw`(?:verify|assert|expect|ensure|validate|make sure|observe|notice|see that|note that|check (?:that|if|whether|for)|confirm that)`;

const FINITE =
  /\s(?:is|are|was|were|isn't|aren't|should|shouldn't|must|will|has|have|does|doesn't|shows|says|reads|contains|displays|includes|equals|lists|appears?|disappears?|exists?|opens|closes|becomes|remains|stays|goes away|costs|comes (?:to|before|after|first|last)|increases|decreases|goes (?:up|down)|matches|starts with|ends with)(?=\s|$)/i;

/** Whether the text has a subject and a verb, such as "the cart is empty". */
export const isStatement = (text: string): boolean =>
  FINITE.test(mask(text).replace(/(?<=\s\S+\s.*)\b(?:that|which|whose \w+|where \w+) \w+/gi, ''));

const OBJECT_START = /^\S+\s+(?:the|an?|it|that|this|them|my|all|its)(?:\s|$)/i;

/** "save the draft" is an order; "Save button is disabled" is not. */
export function isOrder(text: string): boolean {
  const first = /^[\p{L}-]+(?=[\s:]|$)/u.exec(text)?.[0].toLowerCase() ?? '';
  if (GESTURES.has(first)) return true;
  if (isVerb(first)) return OBJECT_START.test(text) || !isStatement(text);
  return first !== '' && OBJECT_START.test(text) && !isStatement(text) && !PREPOSITION.test(text);
}

export const PREPOSITION = /^(?:in|inside|within|on|under|for|from|at|next to|beside|of|with|to|into|as|by)\s/i;

const ACTOR = new RegExp(
  String.raw`^${PERSON}(?:'ve| have| has| then| also| now| can| tr(?:y|ies) to)* (\S+)(.*)$`,
  'is',
);

/** "the user clicks Save" as "click Save". Any other text stays as it is. */
export function asOrder(text: string): string {
  const [, gerund = '', tail = ''] =
    /^(?:[a-z]+(?: (?:in|out|it|the [a-z]+))? by(?= (?:click|press|tapp|typ|enter|select|choos|tick|open|go|search|hitt)ing)|(?:start|begin|finish|continue) by|try) (\w+ing)(\s.*)$/is.exec(
      text,
    ) ?? [];
  if (baseForm(gerund)) return baseForm(gerund) + tail;
  const [, word = '', rest = ''] = ACTOR.exec(text.replace(/^(\w+)’/, "$1'")) ?? [];
  const verb = baseForm(word);
  if (verb && !isStatement(` ${rest}`.replace(/\s(?:that|the) .*/, ''))) return verb + rest;
  const [, third = '', object = ''] = /^(\p{L}+s)(\s.*)$/su.exec(text) ?? [];
  const base = baseForm(third);
  return base && !isStatement(text) && (GESTURES.has(base) || OBJECT_START.test(text)) ? base + object : text;
}
