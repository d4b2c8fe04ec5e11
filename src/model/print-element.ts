import type { ElementFacts, LookAlike } from './fingerprint.js';
import { plainText } from './plain-text.js';

const MAX_LENGTH = 60;

function quoted(text: string): string {
  const plain = plainText(text);
  return `"${plain.length > MAX_LENGTH ? `${plain.slice(0, MAX_LENGTH - 1)}…` : plain}"`;
}

/** Such as `button "Delete"`. */
export function printElement({ role, tag, name, text, label, icon, collection }: LookAlike): string {
  const kind = plainText(role ?? `<${tag}>`);
  if (collection) return `${kind} elements ${quoted(collection.texts.join(', '))}`;
  const wording = name || text;
  const iconName = icon?.find((part) => !part.startsWith('#'));
  const what = wording
    ? ` ${quoted(wording)}`
    : icon
      ? ` with ${iconName ? `the ${quoted(iconName)}` : 'an'} icon`
      : '';
  return `${kind}${what}${label && label !== wording ? ` beside ${quoted(label)}` : ''}`;
}

/** Such as `button "Delete" in the item "Bob"`. */
export function printElementInContext(facts: ElementFacts): string {
  const [item] = facts.item?.own ? [] : (facts.item?.texts ?? []);
  const [section] = facts.sections ?? [];
  const place =
    item && ![section, facts.label, facts.name].includes(item)
      ? `the item ${quoted(item)}`
      : facts.dialog
        ? `the dialog ${quoted(facts.dialog)}`
        : section && quoted(section);
  return printElement(facts) + (place ? ` in ${place}` : '');
}
