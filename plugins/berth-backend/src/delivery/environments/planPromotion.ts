import { hash } from 'node:crypto';
import {
  InputError,
  NotFoundError,
  ServiceUnavailableError,
} from '@backstage/errors';
import { canonicalJson, type KubeObject } from '@berth/kube';
import { findingIf, isSame, unknownKey } from '@berth/manifests';
import { ALLOWED, refused } from '../../platform/access/abilities';
import {
  refuseField,
  refuseIfAny,
} from '../../platform/admission/InvalidResourceError';
import type { KindDelivery, Spec } from '../../platform/clusters/contributions';
import type { VisitTo } from '../../platform/http/Visit';
import { readStages, type Stage, type StageServices } from './readStages';
import { withGroup } from './rowsOf';
import { pinnedImage } from './runningDigest';
import { compareFields, topOf, withFields } from './specFields';

export type PromotionPlan = Awaited<ReturnType<typeof planPromotion>>;

/** Works out what the target would become. It reads the target afresh, as the caller. */
export async function planPromotion(
  visit: VisitTo<'promote'>,
  services: StageServices & { deliveries: KindDelivery[] },
) {
  const { body } = visit;
  const name = body.name.trim();
  const { delivery, promotion, type } = promotable(
    services.deliveries,
    body.kind,
  );
  const { from, to } = await stagesFor(visit, services);
  const unread = from.whyUnread(withGroup(type));
  const source = from.running.find(
    ({ item }) =>
      item.object.name === name && withGroup(item.object) === withGroup(type),
  );
  if (!source)
    throw unread
      ? new ServiceUnavailableError(unread)
      : new NotFoundError(
          `There is no ${type.kind} ${JSON.stringify(name)} in ${from.namespace}`,
        );

  const object = { ...type, namespace: to.namespace, name };
  const target = visit.asking({
    params: {
      cluster: to.cluster.name,
      namespace: to.namespace,
      kind: type.kind,
      name,
    },
    isProposable: true,
  });
  const stored = await target.client.find(object);
  await visit.require(delivery.permissions[stored ? 'update' : 'create']);
  const before = stored && (await delivery.manifestOf(stored, to.cluster));
  const whole = await delivery.manifestOf(source.object, from.cluster);
  const offered = before
    ? whole
    : await delivery.withoutDefaults!(whole, from.cluster);

  const { versionField, localFields } = promotion;
  const move = {
    from: from.namespace,
    to: to.namespace,
    picked: body.fields ?? [],
  };
  const [theirs, ours] = [
    promotion.relocate(offered.spec as Spec, move),
    (before?.spec ?? {}) as Spec,
  ];
  const compared = compareFields(ours, theirs).filter(
    ({ field }) => field !== versionField,
  );
  const known = compared.flatMap(({ field }) => [field, topOf(field)]);
  refuseIfAny(
    (body.fields ?? []).flatMap(field =>
      findingIf(
        ![versionField, ...known].includes(field),
        'fields',
        `${JSON.stringify(field)} ${unknownKey(field, known)}`,
      ),
    ),
  );
  const differences = compared
    .filter(({ differs }) => differs)
    .map(({ field }) => {
      const local = localFields.includes(topOf(field));
      const isAsked = body.fields?.some(
        asked => asked === field || asked === topOf(field),
      );
      return { field, local, carried: isAsked ?? (!before && !local) };
    });

  let version = theirs[versionField];
  const pinned =
    versionField === 'image'
      ? pinnedImage(`${version}`, source)
      : { reason: 'A chart has no digest to pin' };
  if (body.pinDigest) {
    if ('reason' in pinned) refuseField('pinDigest', pinned.reason);
    version = pinned.image;
  }
  const spec = withFields(ours, { ...theirs, [versionField]: version }, [
    versionField,
    ...differences.flatMap(({ field, carried }) => (carried ? field : [])),
  ]);
  const after: KubeObject & { spec: Spec } = {
    ...(before ?? movedTo(to, offered)),
    spec,
  };
  return {
    from,
    to,
    source,
    object,
    target,
    stored,
    before,
    after,
    differences,
    promotion,
    sourceVersion: `${theirs[versionField]}`,
    changes: !isSame(before, after),
    pinDigest: 'reason' in pinned ? refused(pinned.reason) : ALLOWED,
    version: hash('sha256', canonicalJson([before, after])).slice(0, 32),
  };
}

function promotable(deliveries: KindDelivery[], wanted = 'Application') {
  const all = deliveries.flatMap(({ promotion }, at) =>
    promotion
      ? promotion.kinds.map(({ apiVersion, kind }) => ({
          delivery: deliveries[at],
          promotion,
          type: { apiVersion, kind },
        }))
      : [],
  );
  const found = all.find(
    ({ type }) => type.kind.toLowerCase() === wanted.trim().toLowerCase(),
  );
  if (!found)
    refuseField(
      'kind',
      `must be one of ${all.map(({ type }) => type.kind).join(', ')}`,
    );
  return found;
}

async function stagesFor(
  { caller, params: { project }, body }: VisitTo<'promote'>,
  services: StageServices,
) {
  if (services.environments.length === 0)
    throw new InputError(
      'There are no environments; an administrator can set berth.environments',
    );
  const read = await readStages(services, caller, projects =>
    [projects.named(project) ?? []].flat(),
  );
  const stages = read.stages.get(project);
  if (!stages)
    throw read.unread.length > 0
      ? new ServiceUnavailableError(read.unread[0])
      : new NotFoundError(
          `There is no project ${JSON.stringify(project)} that you may see in any environment`,
        );
  const names = stages.map(({ environment }) => environment);
  const start = names.indexOf(body.from.trim());
  const end = body.to?.trim() ? names.indexOf(body.to.trim()) : start + 1;
  const among = `must be an environment of ${project}: ${names.join(', ')}`;
  if (start < 0) refuseField('from', among);
  if (end < 0 || end === start)
    refuseField('to', `${among}, and not the source`);
  if (end === names.length)
    refuseField(
      'from',
      `${names[start]} is the last environment of ${project}`,
    );
  return { from: stages[start], to: stages[end] };
}

/** A new one is not paused just because its source is. */
function movedTo(
  { namespace }: Stage,
  { metadata, ...manifest }: KubeObject,
): KubeObject {
  const { annotations: all = {}, ...rest } = metadata;
  const kept = Object.entries(all).filter(([key]) => !key.endsWith('/paused'));
  const annotations =
    kept.length > 0 ? { annotations: Object.fromEntries(kept) } : {};
  const { apiVersion, kind, ...content } = manifest;
  return {
    apiVersion,
    kind,
    metadata: { ...rest, namespace, ...annotations },
    ...content,
  };
}
