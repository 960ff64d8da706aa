/** Why a report cannot be read. The message continues a sentence that starts with its name, and never quotes it. */
export class MalformedReport extends Error {
  override readonly name = 'MalformedReport';

  constructor(
    message: string,
    /** It is not damaged, but a file of some other format. */
    readonly isForeign = false,
  ) {
    super(message);
  }
}
