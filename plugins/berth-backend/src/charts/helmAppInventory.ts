import { APP, textAt } from '@berth/manifests';
import type { InventorySource } from '../platform/clusters/contributions';

export const helmAppInventory: InventorySource = {
  type: 'HelmApp',
  kindsIn: async () => [APP],
  // Without a chart, an App only merges values.
  isApp: app => Boolean(textAt(app, ['spec', 'name'])),
};
