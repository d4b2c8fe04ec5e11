import { newUniqueWord, UNIQUE } from '../../english/engine.js';

/**
 * The words that exploring types into its records, one for each visit. They tell its records from everybody else's, and
 * those of this visit from what earlier ones left, which no case may rely on.
 */
export class Marks {
  readonly #used: string[];

  constructor(first = newUniqueWord()) {
    this.#used = [first];
  }

  get current(): string {
    return this.#used.at(-1) as string;
  }

  renew(): void {
    this.#used.push(newUniqueWord());
  }

  /** Whether the text has any of them, in any case. */
  areIn(text: string | undefined): boolean {
    return this.#used.some((mark) => text?.toLowerCase().includes(mark));
  }

  isCurrentIn(text: string | undefined): boolean {
    return text?.includes(this.current) === true;
  }

  /** A case could not say this text, since its own word will never be in it. */
  isLeftOver(text: string | undefined): boolean {
    return this.areIn(text?.replaceAll(this.current, ''));
  }

  /** What was worked out in an earlier visit, as it holds in this one. */
  asCurrent(text: string): string {
    return this.#replacedBy(this.current, text);
  }

  asVariable(text: string): string {
    return this.#replacedBy(`{{${UNIQUE}}}`, text);
  }

  #replacedBy(word: string, text: string): string {
    return text.replace(new RegExp(this.#used.join('|'), 'g'), word);
  }
}
