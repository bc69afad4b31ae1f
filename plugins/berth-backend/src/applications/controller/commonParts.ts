import type { ControllerDefinition, KubeClient } from '@berth/kube';
import {
  KINDS,
  type Deployable,
  type DeployableType,
  type SiteSettings,
} from '@berth/manifests';
import { namespaceLabelsIn, skiperatorConfigMap } from '../renderContextOf';
import type { Facts } from './Facts';
import type { Managed } from './resources';
import { isIgnored, scopeOf } from './scopes';
import { deployableStatus, type Status } from './status/deployableStatus';
import { eventsOf } from './status/eventsOf';
import { watchesOf } from './watches';

export interface ControllerOptions {
  settings?: SiteSettings;
  /** For what is not cached: the Secret of a certificate or of a login. */
  client: KubeClient;
}

const RECHECK_MS = 10_000;

/** All of a deployable's controller but `observe`, as far as its definition tells. */
export function commonParts<T extends Managed>(type: DeployableType) {
  const { apiVersion, kind, singular, finalizer, writeBack } = type;
  return {
    name: `${singular}-controller`,
    kind: { apiVersion, kind },
    resources: {
      selects: resource =>
        !isIgnored(resource) || Boolean(resource.metadata.deletionTimestamp),
      writeBack:
        writeBack &&
        (async (resource, cache) =>
          writeBack(
            resource as Managed as Deployable,
            await namespaceLabelsIn(cache, resource.metadata.namespace!),
            {
              asSkiperator: Boolean(await skiperatorConfigMap(cache)),
            },
          )),
    },
    objects: {
      scopes: type.makes.map(scopeOf),
      labelsOf: type.labelsOf,
      // Only a Certificate is ever made in another namespace, and a SKIPJob's labels name none.
      ignore: (live, _, { metadata }) =>
        isIgnored(live) ||
        (live.metadata.namespace !== metadata.namespace &&
          live.kind !== KINDS.certificate.kind),
      inherits: () => true,
    },
    watches: watchesOf({ apiVersion, kind }, type.makes),
    render: (_, facts) => facts.objects,
    afterApply: {
      recheckAfterMs: ({
        standard,
        withheld,
        isUnsettled,
        readsSecrets,
        warnings,
      }) => {
        if (warnings.some(({ reason }) => reason === 'LoginNotReady'))
          return RECHECK_MS / 4;
        if (standard?.waitingFor || withheld?.length || isUnsettled)
          return RECHECK_MS;
        return readsSecrets ? 3 * RECHECK_MS : undefined;
      },
    },
    report: {
      status: deployableStatus,
      events: (resource, outcome, status) =>
        eventsOf(resource, outcome, status as Status),
    },
    finalizer: finalizer === undefined ? undefined : { name: finalizer },
  } satisfies Omit<ControllerDefinition<T, Facts>, 'observe'>;
}
