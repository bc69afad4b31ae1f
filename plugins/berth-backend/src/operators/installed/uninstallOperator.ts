import {
  ConflictError,
  NotAllowedError,
  NotFoundError,
} from '@backstage/errors';
import { describeRef, refOf, sleep, type Live } from '@berth/kube';
import {
  CSV,
  SUBSCRIPTION,
  type Csv,
  type Subscription,
} from '@berth/manifests';
import { operatorAppDeletePermission } from '@berth/plugin-berth-common';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import { apisOf } from '../olm/describedApis';
import { csvNamesOf } from '../olm/subscriptions';
import { targetsOfCsv } from '../olm/targets';
import { csvsIn, isOperator } from '../olm/watched';

const FINALIZERS_MS = 15_000;

/** What an uninstall deletes, read afresh as the caller: the Subscription, then its CSVs. */
export async function partsOf({ client, namespace, params }: Visit) {
  const { name } = params;
  const subscription = await client.find<Subscription>({
    ...SUBSCRIPTION,
    name,
    namespace,
  });
  const original = async (csvName: string) => {
    const csv = await client.find<Csv>({ ...CSV, name: csvName, namespace });
    return csv && isOperator(csv) ? [csv] : [];
  };
  const names = subscription ? csvNamesOf(subscription) : [name];
  const csvs = (await Promise.all(names.map(original))).flat();
  if (!subscription && csvs.length === 0)
    throw new NotFoundError(`There is no operator ${name} in ${namespace}`);
  // In an upgrade that is stuck, the version before still runs, and the Subscription no longer names it.
  for (const { spec } of csvs) {
    if (spec.replaces && !csvs.some(csv => csv.metadata.name === spec.replaces))
      csvs.push(...(await original(spec.replaces)));
  }
  return { subscription, csvs };
}

/** The instances that these CSVs serve, and that no other installation does. */
export async function operandsOf(
  { client, cluster }: Visit,
  csvs: Csv[],
): Promise<Live[]> {
  const elsewhere = (await csvsIn(cluster))
    .filter(other => !csvs.some(csv => csv.metadata.uid === other.metadata.uid))
    .flatMap(({ spec }) => apisOf(spec, 'owned').map(({ name }) => name));
  const operands = new Map<string, Live>();
  for (const csv of csvs) {
    for (const { name, group, version, kind } of apisOf(csv.spec, 'owned')) {
      const resource = await client.discovery.find({
        apiVersion: `${group}/${version}`,
        kind,
      });
      if (!resource) continue;
      const targets = resource.namespaced ? targetsOfCsv(csv) : [''];
      // Only an operator that has worked has a claim on a kind that another also owns.
      if (
        elsewhere.includes(name) &&
        (!resource.namespaced || csv.status?.phase !== 'Succeeded')
      )
        continue;
      for (const namespace of targets) {
        const { items } = await client.list(resource, {
          namespace: namespace || undefined,
        });
        for (const item of items) operands.set(item.metadata.uid, item);
      }
    }
  }
  return [...operands.values()];
}

/** CRDs, the OperatorGroup and dependencies always stay. */
export async function uninstallOperator(
  visit: VisitTo<'uninstallOperator'>,
): Promise<{ deleted: string[] }> {
  const withOperands = visit.query.operands;
  if (withOperands && !(await visit.permits(operatorAppDeletePermission)))
    throw new NotAllowedError(
      `You lack the permission ${operatorAppDeletePermission.name}; keep the instances, or ask an administrator of the portal`,
    );
  const { client } = visit;
  const { subscription, csvs } = await partsOf(visit);
  const parts: Live[] = subscription ? [subscription, ...csvs] : csvs;
  const operands = withOperands ? await operandsOf(visit, csvs) : [];
  const remove = async (objects: Live[], dryRun = false) => {
    for (const object of objects)
      await client.delete(refOf(object), { uid: object.metadata.uid, dryRun });
  };
  await remove([...parts, ...operands], true);

  // Their finalizers need the operator, so it stays until they are gone.
  await remove(operands);
  const endsAt = performance.now() + FINALIZERS_MS;
  for (const operand of operands) {
    while (
      (await client.find(refOf(operand)))?.metadata.uid === operand.metadata.uid
    ) {
      if (performance.now() > endsAt) {
        throw new ConflictError(
          `${describeRef(refOf(operand))} is still being deleted, and needs the operator for that; uninstall again once it is gone`,
        );
      }
      await sleep(250);
    }
  }
  await remove(parts);
  return {
    deleted: [...operands, ...parts].map(object => describeRef(refOf(object))),
  };
}
