import { useMemo } from 'react';
import type { AppOptions } from '@berth/plugin-berth-common';
import { ONCE, useQuery } from '../api/useQuery';
import type { Draft, Edit } from '../editor';
import { Caution } from '../layout/Notice';
import { chosenCatalog, following, hintsFor } from './appDraft';

/** What the forms for a new Helm app and for an edit share: the choices of the Catalog that the draft names. */
export function useAppFields(
  cluster: string,
  options: AppOptions,
  { draft, setDraft }: Pick<Edit, 'draft' | 'setDraft'>,
) {
  const catalog = chosenCatalog(draft, options);
  const { value, error } = useQuery(
    'listCatalogCharts',
    catalog && { cluster, namespace: catalog.namespace, name: catalog.name },
    ONCE,
  );
  const charts = value?.items;
  return {
    hints: useMemo(
      () => hintsFor(draft, options, charts),
      [draft, options, charts],
    ),
    onChange: (next: Draft) =>
      setDraft(following(draft, next, options, charts)),
    notice: (
      <Caution
        title="The Catalog's charts could not be listed"
        reason={error}
      />
    ),
  };
}
