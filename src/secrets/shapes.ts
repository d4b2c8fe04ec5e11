// What gives a key, token, account number or e-mail address away, though no test handed it over.

const EMAIL = '[\\p{L}\\p{N}._%+-]{1,64}(?:@|%40)[\\p{L}\\p{N}-]+(?:\\.[\\p{L}\\p{N}-]+)*\\.\\p{L}{2,}';
const IBAN = '\\b[A-Z]{2}\\d\\d(?:[ -]?[A-Z\\d]{4}){2,7}(?:[ -]?[A-Z\\d]{1,3}\\b)?';
/** Card, telephone and account numbers, in groups or not. */
const LONG_NUMBER = '(?<![\\d.,])\\d(?:[ .-]?\\d){7,}';
/** Such as a licence key. */
const GROUPED_KEY = '\\b[A-Z\\d]{3,}(?:-[A-Z\\d]{3,}){2,}\\b';
const SIGNED_TOKEN = '\\beyJ[\\w-]{8,}(?:\\.[\\w-]+)*';
/** Keys that say what they are, such as `sk_live_…` and `api-key-…`. */
const PREFIXED_KEY = '\\b(?:[a-z]{2,5}[_-](?:live|test|prod)|key|token|secret)[_-][A-Za-z\\d]{16,}';
const CERTAIN = new RegExp([EMAIL, SIGNED_TOKEN, PREFIXED_KEY, IBAN, GROUPED_KEY, LONG_NUMBER].join('|'), 'gu');
/** A token may be broken up by the symbols of base64. */
const RUN = /[A-Za-z\d][A-Za-z\d+/_-]{7,}/g;

/** Two consonants, one of them rare, other than the pairs that words in Latin script do have. */
const ODD_PAIR =
  /(?=[qjxzvw][^aeiouy]|[^aeiouy][qjxzvw])(?![stdkhzrlnp]w|w[hrnslb]|[tscrnlz]z|z[tlnc]|x[tpchl]|[lrndsk]v|vr|[nbdskl]j|j[kdn]|[sc]q|nx)/g;
const CAMEL_PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

/** How many things about a run of letters and digits a word, or words joined in camel case, would not have. */
export function oddnessOf(run: string): number {
  const parts = run.match(CAMEL_PART) ?? [];
  const inPart = (part: string): number => {
    const lower = part.toLowerCase();
    const isStub = parts.length > 2 && (part.length === 1 || (part !== part.toUpperCase() && !/[aeiouy]/.test(lower)));
    return (lower.match(ODD_PAIR)?.length ?? 0) + (lower.match(/[^aeiouy]{6}/g)?.length ?? 0) + Number(isStub);
  };
  const digitsInside = run.match(/[A-Za-z]\d+(?=[A-Za-z])/g)?.length ?? 0;
  return parts.reduce((sum, part) => sum + inPart(part), digitsInside);
}

/** The longer a run is, the less it takes: few words have twenty letters. */
function isToken(run: string): boolean {
  if (run.length < 8) return false;
  const parts = run.match(CAMEL_PART) ?? [];
  const oddness = oddnessOf(run);
  const hasLongPart = parts.some(({ length }) => length >= 16);
  const mixesCases = parts.length > 2 && /[a-z][A-Z]{6,}[a-z]/.test(run);
  if (run.length >= 20 && (mixesCases || parts.some(({ length }) => length >= 24))) return true;
  if (run.length >= 16 && (/\d{4}/.test(run) || (hasLongPart && oddness >= 1))) return true;
  return oddness >= (run.length >= 12 ? 2 : 3) + Number(parts.length > 2 && !/\d/.test(run));
}

/** Changes whatever is shaped like something private. Placeholders are passed over. */
export const replacePrivateShapes = (text: string, change: (found: string) => string): string =>
  outsidePlaceholders(
    outsidePlaceholders(text, (part) => part.replace(CERTAIN, (found) => change(found))),
    (part) =>
      part.replace(RUN, (run) => {
        const parts = run.split(/([+/_-]+)/);
        const [first, last] = [parts.findIndex(isToken), parts.findLastIndex(isToken)];
        if (first < 0)
          return run.length >= 20 && parts.filter((each) => oddnessOf(each) > 1).length > 1 ? change(run) : run;
        // The short ends of a broken-up token are part of it, and the words of `row-…-edit` are not.
        const isWord = (each: string): boolean => /^[A-Z]?[a-z]*$|^[+/_-]+$/.test(each);
        const from = parts.findIndex((each, at) => at === first || !isWord(each));
        const to = parts.findLastIndex((each, at) => at === last || !isWord(each)) + 1;
        return parts.slice(0, from).join('') + change(parts.slice(from, to).join('')) + parts.slice(to).join('');
      }),
  );

export const hasPrivateShape = (text: string): boolean => replacePrivateShapes(text, () => '') !== text;

const outsidePlaceholders = (text: string, change: (part: string) => string): string =>
  text
    .split(/(\{\{[\w#*.-]+\}\})/)
    .map((part, index) => (index % 2 ? part : change(part)))
    .join('');
