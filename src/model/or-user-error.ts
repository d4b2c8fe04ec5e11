import { UserError } from './user-error.js';

/** For work whose refusal of its input is an answer. Any other error is a fault of ours, and is thrown. */
export function orUserError<Result>(work: () => Result): Result | UserError {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) return error;
    throw error;
  }
}
