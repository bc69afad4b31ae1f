import { Link } from '@backstage/core-components';
import { useQueryOfEach } from '../../api/useQuery';
import { useSelfService } from '../../api/useSelfService';
import { ShortList, useLimit } from '../../health/list/ShortList';
import { useMountedPages } from '../../health/useLinks';
import { operatorPages } from '../paths';

export const UNWATCHED =
  'Berth follows the health of an operator app only if it is in a namespace, and Berth may watch its kind.';

/** The operator apps that the health list lacks, listed as the user. Absent while there are none. */
export function UnwatchedApps({ clusters }: { clusters: string[] }) {
  const { operators } = useMountedPages();
  const shown = useLimit();
  const replies = useQueryOfEach(
    'listOperatorApps',
    useSelfService(operators ? clusters : []).map(cluster => ({
      cluster,
      query: { unwatched: true, limit: shown.limit },
    })),
  );
  if (!operators || !replies.some(({ value }) => value?.total)) return null;
  return (
    <ShortList
      {...shown}
      title="Other operator apps"
      empty=""
      replies={replies}
      compare={(a, b) => a.name.localeCompare(b.name)}
      intro={`${UNWATCHED} The filters and the export leave these out.`}
      label="Other operator apps"
      byPlace
      columns={{
        Name: app => (
          <Link to={operatorPages(operators, app.cluster).app(app)}>
            {app.name}
          </Link>
        ),
        Kind: ({ kind }) => kind,
        Where: ({ cluster, namespace }) =>
          namespace ? `${namespace} on ${cluster}` : cluster,
        'Its operator says': ({ state }) => state.text,
      }}
    />
  );
}
