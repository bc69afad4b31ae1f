import { InputError } from '@backstage/errors';
import type { Kind } from '@berth/kube';
import type { KindDelivery } from '../../platform/clusters/contributions';
import { managerOf } from '../../platform/editing/gitOps';
import { refOfChange } from '../../platform/editing/Staging';
import type { Visit } from '../../platform/http/Visit';
import type { WantedChange } from './Checkout';
import type { PullRequests } from './PullRequests';
import type { PullStep, StoredPull } from './StoredPull';

export type DeliveryOf = (kind: Kind) => KindDelivery;

/** Opens a pull request for what a visit has staged. The dry runs have shown that the caller may make each change. */
export async function proposeStaged(
  visit: Visit,
  {
    pulls,
    deliveryOf,
    notes,
  }: { pulls: PullRequests; deliveryOf: DeliveryOf; notes?: PullStep['notes'] },
): Promise<StoredPull> {
  const { cluster, caller } = visit;
  const staging = visit.staging!;
  if (staging.changes.length === 0)
    throw new InputError(
      "A Secret's values never go to Git; save it without a pull request. Nothing was changed",
    );
  const changes: WantedChange[] = [];
  const effects: string[] = [];
  for (const staged of staging.changes) {
    const ref = refOfChange(staged);
    const kind = deliveryOf(ref);
    if (!ref.namespace && kind.typeOf)
      throw new InputError(
        `A ${ref.kind} has no namespace, and so no place in Git`,
      );
    const [before, after] = await Promise.all(
      [staged.before, staged.after].map(
        async object => object && kind.manifestOf(object, cluster),
      ),
    );
    const isLoose = staged.before && !managerOf(staged.before);
    const adopted =
      isLoose && after
        ? await kind.withoutDefaults?.(after, cluster)
        : undefined;
    changes.push({ before, after, adopted });
    effects.push(...(await kind.effectsOf({ before, after }, cluster)));
  }
  const about = staging.about ?? refOfChange(changes.at(-1)!);
  const pull = await pulls.open(cluster, {
    about,
    aboutType: deliveryOf(about).typeOf?.(about),
    by: caller.namesIn(cluster).user,
    joining: staging.joining,
    inWorker: visit.inWorker,
    ...{ changes, effects, notes },
  });
  await staging.writeSecrets();
  visit.auditMeta.pullRequest = pull.url;
  return pull;
}
