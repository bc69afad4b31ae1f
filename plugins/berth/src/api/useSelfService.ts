import { ONCE, useQuery } from './useQuery';

/** The names of the clusters with self-service, or of those `among` some. Empty until that is known. */
export function useSelfService(among?: string[]): string[] {
  const { value } = useQuery('listSelfServiceClusters', {}, ONCE);
  return (value?.items ?? [])
    .map(({ name }) => name)
    .filter(name => among?.includes(name) ?? true);
}
