import type { GitDestination } from '@berth/plugin-berth-common';
import type { ClusterSettings } from '../config/settings';

export interface Destination extends GitDestination {
  /** It may hold placeholders. */
  folder: string;
  /** Whether a document there that names no namespace can only be of this one. */
  isOwn: boolean;
}

/** Where a namespace's resources are kept in Git. Without a namespace, where the projects are. */
export function destinationOf(
  { git = [], projects }: ClusterSettings,
  namespace: string | undefined,
): Destination | undefined {
  const place: (typeof git)[number] | undefined = namespace
    ? git.find(({ namespaces = ['*'] }) =>
        namespaces.some(pattern => matches(pattern, namespace)),
      )
    : projects?.git;
  if (!place) return undefined;
  const {
    branch = 'main',
    folder = '',
    directWrites = true,
    namespaces,
  } = place;
  return {
    repository: plainUrl(place.repository),
    branch,
    folder,
    directWrites,
    isOwn: folder.includes('{namespace}') || `${namespaces}` === namespace,
  };
}

export function repositoriesIn({
  git = [],
  projects,
}: ClusterSettings): string[] {
  return [git, projects?.git ?? []]
    .flat()
    .map(({ repository }) => plainUrl(repository));
}

/** Without what an address for cloning has at its end. */
export function plainUrl(repository: string): string {
  return repository.replace(/(\.git)?\/?$/, '');
}

function matches(pattern: string, namespace: string): boolean {
  const parts = pattern.split('*').map(part => part.replace(/[^\w-]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`).test(namespace);
}

export function shownPartOf({
  repository,
  branch,
  directWrites,
}: Destination): GitDestination {
  return { repository, branch, directWrites };
}
