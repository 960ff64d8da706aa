/** Bad input from a user. The message is one line that names the cause and the remedy. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly code: string,
    message: string,
  ) {
    // Messages quote what the user typed, which may hold line breaks.
    super(message.replace(/[\r\n]+/g, ' '));
  }
}
