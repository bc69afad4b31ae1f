import {
  isWrite,
  keyOf,
  LabelSelector,
  type ControllerDefinition,
  type WatchCache,
} from '@berth/kube';
import {
  APP_NAME_LABEL,
  APP_NAMESPACE_LABEL,
  applicationLabels,
  DEPLOYABLE,
  KINDS,
  planApplication,
  reviewApplication,
  workloadKindOf,
  type Application,
} from '@berth/manifests';
import { liveWorkload } from '../renderContextOf';
import { commonParts, type ControllerOptions } from './commonParts';
import { defaultDenyWarnings } from './defaultDeny';
import type { Facts } from './Facts';
import { planWithHosts } from './hosts/planWithHosts';
import { observeLogins } from './observeLogins';
import { refuseInvalid } from './refuse';
import { readSite } from './scopes';
import { deployableStatus } from './status/deployableStatus';
import { ROLLING, rolloutOf, standingOf } from './status/rolloutOf';

export function applicationController({
  settings,
  client,
}: ControllerOptions): ControllerDefinition<Application, Facts> {
  const common = commonParts<Application>(DEPLOYABLE.application);
  return {
    ...common,
    objects: { ...common.objects, ownerKey },
    watches: [
      ...common.watches,
      {
        scope: KINDS.pod,
        affected(pod, _, other) {
          const key = ownerKey(pod.metadata.labels ?? {});
          return key && standingOf(pod) !== (other && standingOf(other))
            ? [key]
            : [];
        },
      },
    ],

    async observe(app, cache) {
      const owner = { resource: app, labels: applicationLabels(app) };
      const kind = app.spec.stateful?.enabled
        ? KINDS.statefulSet
        : KINDS.deployment;
      const live = await liveWorkload(cache, kind, app, owner.labels);
      const review = reviewApplication(app);
      refuseInvalid(review, 'InvalidApplication', live !== undefined);
      const site = await readSite(cache, settings);
      const logins = await observeLogins(app, site, { cache, client });
      const context = { ...site, ...logins, live };
      const facts = await planWithHosts({
        owner,
        context,
        plan: planned => planApplication(app, planned),
        cache,
        client,
      });
      const running = await podsOf(app, cache);
      const pods = rolloutOf(live, running);
      return {
        ...facts,
        warnings: [
          ...(await defaultDenyWarnings(app, context, cache)),
          ...facts.warnings,
        ],
        refusable: review.refusable,
        readsSecrets: Boolean(logins.loginSecrets),
        isUnsettled: running.length > 0 && pods.health !== 'Healthy',
        // Ready pods are healthy only if the way to them is whole.
        rollout: (pods.health === 'Healthy' && facts.rollout) || pods,
      };
    },

    report: {
      ...common.report,
      status(app, outcome, facts) {
        // The health was read before the write, and is that of the version before.
        const rolls = outcome.changes.some(
          change => change.ref.kind === workloadKindOf(app) && isWrite(change),
        );
        return deployableStatus(
          app,
          outcome,
          facts && rolls ? { ...facts, rollout: ROLLING } : facts,
        );
      },
    },
  };
}

function ownerKey(labels: Record<string, string>): string | undefined {
  const name = labels[APP_NAME_LABEL];
  return name && keyOf({ name, namespace: labels[APP_NAMESPACE_LABEL] });
}

function podsOf({ metadata }: Application, cache: WatchCache) {
  return cache.list(KINDS.pod, {
    namespace: metadata.namespace,
    selector: LabelSelector.fromLabels({ [APP_NAME_LABEL]: metadata.name }),
  });
}
