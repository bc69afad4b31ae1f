import { useContext } from 'react';
import type { ProblemActions } from '../health/ProblemList';
import type { ClusterView } from './diagnosis/ClusterView';
import { ObjectLink } from './ObjectLink';
import { SelectContext } from './Selection';

/** Inside `WithDrawer`, lets a problem open its object, or its first pod on the log that it names. */
export function useProblemActions(views: ClusterView[]): ProblemActions {
  const select = useContext(SelectContext);
  const viewOf = (name: string) =>
    views.find(({ cluster }) => cluster.name === name);
  return {
    nameOf({ cluster, object }) {
      const view = viewOf(cluster);
      const item = view?.inventory.get(object.uid);
      return item ? <ObjectLink view={view!} item={item} /> : object.name;
    },
    openerOf({ cluster, object, pods: [name], log }) {
      const pod = viewOf(cluster)?.inventory.named(
        'pods',
        object.namespace,
        name,
      );
      return (
        pod && (() => select({ cluster, uid: pod.object.metadata.uid, log }))
      );
    },
  };
}
