/** What `get_pr_context` answers. */
import type { Answer, SiteRow, SymbolRow } from '../../api/answers';
import type { Licensed } from '../quality/dependencies/licences';
import type { Vulnerability } from '../quality/security/answers';

export interface ChangedSymbol extends SymbolRow {
  readonly old_signature?: string;
  readonly probably_became?: string;
  readonly members?: readonly string[];
  readonly risk?: string;
}

export interface BrokenSite extends SiteRow {
  readonly name: string;
  readonly was?: string;
  readonly probably_became?: string;
}

export interface ChangedFinding {
  readonly rule: string;
  readonly severity: string;
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

export interface ChangedFile {
  readonly file: string;
  readonly status: string;
  readonly old_file?: string;
  readonly lines_added: number;
  readonly lines_removed: number;
  readonly reason?: string;
}

interface Copy extends SymbolRow {
  readonly changed?: boolean;
}

export interface Change extends Answer {
  readonly change: string;
  readonly risk: string;
  readonly summary: Readonly<
    Record<
      | 'files'
      | 'changed'
      | 'added'
      | 'removed'
      | 'broken'
      | 'direct_users'
      | 'indirect_users'
      | 'test_files'
      | 'exported_untested',
      number
    >
  >;
  readonly broken?: readonly BrokenSite[];
  readonly possibly_broken?: readonly BrokenSite[];
  readonly unedited_calls?: readonly SiteRow[];
  readonly unedited_overrides?: readonly SymbolRow[];
  readonly security_introduced?: readonly ChangedFinding[];
  readonly security_fixed?: readonly ChangedFinding[];
  readonly vulnerabilities_introduced?: readonly Vulnerability[];
  readonly vulnerabilities_fixed?: readonly Vulnerability[];
  readonly licenses_introduced?: readonly Pick<Licensed, 'name' | 'license' | 'verdict' | 'reason'>[];
  readonly dependencies?: readonly {
    readonly name: string;
    readonly status: string;
    readonly before: readonly string[];
    readonly after: readonly string[];
  }[];
  readonly sensitive_touched?: readonly { readonly id: string; readonly operations: readonly string[] }[];
  readonly removed_symbols?: readonly ChangedSymbol[];
  readonly changed_symbols?: readonly ChangedSymbol[];
  readonly added_symbols?: readonly ChangedSymbol[];
  readonly risks?: readonly {
    readonly id: string;
    readonly level: string;
    readonly score: number;
    readonly reasons: readonly string[];
  }[];
  readonly exported_untested?: readonly SymbolRow[];
  readonly blast_radius?: readonly { readonly file: string; readonly direct: number; readonly indirect: number }[];
  readonly measured?: readonly {
    readonly id?: string;
    readonly name?: string;
    readonly text?: string;
    readonly run_note?: string;
    readonly stale?: boolean;
  }[];
  readonly usually_changed_with?: readonly {
    readonly file: string;
    readonly with: string;
    readonly commits: number;
    readonly of_commits: number;
  }[];
  readonly copies_checked?: false;
  readonly duplicated_changed?: readonly (SymbolRow & {
    readonly copy_count: number;
    readonly copies: readonly Copy[];
  })[];
  readonly stale_docs?: readonly {
    readonly file: string;
    readonly line: number;
    readonly was: string;
    readonly is_guess: boolean;
  }[];
  readonly files?: readonly ChangedFile[];
  readonly not_analysed?: readonly ChangedFile[];
}
