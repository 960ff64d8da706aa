export const OPERATIONS = [
  'definition',
  'type_definition',
  'implementation',
  'references',
  'hover',
  'signature_help',
  'incoming_calls',
  'outgoing_calls',
  'document_symbols',
  'workspace_symbols',
] as const;
