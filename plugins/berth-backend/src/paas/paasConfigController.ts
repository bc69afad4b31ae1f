import type { ControllerDefinition } from '@berth/kube';
import { PAAS_CONFIG, type PaasConfig } from '@berth/manifests';
import { readPaasConfig } from '../readPaasConfig';
import { conditionsOf, finalizing } from './conditions';

/** Makes no objects. Its status tells the administrator whether the config is in use. */
export const paasConfigController: ControllerDefinition<
  PaasConfig,
  PaasConfig
> = {
  name: 'paasconfig-controller',
  kind: PAAS_CONFIG,
  finalizer: 'paasconfig.cpet.belastingdienst.nl/finalizer',
  finalizing,
  owns: [],
  watches: [{ scope: PAAS_CONFIG }],
  identityLabels: () => ({}),
  observe: (_config, cache) => readPaasConfig(cache),
  render: () => [],
  status: (_config, outcome) => ({
    conditions: conditionsOf('Active', outcome),
  }),
};
