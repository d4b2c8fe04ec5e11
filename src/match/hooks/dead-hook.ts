import { type Hook, matchesHook, printHook, type WrittenHook } from '../../model/hook.js';

/** A step that passes where a hook matches nothing. Hooks are named as `printHook` gives them. */
export interface NegativeCheck {
  readonly hooks: readonly WrittenHook[];
  readonly matchedWhenGreen: readonly string[];
  /** The hooks that were re-found, and for which the check held there. */
  readonly checkedElsewhere: readonly string[];
  /** It only chooses a branch, as `if (await banner.isVisible())` does. */
  readonly isCondition: boolean;
}

export const unseenAmong = (hooks: readonly WrittenHook[], seen: readonly Hook[]): WrittenHook[] =>
  hooks.filter((hook) => !seen.some((other) => matchesHook(hook, other)));

/** The first hook on which the check could no longer fail. `seen` were on the page in this run. */
export function deadHookOf(
  { hooks, matchedWhenGreen, checkedElsewhere, isCondition }: NegativeCheck,
  seen: readonly Hook[],
  inCode: readonly string[],
): WrittenHook | undefined {
  return unseenAmong(hooks, seen).find((hook) => {
    const name = printHook(hook);
    if (checkedElsewhere.includes(name)) return false;
    // A style for a class may outlive the class, so code speaks only for a hook that was never on the page.
    const hasMatched = matchedWhenGreen.includes(name);
    return isCondition ? hasMatched && !inCode.includes(name) : hasMatched || !inCode.includes(name);
  });
}

/** `lines` are a probe's own and the next. A branch that throws or asserts makes a check of its condition. */
export function onlyChoosesBranch([own = '', next = '']: readonly string[]): boolean {
  const branch = /[;}]\s*$/.test(own) ? own : `${own}\n${next}`;
  return /\b(?:if|while)\s*\(/.test(own) && !/\b(?:throw|expect|assert)\b/.test(branch);
}
