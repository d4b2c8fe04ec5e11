import { type Judged, reasonAgainst } from '../../match/match.js';
import { textSimilarity, wordingOf } from '../../match/similarity.js';
import { printElementInContext } from '../../model/print-element.js';
import { filled } from '../../match/mask-facts.js';
import { useOf } from '../browser/dispatch.js';
import { type Entry, entriesOf, nameEntries } from '../browser/look.js';
import type { Refs } from '../browser/refs.js';
import type { RouteContext } from '../browser/route-context.js';
import type { RouteStep } from '../route.js';

const MAX_CONTROLS = 12;

const KINDS: Readonly<Record<string, RegExp>> = {
  text: /^(?:textbox|searchbox|combobox|spinbutton|password)$/,
  option: /^(?:combobox|listbox)$/,
  tick: /checkbox|radio|switch/,
  file: /^upload$/,
  pointer: /^(?!text$|heading$|table$|dialog$|alert$|img$)/,
  read: /^(?:text|heading|alert|textbox)$/,
  table: /^table$/,
};

/** The elements now on the page that could serve a step, likeliest first. */
export async function controlsFor(
  context: RouteContext,
  refs: Refs,
  step: RouteStep,
  ranked: readonly Judged[],
): Promise<{ ref: string; element: string }[]> {
  const use = useOf(step.call);
  const kinds = KINDS[step.output ? (step.output.columns ? 'table' : 'read') : (use.needs ?? '')] ?? /./;
  const remembered = step.target && filled(context.readOptions, step.target.fingerprint);
  const judgementOf = ({ ref }: Entry): Judged | undefined => ranked.find(({ candidate }) => candidate.ref === ref);
  const merit = (entry: Entry): number => {
    const judged = judgementOf(entry);
    const isRuledOut = /^(?:name-conflicts|look-alike|another-item|another-column)$/.test(
      judged ? reasonAgainst(judged) : '',
    );
    const hasFigure = !!step.output?.shape?.includes('#') && /\d/.test(entry.wording);
    const likeness = judged?.score ?? (remembered ? textSimilarity(wordingOf(remembered), entry.wording) / 2 : 0);
    return likeness + Number(hasFigure) / 2 - Number(isRuledOut) / 2;
  };
  const all = await entriesOf(context);
  const best = all
    .filter(({ kind }) => kinds.test(kind))
    .map((entry) => ({ entry, merit: merit(entry) }))
    .sort((a, b) => b.merit - a.merit)
    .slice(0, MAX_CONTROLS)
    .map(({ entry }) => entry);
  const names = await nameEntries(refs, best);
  const print = (entry: Entry): string => {
    const candidate = judgementOf(entry)?.candidate;
    const column = candidate?.column ? `, column "${candidate.column}"` : '';
    return candidate ? printElementInContext(context.settings.secrets.hideIn(candidate)) + column : entry.printed;
  };
  return best.map((entry) => ({ ref: names.get(entry) ?? '', element: print(entry) }));
}
