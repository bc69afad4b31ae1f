import { Notice } from '../layout/Notice';
import { ClusterCard } from './overview/ClusterCard';
import type { Live } from './useLiveObjects';

/**
 * One thing's graph, pods and other objects, for a page that tells its health
 * itself. Inside `WithDrawer`, a name opens the object's logs, events and YAML.
 */
export function LiveObjects({ live }: { live: Live }) {
  const { views, tokens, error, ended, retry } = live;
  const [view] = views;
  const signIn = view && tokens.signInFor(view.cluster.name)?.start;
  const reasons = new Set(
    [...(view?.errors ?? []), ...(error ? [error] : [])].map(
      ({ message }) => message,
    ),
  );
  const act = signIn ?? (ended ? retry : undefined);
  return (
    <>
      <Notice
        lines={[...reasons]}
        severity="info"
        title="Not all of its objects can be shown as they are now"
        action={[signIn ? 'Sign in to the cluster' : 'Try again', act]}
      />
      {view && view.inventory.size > 0 && <ClusterCard view={view} />}
    </>
  );
}
