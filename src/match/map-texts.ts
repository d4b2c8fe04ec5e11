/** Fields that hold our own vocabulary, not text from a page or a test. */
const STRUCTURAL = new Set([
  'tag',
  'role',
  'hostRole',
  'landmark',
  'method',
  'grouping',
  'accepts',
  'field',
  'error',
  'language',
  'flags',
  'phase',
  'action',
  'source',
  'reason',
  'at',
]);

/** A copy of plain data with every text changed, and without empty fields. An empty `dialog` has a meaning, and stays. */
export function mapTexts<T>(
  value: T,
  change: (text: string, field: string, holder: { readonly role?: unknown; readonly hostRole?: unknown }) => string,
  field = '',
  holder: object = {},
): T {
  if (typeof value === 'string') return change(value, field, holder) as T;
  if (Array.isArray(value)) return value.map((entry: unknown) => mapTexts(entry, change, field, holder)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value as Record<string, unknown>)
    .map(([name, entry]) => [name, STRUCTURAL.has(name) ? entry : mapTexts(entry, change, name, value)] as const)
    .filter(([name, entry]) => !isEmpty(entry) || (entry !== undefined && KEPT_EMPTY.has(name)));
  return Object.fromEntries(entries) as T;
}

const KEPT_EMPTY = new Set([
  'dialog',
  'args',
  'texts',
  'candidates',
  'remainingTexts',
  'lookAlikes',
  'steps',
  'ruledOut',
  'effect',
  'firstReads',
  'flags',
  'path',
]);

const isEmpty = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === '' ||
  (typeof value === 'object' && Object.keys(value).length === 0);
