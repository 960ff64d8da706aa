/** The test runs that CI uploads. */
import { MAX_UPLOAD_MEBIBYTES, MAX_UPLOADED_REPORTS } from '../../../../analysis/runtime/uploads/model.js';
import type { Answering } from '../../../../app/team/answering.js';
import { MAX_UPLOAD_BYTES, saveUpload, summarizeUploads, uploadIn } from '../../../../app/team/test-uploads.js';
import { bytesOf } from '../../guards/json-body.js';
import type { Route } from '../../route.js';
import { teamRoute } from '../team-route.js';

const PATH = '/api/v1/repos/{repo}/runtime';

export function testUploadRoutes(answering: Answering): Route[] {
  return [
    teamRoute({
      method: 'PUT',
      path: PATH,
      operationId: 'upload_test_run',
      summary: "Replace the organisation's measured coverage and test results",
      description: `The body is {"commit", "reports": [{"kind": "coverage" or "junit", "path", "text"}]}, gzipped or not: at most ${MAX_UPLOADED_REPORTS} reports and ${MAX_UPLOAD_MEBIBYTES} MiB. Only counts and the names of tests are kept.`,
      access: { need: 'write' },
      readsOwnBody: true,
      input: {},
      async answer(_, admission, { req }) {
        const upload = await uploadIn(await bytesOf(req.raw, MAX_UPLOAD_BYTES));
        return answering.inspect(admission, (context) => saveUpload(context, upload), {});
      },
    }),
    teamRoute({
      method: 'GET',
      path: PATH,
      operationId: 'get_test_runs',
      summary: 'Sum up the last upload, and the tests that are flaky across uploads',
      access: { need: 'read' },
      input: {},
      answer: (_, admission) => answering.inspect(admission, summarizeUploads, {}),
    }),
  ];
}
