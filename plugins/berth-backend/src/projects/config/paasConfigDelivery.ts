import { PAAS, PAAS_CONFIG, type PaasConfig } from '@berth/manifests';
import { paasConfigUpdatePermission } from '@berth/plugin-berth-common';
import type { KindDelivery } from '../../platform/clusters/contributions';
import { editableConfig } from './editableConfig';

/** A Paas goes to Git only through a request. It is here so that an administrator can close that pull request. */
export const paasConfigDelivery: KindDelivery = {
  covers: ({ apiVersion, kind }) =>
    apiVersion === PAAS.apiVersion &&
    [PAAS.kind, PAAS_CONFIG.kind].includes(kind as never),
  permissions: {
    create: paasConfigUpdatePermission,
    update: paasConfigUpdatePermission,
  },
  manifestOf: object => editableConfig.manifestOf(object as PaasConfig),
  effectsOf: () => ['Every project is reconciled under the new rules'],
};
