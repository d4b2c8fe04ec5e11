import type { RouteApi } from '../model/route-api.js';
import { identify } from './inventory.js';
import { choices, complaints, read, rowOf } from './read.js';
import { elementsOf } from './refs.js';
import { ageOf, stamp } from './stamps.js';

const onElement = <Answer>(ref: number, ask: (element: Element) => Answer): Answer | null => {
  const [element] = elementsOf(ref);
  return element?.isConnected ? ask(element) : null;
};

export const routeApi: RouteApi = {
  choices,
  complaints,
  identify: (_, refs) => refs.map((ref) => onElement(ref, identify)),
  read: (_, ref) => onElement(ref, read),
  rowOf: (_, ref) => onElement(ref, rowOf),
  ageOf: (_, ref) => onElement(ref, ageOf),
  stamp(_, step) {
    stamp(step);
    return null;
  },
};
