import type { Frame } from '@playwright/test';
import { PRINTED_MARK } from '../browser/isolated-world.js';
import type { Attempt, StepCall } from '../steps/core/call.js';
import type { ChannelOwner, MessageOptions, Params, PrivateLocator, Send } from './internals.js';

export interface Message {
  readonly target: ChannelOwner;
  readonly method: string;
  readonly params: Params;
  readonly options: MessageOptions;
  readonly letOthersPass?: StepCall['letOthersPass'];
}

/** Older versions answer a failed check with a result, where newer ones reject. */
export class FailedCheck extends Error {
  readonly result: { log?: string[]; errorMessage?: string };

  constructor(result: { log?: string[]; errorMessage?: string }) {
    super([result.errorMessage, ...(result.log ?? [])].join('\n'));
    this.result = result;
  }
}

type Transport = Pick<StepCall, 'frame' | 'timeout' | 'abortable' | 'run' | 'explain' | 'letOthersPass'>;

/** Lets the engine send a message again with another selector in `field`, and all else as it was. */
export function transportFor(message: Message, field: string, send: Send): Transport {
  const { target, method, params, options, letOthersPass } = message;
  const timeoutInOptions = 'timeout' in options;
  const timeout = Number((timeoutInOptions ? options.timeout : params['timeout']) ?? 0);

  async function run(attempt: Attempt = {}): Promise<unknown> {
    const locator = attempt.locator as unknown as PrivateLocator | undefined;
    const shortened =
      attempt.timeout === undefined || (!timeoutInOptions && !('timeout' in params))
        ? {}
        : { timeout: attempt.timeout };
    const sentParams = {
      ...params,
      ...(locator && { [field]: locator._selector }),
      ...(!timeoutInOptions && shortened),
    };
    const signal =
      attempt.signal && options.signal
        ? AbortSignal.any([attempt.signal, options.signal])
        : (attempt.signal ?? options.signal);
    const sentOptions = {
      ...(attempt.quiet ? { internal: true, timeout: options.timeout } : options),
      ...(timeoutInOptions && { ...shortened, signal }),
    };
    try {
      const result = await send(locator?._frame ?? target, method, sentParams, sentOptions);
      const { matches } = (result ?? {}) as { matches?: boolean };
      if (method === 'expect' && matches === params['isNot']) throw new FailedCheck(result as FailedCheck['result']);
      return result;
    } catch (error) {
      retell(error, attempt.timeout, timeout);
      throw error;
    }
  }

  function explain(error: unknown, note: string): void {
    if (!(error instanceof Error)) return;
    // A matcher builds its own message, and shows nothing of ours but the call log.
    const holder = error instanceof FailedCheck ? error.result : (error as { log?: string[] });
    holder.log = [...(holder.log ?? []), '', note];
    error.message = `${error.message.trimEnd()}\n\n${note}\n`;
  }

  return {
    frame: target as unknown as Frame,
    timeout,
    abortable: timeoutInOptions && 'signal' in options,
    run,
    explain,
    letOthersPass,
  };
}

/** The error should name the timeout that the test set, not what was left of it, and nothing of our marks. */
function retell(error: unknown, part: number | undefined, whole: number): void {
  if (!(error instanceof Error)) return;
  const tell = (text: string): string =>
    text
      .replace(new RegExp(`(timeout) ${part}ms`, 'gi'), `$1 ${whole || part}ms`)
      .replace(PRINTED_MARK, 'the re-found element');
  const holder = error instanceof FailedCheck ? error.result : (error as { log?: string[] });
  error.message = tell(error.message);
  if (holder.log) holder.log = holder.log.map(tell);
}
