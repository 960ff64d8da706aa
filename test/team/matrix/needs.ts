/**
 * What each route that is not a tool must ask of its caller. The matrix fails for a route that is not listed here, so
 * adding one takes a second decision.
 */
const ROUTES_BY_NEED: Record<string, string> = {
  '': 'health healthz ready webhook dashboard dashboard_page dashboard_asset api_server',
  read: 'api_sbom api_map',
  account: 'openapi describe_tools api_agent_rules api_memory_offload',
  membership: 'mcp register_session close_session list_repositories',
  'chat read': 'api_session_memory api_session_memory_recall api_session_memory_jobs api_memory',
  'chat write': `api_save_code_record api_session_memory_save api_session_memory_close api_offload_turns
    api_session_memory_promote api_memory_index api_memory_forget`,
  management: `list_allowed_sources add_repository list_providers add_provider change_provider refresh_provider
    remove_provider`,
  admin: 'get_repository_settings change_repository_settings sync_repository stop_sync',
  'person admin': 'remove_repository',
  'person admin read': 'api_review_identity',
};

const INGESTION_ROUTES_BY_NEED = { read: 'list_ingestion_runs get_ingestion_run' };

const ACCOUNT_ROUTES_BY_NEED: Record<string, string> = {
  '': 'get_setup set_up sign_in preview_invitation accept_invitation',
  account: 'get_me',
  'account person': 'sign_out change_name change_password',
  platform: 'list_organisations create_organisation invite_first_owner list_users change_user get_server_audit',
  membership: 'get_organisation list_keys revoke_key list_agent_sessions get_agent_session get_statistics',
  'membership person': 'leave_organisation create_key',
  'membership insider': 'list_members list_teams',
  'membership management': 'list_invitations get_audit',
  'membership management person': `change_organisation change_member remove_member create_invitation revoke_invitation
    create_team rename_team delete_team add_team_member remove_team_member`,
  'membership insider admin': 'list_grants list_access',
  'membership insider admin person': 'grant_user grant_team withdraw_user_grant withdraw_team_grant',
};

/** CI has a key and no chat. What costs the operator's model money, or replaces a record, is a write. */
const WORK_ROUTES_BY_NEED: Record<string, string> = {
  read: 'get_test_runs list_jobs get_job',
  write: 'upload_test_run request_triage request_briefing',
  admin: 'list_suppression_approvals revoke_suppression_approval',
  'admin person': 'approve_suppressions',
};

export const NEEDS = new Map(
  [ROUTES_BY_NEED, INGESTION_ROUTES_BY_NEED, ACCOUNT_ROUTES_BY_NEED, WORK_ROUTES_BY_NEED]
    .flatMap((table) => Object.entries(table))
    .flatMap(([needs, ids]) =>
      ids
        .split(/\s+/)
        .filter(Boolean)
        .map((id) => [id, needs.split(' ').filter(Boolean)]),
    ),
);

/** Every other tool only reads. */
export const WRITING_TOOLS = `upsert_graph_triples offload_turns submit_review update_review_comment code_annotate
  code_record_reuse architecture_propose architecture_link start_controlled_change finish_controlled_change`.split(
  /\s+/,
);

export const UNSERVED_TOOLS =
  `diagnostics mark_diagnostic lsp_navigation checks_health ast_grep_replace lens_diagnostics
  lsp_diagnostics lens_diagnostic_mark pilens_analyze pilens_project_scan pilens_session_start pilens_turn_end pilens_health
  pilens_latency pilens_diagnostics pilens_lsp_diagnostics pilens_lsp_navigation pilens_ast_grep_replace pilens_rebuild`.split(
    /\s+/,
  );
