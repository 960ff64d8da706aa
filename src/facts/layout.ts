/**
 * The byte layout that the encoder and decoder of facts share.
 *
 * The surface and the bodies are each a section: new strings, the counts of new expressions and declarations, the
 * section's roots, then the nodes. The bodies continue the surface's numbering, so they can point into it.
 * A node starts with a mask of the fields that follow; the rest keep their defaults.
 */

export const ExpressionField = { name: 1, of: 2, args: 4, declaration: 8, number: 16, context: 32 } as const;

export const DeclarationField = {
  flags: 1,
  symbolKey: 2,
  owner: 4,
  type: 8,
  values: 16,
  parameters: 32,
  members: 64,
  next: 128,
  context: 256,
  receiver: 512,
  typeParameters: 1024,
  bases: 2048,
} as const;
