import { NotFoundError } from '@backstage/errors';
import { keyOf, type KubeObject } from '@berth/kube';
import { oncePer, type Csv } from '@berth/manifests';
import type {
  OperatorDescriptor,
  OperatorKind,
} from '@berth/plugin-berth-common';
import type { ICustomResourceDefinition } from 'kubernetes-models/apiextensions.k8s.io/v1';
import type { Cluster } from '../../platform/clusters';
import { Recent } from '../../platform/caching/Recent';
import type { ClusterSettings } from '../../platform/config/settings';
import { remembered } from '../../platform/remembered';
import { shorten } from '../catalog/describePackage';
import {
  descriptorsIn,
  exampleOf,
  publicApisOf,
  textIn,
  type Api,
  type Json,
} from '../olm/describedApis';
import { isServing } from '../olm/csvPhases';
import { covers, targetsOfCsv } from '../olm/targets';
import { csvsIn } from '../olm/watched';

export const CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
};

export type Crd = KubeObject & ICustomResourceDefinition;

type Listed = NonNullable<
  NonNullable<ClusterSettings['operators']>['kinds']
>[number];

/** One kind, as one installed operator or an entry in config offers it. */
export interface Offer {
  summary: OperatorKind;
  /** Only an offer whose operator is serving gets a tile. */
  usable: boolean;
  targets: string[];
  example?: Json;
  specDescriptors: OperatorDescriptor[];
  statusDescriptors: OperatorDescriptor[];
  /** The kinds that an instance is said to own. */
  resources: Api['resources'];
  csv?: Csv;
  /** The operator of a kind from config, as `namespace/name`. */
  deployment?: string;
}

const CRD_MS = 10_000;
const offersOfCsv = oncePer(offersOf);
const ofConfig = new WeakMap<Listed, Recent<Offer | undefined>>();

/** Usable ones come first. A kind in config whose CRD is missing has none. */
export async function offersIn(cluster: Cluster): Promise<Offer[]> {
  const csvs = (await csvsIn(cluster)).sort((a, b) =>
    keyOf(a.metadata) < keyOf(b.metadata) ? -1 : 1,
  );
  const listed = await Promise.all(
    (cluster.settings.operators?.kinds ?? []).map(entry => {
      const recent = remembered(ofConfig, entry, () => new Recent(CRD_MS));
      return recent.get(cluster.name, () => listedOffer(cluster, entry));
    }),
  );
  return [
    ...csvs.flatMap(offersOfCsv),
    ...listed.flatMap(offer => offer ?? []),
  ].sort((a, b) => Number(b.usable) - Number(a.usable));
}

/**
 * The one that serves the namespace, or else any of that kind.
 * `name` is `<plural>.<group>` or, as `kubectl` also takes it, `<Kind>.<group>`.
 */
export function offerFor(
  offers: Offer[],
  name: string,
  namespace?: string,
): Offer | undefined {
  const named = offers.filter(({ summary }) =>
    [
      summary.name,
      `${summary.kind}.${summary.apiVersion.split('/')[0]}`,
    ].includes(name),
  );
  return named.find(({ targets }) => covers(targets, namespace)) ?? named[0];
}

/** The first of each kind. */
export function distinct(offers: Offer[]): Offer[] {
  const seen = new Set<string>();
  return offers.filter(
    ({ summary: { name } }) => !seen.has(name) && seen.add(name),
  );
}

export function noSuchKind(name: string): Error {
  return new NotFoundError(
    `No operator that you may see provides ${name}, and the config lists no such CRD; install its operator`,
  );
}

function offersOf(csv: Csv): Offer[] {
  const {
    metadata: { annotations, name },
    spec,
  } = csv;
  const offers = publicApisOf(spec, annotations).map(api => {
    const type = { apiVersion: `${api.group}/${api.version}`, kind: api.kind };
    return {
      summary: {
        ...type,
        name: api.name,
        title: api.title,
        description: shorten(textIn(api.description)),
        operator: {
          title: spec.displayName || name,
          version: spec.version,
          hasIcon: Boolean(spec.icon?.[0]?.base64data),
        },
      },
      usable: isServing(csv),
      targets: targetsOfCsv(csv),
      example: exampleOf(annotations, type),
      specDescriptors: descriptorsIn(api.specDescriptors),
      statusDescriptors: descriptorsIn(api.statusDescriptors),
      resources: api.resources,
      csv,
    };
  });
  // Of several versions of one CRD, the one with an example is the one to use.
  return offers.sort((a, b) => Number(!a.example) - Number(!b.example));
}

async function listedOffer(
  { client }: Cluster,
  entry: Listed,
): Promise<Offer | undefined> {
  const crd = await client.find<Crd>({ ...CRD, name: entry.crd });
  const served = crd?.spec.versions.filter(each => each.served) ?? [];
  const version = entry.version
    ? served.find(({ name }) => name === entry.version)
    : (served.find(({ storage }) => storage) ?? served[0]);
  if (!crd || !version) return undefined;
  const type = {
    apiVersion: `${crd.spec.group}/${version.name}`,
    kind: crd.spec.names.kind,
  };
  const description =
    entry.description ?? textIn(version.schema?.openAPIV3Schema?.description);
  return {
    summary: {
      ...type,
      name: entry.crd,
      title: entry.title ?? type.kind,
      description: shorten(description),
    },
    usable: true,
    targets: [''],
    example: entry.example && { ...type, ...entry.example },
    specDescriptors: [],
    statusDescriptors: [],
    resources: [],
    deployment: entry.deployment,
  };
}
