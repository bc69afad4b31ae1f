import { KINDS } from '@berth/manifests';
import { sameKind } from '@berth/kube';
import {
  configCreatePermission,
  configUpdatePermission,
} from '@berth/plugin-berth-common';
import type { KindDelivery } from '../../platform/clusters/contributions';
import { Editable } from '../../platform/editing/Editable';
import { CHANGED_AT, type ConfigObject } from './ConfigObject';

const editable = new Editable<ConfigObject>(key => key === CHANGED_AT);

export const configMapDelivery: KindDelivery = {
  covers: type => sameKind(type, KINDS.configMap),
  permissions: {
    create: configCreatePermission,
    update: configUpdatePermission,
  },
  manifestOf(object) {
    const { binaryData = {}, ...manifest } = editable.manifestOf(
      object as ConfigObject,
    );
    return {
      ...manifest,
      ...(Object.keys(binaryData).length > 0 && { binaryData }),
    };
  },
  withoutDefaults: manifest => manifest,
  effectsOf: ({ before, after }) => {
    if (!before) return [];
    return after
      ? [
          'A Helm app that has the ConfigMap as a layer is upgraded. Pods that read it as variables keep the old values until they are restarted',
        ]
      : ['New pods that need the ConfigMap cannot start'];
  },
};
