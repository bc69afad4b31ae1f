import type { InventorySource } from '../../platform/clusters/contributions';
import { berthMayWatch } from './listObjects';
import { distinct, offersIn } from './offers';

export const operatorAppInventory: InventorySource = {
  type: 'OperatorApp',
  async kindsIn(cluster) {
    const kinds = await Promise.all(
      distinct(await offersIn(cluster)).map(async ({ summary }) => {
        const resource = await cluster.client.discovery.find(summary);
        return resource && (await berthMayWatch(cluster, resource))
          ? [resource]
          : [];
      }),
    );
    return kinds.flat();
  },
  // What has an owner is a part of something else.
  isApp: ({ metadata }) => !metadata.ownerReferences?.length,
};
