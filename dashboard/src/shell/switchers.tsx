import { Building2, FolderGit2, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { hrefOf, navigate } from '../lib/location';
import { OWN_ROOT, useWorkspace, type Repository } from './workspace';

type Option = Pick<Repository, 'key' | 'label'>;

interface Props {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly options: readonly Option[];
  readonly chosen: Option;
  readonly onChoose: (key: string) => void;
}

function Switcher({ icon: Icon, label, options, chosen, onChoose }: Props): ReactNode {
  const all = options.some(({ key }) => key === chosen.key) ? options : [chosen, ...options];
  return (
    <div className="switcher">
      <Icon aria-hidden />
      {all.length === 1 ? (
        <span className="clipped">{chosen.label}</span>
      ) : (
        <select aria-label={label} value={chosen.key} onChange={({ target }) => onChoose(target.value)}>
          {all.map((option) => (
            <option key={option.key} value={option.key}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

/** `page` is where a switch leads, since what the current one names may not exist in the other repository. */
export function Switchers({ page }: { readonly page: string }): ReactNode {
  const { me, organisation, repositories, repository } = useWorkspace();
  return (
    <div className="switchers">
      {me && organisation && (
        <Switcher
          icon={Building2}
          label="Organisation"
          options={me.organisations.map(({ slug, name }) => ({ key: slug, label: name }))}
          chosen={{ key: organisation.slug, label: organisation.name }}
          onChoose={(org) => navigate(hrefOf(page, { org, repo: undefined }))}
        />
      )}
      {repository && (
        <Switcher
          icon={FolderGit2}
          label="Repository"
          options={repositories}
          chosen={repository}
          onChoose={(repo) => navigate(hrefOf(page, { repo: repo === OWN_ROOT ? undefined : repo }))}
        />
      )}
    </div>
  );
}
