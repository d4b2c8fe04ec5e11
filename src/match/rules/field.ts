import { doubt, type Rule, veto } from '../sought.js';

export const wrongKindOfField: Rule = ({ accepts }, { use, fingerprint }) => {
  // Keys go to whatever has the focus, so the remembered role says what they need.
  const needs =
    use.needs ?? (use.kind === 'action' && /^(?:text|search)box$/.test(fingerprint.role ?? '') ? 'text' : undefined);
  return needs && needs !== 'pointer' && needs !== accepts ? veto('cannot-act') : undefined;
};

/** Typing proves nothing about where the text goes, and a form that posts itself sends it under the field's name. */
export const postedUnderAnotherName: Rule = ({ attributes = {}, isPosted }, { fingerprint, use }) => {
  const [before, now = ''] = [fingerprint.attributes?.['name'], attributes['name']];
  const isRenamed = before !== undefined && !before.includes('{{') && before !== now;
  return use.kind === 'action' && isPosted && isRenamed ? doubt('field-renamed') : undefined;
};
