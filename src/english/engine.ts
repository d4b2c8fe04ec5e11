// All that routes and authoring use of plain English: reading sentences and lists, and performing steps on a page.
export { columnOf, isColumnHeader } from './ground/cells.js';
export { isInNotice, possibleCollections, tableAround } from './ground/collections.js';
export { itemAround, linkOf, titleOf } from './ground/items.js';
export { type Intent, isCheck, UnclearStep } from './read/intent.js';
export { hasQuotation, isQuoted, quotationsIn, quote, unquote } from './read/quotes.js';
export { readSteps, type Step } from './read/read-steps.js';
export { stepsOfCase, testsOf } from './read/read-tests.js';
export { newUniqueWord, UNIQUE } from './read/unique-word.js';
export { ordinalWord, variablesIn } from './read/values.js';
export { NothingFits } from './resolve/explain.js';
export { expectedText } from './resolve/patterns.js';
export { lookAt } from './run/look.js';
export { performAction, performCheck, type Surroundings } from './run/perform-step.js';
export { CONDITION_MS } from './run/looks.js';
export { needsSettledPage, type Resolution } from './run/resolution.js';
export { EnglishSession, type SessionOptions } from './run/session.js';
export { callFrom, type RunSteps, type TestFunction } from './run/test-function.js';
