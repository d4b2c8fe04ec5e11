const SECRET_FIELD =
  /pass ?(?:word|code|phrase)|\bpasswd\b|\bpwd\b|secret|\btoken\b|(?:api|access|private|licen[cs]e) ?key|\bpin\b|\bcv[cv]\b/i;
/** On a page these are ordinary words, as in "Key account" and "Session title". */
const TECHNICAL_NAME =
  /token|passw|\bpass\b|key\b|\bkeys\b|auth(?!ors?\b)|(?<!as|po)sess|\bsig(?:nature)?\b|jwt|[cx]srf|nonce|credential|\bcard ?n(?:o\b|um)/i;

const inWords = (name: string): string => name.replace(/(?<=[a-z])(?=[A-Z])|[_.-]+/g, ' ');

/** Whether the label of a field says that it holds a secret. */
export const isSecretField = (label: string): boolean => SECRET_FIELD.test(inWords(label));

/** Whether the name of a cookie, header, query value, attribute or variable says that it may hold one. */
export const isSecretName = (name: string): boolean => isSecretField(name) || TECHNICAL_NAME.test(inWords(name));
