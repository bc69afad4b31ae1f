import type { Kind } from '@berth/kube';
import { CSV, isMap, KINDS, PAAS, PAAS_LABEL } from '@berth/manifests';
import {
  operatorAppCreatePermission,
  type OperatorKind,
  type OperatorKindDetail,
  type PartialPage,
} from '@berth/plugin-berth-common';
import { namespacesAllowing } from '../../platform/access/namespacesAllowing';
import type { Cluster } from '../../platform/clusters';
import { pageOf } from '../../platform/http/paging';
import type { Visit } from '../../platform/http/Visit';
import { remembered } from '../../platform/remembered';
import { iconUrl } from '../icon';
import { listIn, type Json } from '../olm/describedApis';
import { covers } from '../olm/targets';
import { listAsCaller } from './listObjects';
import {
  CRD,
  distinct,
  noSuchKind,
  offerFor,
  offersIn,
  type Crd,
  type Offer,
} from './offers';
import { builtInKind } from './ownedObjects';

const PICKER =
  /^urn:alm:descriptor:io\.kubernetes:(?:([\w.-]*)[:~](\w+)[:~])?(\w+)$/;
const MAX_CHOICES = 500;

/** An operator's offer is seen by those who would see a copy of its CSV. One from config is seen by all. */
async function visibleOffers(visit: Visit, offers: Offer[]): Promise<Offer[]> {
  const allowed = offers.some(({ csv }) => csv)
    ? await namespacesAllowing(visit, { ...CSV, verb: 'list' })
    : [];
  return offers.filter(
    ({ csv, targets }) =>
      !csv ||
      allowed.some(
        name => name === csv.metadata.namespace || covers(targets, name),
      ),
  );
}

export async function listKinds(
  visit: Visit,
): Promise<PartialPage<OperatorKind>> {
  const { cluster, namespace } = visit;
  const offers = await offersIn(cluster);
  const tiles = distinct(
    (await visibleOffers(visit, offers)).filter(
      ({ usable, targets }) => usable && covers(targets, namespace),
    ),
  ).map(({ summary }) => summary);
  return {
    ...pageOf(tiles, visit.query, {
      keyOf: ({ title, name }) => `${title.toLowerCase()} ${name}`,
      textOf: each =>
        `${each.title} ${each.name} ${each.description} ${each.operator?.title ?? ''}`,
    }),
    unread: (cluster.settings.operators?.kinds ?? [])
      .filter(({ crd }) => !offerFor(offers, crd))
      .map(
        ({ crd, version }) =>
          `The config lists ${crd}${version ? ` in ${version}` : ''}, which the cluster does not serve; install its CRD`,
      ),
  };
}

export async function readKindIcon(visit: Visit): Promise<{ url?: string }> {
  const { kind } = visit.params;
  const offer = offerFor(
    await visibleOffers(visit, await offersIn(visit.cluster)),
    kind,
  );
  if (!offer) throw noSuchKind(kind);
  const icon = offer.csv?.spec.icon?.[0];
  return { url: iconUrl(icon?.mediatype, icon?.base64data) };
}

export async function readKind(visit: Visit): Promise<OperatorKindDetail> {
  const { caller, cluster } = visit;
  const name = visit.params.kind;
  const everyOffer = await offersIn(cluster);
  const all = everyOffer.filter(({ summary }) => summary.name === name);
  if (all.length === 0) throw noSuchKind(name);
  const { apiVersion, kind } = all[0].summary;
  const type = { apiVersion, kind };
  const { namespaced } = await cluster.client.discovery.require(type);
  const create = { ...type, verb: 'create' };
  const permitted = await visit.permits(operatorAppCreatePermission);
  const namespaces =
    namespaced && permitted
      ? (await namespacesAllowing(visit, create)).filter(each =>
          all.some(({ targets }) => covers(targets, each)),
        )
      : [];
  const namespace = namespaced
    ? (visit.namespace ?? (await likeliest(visit.cluster, namespaces)))
    : undefined;
  const reads = await caller.may(cluster, { ...type, namespace, verb: 'get' });
  const offer = offerFor(
    reads ? all : await visibleOffers(visit, all),
    name,
    namespace,
  );
  if (!offer) throw noSuchKind(name);

  // An aggregated API has no CRD, and so no schema.
  const crd = await cluster.client.find<Crd>({ ...CRD, name });
  const version = crd?.spec.versions.find(each =>
    offer.summary.apiVersion.endsWith(`/${each.name}`),
  );
  return {
    ...offer.summary,
    namespaced,
    namespaces,
    canCreate: namespaced
      ? namespaces.length > 0
      : permitted && (await caller.may(cluster, create)),
    namespace,
    schema: withoutStatus(version?.schema?.openAPIV3Schema as Json | undefined),
    example: startingValue(offer, namespace),
    descriptors: offer.specDescriptors,
    choices: await choicesFor(visit, offer, everyOffer, namespace),
  };
}

/** A capability's namespace is for the platform's own tools, and often sorts first. */
async function likeliest(
  { cache }: Cluster,
  names: string[],
): Promise<string | undefined> {
  const [namespaces, paases] = await cache.synced(KINDS.namespace, PAAS);
  const isOfCapability = (name: string) => {
    const project = namespaces.get(name)?.metadata.labels?.[PAAS_LABEL] ?? '';
    const capabilities = paases.get(project)?.spec?.capabilities ?? {};
    return Object.keys(capabilities).some(key => name === `${project}-${key}`);
  };
  return names.find(name => !isOfCapability(name)) ?? names[0];
}

function withoutStatus(schema: Json | undefined): Json | undefined {
  if (!isMap(schema?.properties)) return schema;
  const { status: _status, ...properties } = schema.properties;
  return {
    ...schema,
    properties,
    required: listIn(schema.required).filter(key => key !== 'status'),
  };
}

/** The example's own namespace is a placeholder. */
function startingValue(
  { example = {}, summary: { apiVersion, kind } }: Offer,
  namespace?: string,
): Json {
  const { metadata, status: _status, ...rest } = example;
  return {
    apiVersion,
    kind,
    metadata: { ...(isMap(metadata) && metadata), namespace },
    ...rest,
  };
}

async function choicesFor(
  visit: Visit,
  offer: Offer,
  offers: Offer[],
  namespace?: string,
) {
  const lists = new Map<string, Promise<string[]>>();
  const namesOf = async (kind: Kind) => {
    const resource = await visit.cluster.client.discovery.find(kind);
    if (!resource || (resource.namespaced && !namespace)) return [];
    const objects = await listAsCaller(visit, kind, namespace);
    return objects.map(({ metadata }) => metadata.name).slice(0, MAX_CHOICES);
  };
  const choices: [string, string[]][] = [];
  for (const { path, urns } of offer.specDescriptors) {
    const match = urns.map(urn => PICKER.exec(urn)).find(Boolean);
    if (!match) continue;
    const [urn, group, version, kind] = match;
    const apiVersion =
      !group || group === 'core' ? version : `${group}/${version}`;
    const type = version
      ? { apiVersion, kind }
      : (builtInKind(kind) ??
        offers.find(({ summary }) => summary.kind === kind)?.summary);
    // A name can always be typed, so a list that fails is only empty.
    const names =
      type && remembered(lists, urn, () => namesOf(type).catch(() => []));
    choices.push([path, (await names) ?? []]);
  }
  return Object.fromEntries(choices);
}
