/** Whether a text is made of the beginnings of words that follow each other, as initials and user names are. */
export function isAbbreviation(text: string, words: readonly string[]): boolean {
  const begins = (rest: string, index: number): boolean => {
    const word = words[index]?.toLowerCase() ?? '';
    for (let length = 1; length <= rest.length && word[length - 1] === rest[length - 1]; length++)
      if (length === rest.length || begins(rest.slice(length), index + 1)) return true;
    return false;
  };
  const letters = text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return /\p{L}/u.test(letters) && words.some((_, index) => begins(letters, index));
}
