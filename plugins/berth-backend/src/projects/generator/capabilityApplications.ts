import { controllerOf, type KubeObject, type Live } from '@berth/kube';
import { getAt, textAt, type Paas } from '@berth/manifests';
import type { CapabilityApplication } from '@berth/plugin-berth-common';
import { TermIndex } from '../../platform/caching/TermIndex';
import {
  ARGO_APPLICATION,
  type Syncer,
} from '../../platform/editing/syncReports';
import type { Syncs } from '../../platform/editing/Syncs';
import type { Visit } from '../../platform/http/Visit';
import { namespacesOwned } from '../routes/namespacesLost';

const APPLICATION_SET = { ...ARGO_APPLICATION, kind: 'ApplicationSet' };

const index = new TermIndex<Syncer>(application => {
  const set = controllerOf(application)?.uid;
  const { metadata, spec } = application;
  return set
    ? [
        `${set} named ${metadata.name}`,
        `${set} into ${spec?.destination?.namespace}`,
      ]
    : [];
});

/**
 * Argo CD does not note which element of a generator an Application came from. So it is the project's
 * if it has the name that the template gives for the project, or deploys to one of its namespaces.
 */
export async function capabilityApplications(
  paas: Live<Paas>,
  { caller, cluster }: Visit,
  syncs: Syncs,
): Promise<CapabilityApplication[]> {
  const [sets, applications] = await Promise.all([
    syncs.informerOf(cluster, APPLICATION_SET),
    syncs.informerOf<Syncer>(cluster, ARGO_APPLICATION),
  ]);
  if (!sets || !applications) return [];
  const namespaces = (await namespacesOwned(cluster.cache, paas)).map(
    ({ metadata }) => metadata.name,
  );
  const found = sets.list().flatMap((set: Live<KubeObject>) => {
    const name = textAt(set, ['spec', 'template', 'metadata', 'name'])?.replace(
      /\{\{\s*\.?paas\s*\}\}/g,
      paas.metadata.name,
    );
    const terms = [
      `named ${name}`,
      ...namespaces.map(namespace => `into ${namespace}`),
    ];
    const own = new Set(
      terms.flatMap(term =>
        index.find(applications, `${set.metadata.uid} ${term}`),
      ),
    );
    return [...new Set(capabilitiesOf(set.spec))]
      .filter(capability =>
        Object.hasOwn(paas.spec.capabilities ?? {}, capability),
      )
      .flatMap(capability => [...own].map(syncer => ({ capability, syncer })));
  });
  return Promise.all(
    found.map(async ({ capability, syncer }) => ({
      capability,
      ...(await syncs.shownTo(caller, { cluster, syncer, namespaces })),
      health: syncer.status?.health?.status,
    })),
  );
}

/** A matrix or a merge holds generators of its own. */
function capabilitiesOf(holder: unknown): string[] {
  return [getAt(holder, ['generators']) ?? []]
    .flat()
    .flatMap(generator => [
      ...[
        textAt(generator, ['plugin', 'input', 'parameters', 'capability']) ??
          [],
      ].flat(),
      ...['matrix', 'merge'].flatMap(key =>
        capabilitiesOf(getAt(generator, [key])),
      ),
    ]);
}
