import { NotAllowedError } from '@backstage/errors';
import {
  HELM_RELEASE,
  inlineLayerOf,
  releaseLayersOf,
  type HelmRelease,
} from '@berth/manifests';
import { ifForbidden } from '../../platform/access/ifForbidden';
import type { Handlers } from '../../platform/http/createRouter';
import type { Visit } from '../../platform/http/Visit';
import type { LiveLayer } from '../kinds';
import { EXPLAIN_LAYERS } from '../values/explainLayers';
import { onceForLayers } from '../values/onceForLayers';
import { PAGE_OF_VALUES } from '../values/pageOfValues';
import { sightLayers, type SeenLayer } from '../values/sightLayers';
import { chartOfRelease } from './helmReleaseHealth';

export const helmReleaseRoutes = {
  async getHelmRelease(visit) {
    const { release, sightings } = await read(visit);
    const { layers, warnings } = await onceForLayers(
      visit.inWorker,
      EXPLAIN_LAYERS,
      { sightings },
    );
    return {
      ...chartOfRelease(release),
      layers: layers.map(layer => ({ ...layer, editable: false })),
      warnings,
    };
  },

  async listHelmReleaseValues(visit) {
    const { sightings } = await read(visit);
    return onceForLayers(visit.inWorker, PAGE_OF_VALUES, {
      sightings,
      query: visit.query,
    });
  },
} satisfies Partial<Handlers>;

/** All is read as the caller. */
async function read({ caller, cluster, params: { namespace, name } }: Visit) {
  if (caller.isNobodyIn(cluster))
    throw new NotAllowedError(
      "A service token cannot read a HelmRelease's layers; use the token of a user",
    );
  const client = cluster.client.as(caller.identityIn(cluster));
  const release = await client.get<HelmRelease>({
    ...HELM_RELEASE,
    namespace,
    name,
  });
  const { uid, resourceVersion } = release.metadata;
  const sightings = await sightLayers<SeenLayer>(
    releaseLayersOf(release),
    async ref => {
      if (ref.role === 'inline')
        return {
          object: {
            ...inlineLayerOf(release),
            metadata: { uid, resourceVersion },
          },
        };
      const place = { apiVersion: 'v1', kind: ref.kind, namespace };
      if (!(await caller.may(cluster, { ...place, verb: 'get' })))
        return { hidden: true };
      return client
        .find<LiveLayer>({ ...place, name: ref.name })
        .then(object => ({ object }), ifForbidden({ hidden: true }));
    },
  );
  return { release, sightings };
}
