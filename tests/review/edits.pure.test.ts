import { describe, expect, test } from 'vitest';
import { EDITS } from './edits.js';
import { outcome, PLACES, reviewFiles } from './support.js';

describe.each(Object.entries(PLACES))('%s', (_, place) => {
  describe.each(Object.entries(EDITS))('%s', (expected, edits) => {
    test.each(edits)('%s', (_name, before, after) => {
      const review = reviewFiles(place(before), place(after));
      expect(outcome(review), JSON.stringify(review.findings.map(({ message }) => message))).toBe(expected);
    });
  });
});
