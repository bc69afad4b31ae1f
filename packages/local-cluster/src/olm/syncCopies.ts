import { keyOf, refOf, type KubeClient, type KubeObject } from '@berth/kube';
import {
  CSV,
  CSV_COPIED_FROM,
  CSV_TARGETS,
  type BundledCsv,
  type Csv,
} from '@berth/manifests';
import { writeStatus } from './writeStatus';

/** Mirrors the CSVs of one namespace into the others that they serve. */
export async function syncCopies(
  client: KubeClient,
  home: string,
  originals: Csv[],
  namespaces: KubeObject[],
): Promise<void> {
  const { items } = await client.list<Csv>(CSV, {
    labelSelector: `${CSV_COPIED_FROM}=${home}`,
  });
  const stale = new Map(items.map(copy => [keyOf(copy.metadata), copy]));
  for (const { metadata, spec, status } of originals) {
    const { [CSV_TARGETS]: targets, ...annotations } =
      metadata.annotations ?? {};
    const served = namespaces.filter(
      ({ metadata: { name, deletionTimestamp } }) =>
        name !== home &&
        !deletionTimestamp &&
        (targets === '' || targets?.split(',').includes(name)),
    );
    for (const {
      metadata: { name: namespace },
    } of served) {
      const place = { name: metadata.name, namespace };
      const copy =
        stale.get(keyOf(place)) ??
        (await client.create<BundledCsv, Csv>({
          ...CSV,
          metadata: {
            ...place,
            annotations,
            labels: { [CSV_COPIED_FROM]: home },
          },
          spec,
        }));
      stale.delete(keyOf(place));
      await writeStatus(client, copy, {
        ...status,
        reason: 'Copied',
        message: `The operator is running in ${home} but is managing this namespace`,
      });
    }
  }
  for (const copy of stale.values()) await client.delete(refOf(copy));
}
