import type { RouteApi } from '../model/route-api.js';
import { identify } from './inventory.js';
import { notices } from './notices.js';
import { pagerOf, scrollToEnd } from './pager.js';
import { valueAround } from './qualifiers.js';
import { choices, read, recordTitle, rowOf } from './read.js';
import { elementsOf, refOf } from './refs.js';
import { rows } from './row-notices.js';
import { ageOf, stamp } from './stamps.js';

const onElement = <Answer>(ref: number, ask: (element: Element) => Answer): Answer | null => {
  const [element] = elementsOf(ref);
  return element?.isConnected ? ask(element) : null;
};

export const routeApi: RouteApi = {
  notices,
  rows,
  recordTitle,
  choices: (_, ref) => onElement(ref, choices),
  pagerOf: (_, ref) => onElement(ref, pagerOf),
  scrollToEnd: (_, ref) => onElement(ref, scrollToEnd),
  valueAround: (_, ref) => onElement(ref, (element) => refOf(valueAround(element))),
  identify: (_, refs) => refs.map((ref) => onElement(ref, identify)),
  read: (_, ref) => onElement(ref, read),
  rowOf: (_, ref) => onElement(ref, rowOf),
  ageOf: (_, ref) => onElement(ref, ageOf),
  stamp(_, step) {
    stamp(step);
    return null;
  },
};
