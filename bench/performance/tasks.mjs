// Model-written tasks about django, for timing only. None is asked twice, so no cache of answers can help a tool.
export const WARM_UP_TASKS = [
  'how are templates loaded from app directories?',
  'where is the session cookie set?',
  'how does a form validate its fields?',
  'where are static files collected?',
  'how is a URL reversed?',
];

export const TASKS = [
  'where is the CSRF origin check done?',
  'how does the ORM choose between an inner and a left join?',
  'where are migrations ordered by their dependencies?',
  'how are passwords hashed and upgraded?',
  'bulk_create does not set primary keys on conflict',
  'the admin change list search is slow with many terms',
  'where is a file upload split into chunks?',
  'how does the cache middleware build its key?',
  'prefetch_related runs one query too many for a reverse relation',
  'where are translations looked up for the active language?',
  'the test client does not follow redirects with the right host',
  'how is a signal sent to its receivers?',
  'where does the autoreloader decide which files to watch?',
  'a DateTimeField loses its time zone on SQLite',
  'how is an email with attachments encoded?',
  'where is the order of middleware applied to a request?',
  'deleting a model cascades to too many related rows',
  'how does the paginator count its pages?',
  'where are management command arguments parsed?',
  'JSONField key lookups fail on Oracle',
];
