import { isTemplate, type ResolvedAction, type ResolvedStep } from '../../model/resolved-step.js';
import { wordsOf } from '../../match/names.js';
import type { Candidate } from '../../model/fingerprint.js';
import { UserError } from '../../model/user-error.js';
import type { RouteContext } from '../browser/route-context.js';
import { isName, type RouteValues } from '../values.js';
import type { Secrets } from '../secrets.js';
import { isSecretField } from '../../secrets/secret-names.js';

const template = (name: string): { template: string } => ({ template: `\${${name}}` });

/** The call as the log keeps it, and as a route does: there, nothing that was typed remains. */
export function storedCall(
  { values, settings, page }: RouteContext,
  action: ResolvedAction,
  element: Candidate | undefined,
  parameter: string | undefined,
): { readonly call: ResolvedAction; readonly stored: ResolvedAction } {
  const { method, dialog } = action;
  const [value, ...rest] = action.args;
  const reply =
    typeof action.reply === 'string' ? storedReply(values, settings.secrets, action.reply, parameter) : undefined;
  const stored = (...args: ResolvedAction['args']): ResolvedAction => ({
    kind: 'action',
    method,
    args,
    dialog,
    reply,
    locator: element || !action.locator ? undefined : values.hideIn(action.locator),
  });
  if (
    method === 'press' &&
    typeof value === 'string' &&
    value.length === 1 &&
    element?.attributes?.['type'] === 'password'
  )
    throw new UserError('a password is not typed key by key. Use fill.');
  if (value !== undefined && isTemplate(value)) return { call: action, stored: stored(value, ...rest) };
  if (typeof value !== 'string' || value === '' || method === 'press')
    return { call: action, stored: stored(...values.hideIn(action.args)) };
  if (method === 'goto') values.noteAddress(value);
  if (method === 'goto')
    return {
      call: action,
      stored: withPath(stored(value), (path) => values.hide(path.replace(/(?<=\?.*)\+/g, '%20'))),
    };

  const { type, name: fieldName } = element?.attributes ?? {};
  const isSecret =
    type === 'password' || isSecretField(`${element?.name ?? ''} ${fieldName ?? ''}`) || settings.secrets.nameOf(value);
  if (method === 'fill' && isSecret) {
    const name = settings.secrets.adopt(value, page.url());
    values.setSecret(name, value);
    for (const [other, text] of values.parameters) if (text === value) values.parameters.delete(other);
    return { call: { ...action, args: [template(name)] }, stored: stored(template(name)) };
  }
  const declared = [...values.parameters].find(([name, text]) => text === value && !values.faint.has(name))?.[0];
  const name = parameter ?? declared ?? (method === 'fill' ? freeName(values, element) : undefined);
  if (!name) return { call: action, stored: stored(value, ...rest) };
  if ((values.named(name) ?? value) !== value)
    throw new UserError(`the parameter "${name}" has another value already. Choose another name.`);
  values.setParameter(name, value, 'typed');
  return { call: action, stored: stored(template(name), ...rest) };
}

/** What is typed into a prompt is a parameter, as all typed text is. */
function storedReply(
  values: RouteValues,
  secrets: Secrets,
  text: string,
  parameter: string | undefined,
): ResolvedAction['reply'] {
  if (text === '') return text;
  const secret = secrets.nameOf(text);
  const declared = [...values.parameters].find(([, value]) => value === text)?.[0];
  const name =
    secret ??
    declared ??
    (parameter && values.named(parameter) === undefined ? parameter : freeName(values, { name: 'answer' }));
  if (secret) values.setSecret(secret, text);
  else values.setParameter(name, text, 'typed');
  return template(name);
}

/** Changes the path and query of the address that a call opens. Its origin is never a parameter or a secret. */
export const withPath = <Call extends ResolvedStep>(call: Call, change: (path: string) => string): Call =>
  call.kind === 'action' && call.method === 'goto'
    ? { ...call, args: [(call.args[0] as string).replace(/(?<=^\w+:\/\/[^/]+\/).*/s, (path) => change(path))] }
    : call;

function freeName(values: RouteValues, field: Pick<Candidate, 'name' | 'label' | 'attributes'> | undefined): string {
  const names = [field?.name, field?.label, field?.attributes?.['name']].map((text) =>
    wordsOf(text ?? '')
      .slice(0, 3)
      .join('_'),
  );
  const base = names.find(isName) ?? 'value';
  let name = base;
  for (let count = 2; values.named(name) !== undefined; count++) name = `${base}${count}`;
  return name;
}
