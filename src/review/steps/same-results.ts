import { getOrInsert } from '../../model/get-or-insert.js';
import { mapParts, within, type Fact, type Site } from '../../source/fact.js';
import { factsOf, plainStep, type PlainStep } from './plain-step.js';

/** Whether two calls differ only in fields of their objects that go by none of the names in `read`. */
function differsInUnread(before: Fact, after: Fact, read: ReadonlySet<string>): boolean {
  const fields = (call: Fact): Fact[] => within(call).filter(({ form }) => form === 'field');
  const keepsRead = (own: Fact, other: Fact): boolean =>
    fields(own).every(({ name, text }) => !read.has(name) || fields(other).some((field) => field.text === text));
  const isAlike = (part: Fact, index: number): boolean =>
    part.text === after.parts[index]?.text || (part.form === 'object' && after.parts[index]?.form === 'object');
  return (
    before.name === after.name &&
    before.parts.length === after.parts.length &&
    before.parts.every(isAlike) &&
    keepsRead(before, after) &&
    keepsRead(after, before)
  );
}

/**
 * A record that is made with one more field still has its `id`. The step that makes it is a finding, so the steps that
 * use another of its fields are compared as if it were unchanged. `origins` gives each changed action's old site.
 */
export function withOldResults(old: PlainStep, now: PlainStep, origins: ReadonlyMap<Site, Site>): PlainStep {
  const parts = within(...factsOf(now.written));
  if (!parts.some(({ site }) => site && origins.has(site))) return now;
  const read = new Set(parts.filter(({ form }) => form === 'member').map(({ name }) => name));
  const oldCalls = new Map(within(...factsOf(old.written)).map((part) => [part.form === 'call' && part.site, part]));
  const oldResultOf = (call: Fact): Fact | undefined => {
    const earlier = call.form === 'call' && call.site ? oldCalls.get(origins.get(call.site)) : undefined;
    return earlier && differsInUnread(earlier, call, read) ? earlier : undefined;
  };
  const rewritten = new Map<Fact, Fact>();
  function rewrite(value: Fact): Fact {
    if (value.parts.length === 0) return value;
    return getOrInsert(rewritten, value, () =>
      mapParts(value, (part) => (value.form === 'member' && oldResultOf(part)) || rewrite(part)),
    );
  }
  const { target, args, guards, options } = now.written;
  return plainStep({
    ...now.written,
    target: rewrite(target),
    args: args.map(rewrite),
    guards: guards.map(rewrite),
    options: new Map([...options].map(([name, value]) => [name, rewrite(value)])),
  });
}
