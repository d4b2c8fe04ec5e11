/** One look compares the same few texts hundreds of times. Past `limit` answers, all are forgotten. */
export function memoize<Answer>(compute: (text: string) => Answer, limit = 5_000): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    if (answers.size > limit) answers.clear();
    const answer = answers.get(text) ?? compute(text);
    answers.set(text, answer);
    return answer;
  };
}
