import type { Candidate } from '../../model/fingerprint.js';
import { sharesId } from '../identity.js';
import { related } from '../names.js';
import { wordingOf } from '../similarity.js';
import { doubt, isKnownByPlace, type Rule, veto } from '../sought.js';
import { holds, tightTexts } from './context.js';

export const anotherRecord: Rule = (candidate, sought) => {
  const { item, position } = sought.fingerprint;
  if (!item || (item.own && isKnownByPlace(sought))) return undefined;
  const texts = candidate.item?.texts ?? (item.own ? [wordingOf(candidate)] : tightTexts(candidate));
  if (!item.texts.every((text) => holds(texts, text)) && !holds(texts, item.texts.join(' ')))
    return veto('another-item');
  return item.vague && !sought.pinned && !position ? doubt('unidentifiable') : undefined;
};

/** The remembered element stood alone, and the candidate belongs to a row or card that it had nothing to do with. */
export const joinedRecord: Rule = (candidate, { fingerprint }) => {
  const { item } = candidate;
  if (fingerprint.item || !item || item.own || sharesId(fingerprint, candidate)) return undefined;
  const { near = [], label = [], sections = [], name = [], role, hostRole } = fingerprint;
  const known = [near, label, sections, name].flat();
  const isAction = role === 'button' || role === 'checkbox' || hostRole === 'button';
  const mayActOnIt = isAction || (isRowOrCard(candidate) && role !== 'link' && hostRole !== 'link');
  return mayActOnIt && !item.texts.some((text) => known.some((other) => related(other, text)))
    ? doubt('another-item')
    : undefined;
};

const isRowOrCard = ({ item }: Candidate): boolean => /^(?:tr|li|article)\b/.test(item?.outline ?? '');
