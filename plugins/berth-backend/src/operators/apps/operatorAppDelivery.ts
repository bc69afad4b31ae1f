import type { Live } from '@berth/kube';
import {
  operatorAppCreatePermission,
  operatorAppUpdatePermission,
} from '@berth/plugin-berth-common';
import type { KindDelivery } from '../../platform/clusters/contributions';
import { editableApp } from './editable';
import { operatorAppHistory } from './operatorAppHistory';

/** It takes whatever no other domain does. */
export const operatorAppDelivery: KindDelivery = {
  covers: () => true,
  typeOf: () => 'OperatorApp',
  permissions: {
    create: operatorAppCreatePermission,
    update: operatorAppUpdatePermission,
  },
  async manifestOf(object, cluster) {
    const { spec } = await operatorAppHistory.conceal!(cluster, object as Live);
    return { ...editableApp.manifestOf(object), spec };
  },
  effectsOf: ({ after }) => [
    after
      ? 'Its operator acts on the new spec'
      : 'The objects that it owns are deleted, and so may its data be',
  ],
};
