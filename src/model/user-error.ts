/** A fault in what the user gave us. Its message is shown as it is, without a stack, and should say what to do. */
export class UserError extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
