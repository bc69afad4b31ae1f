import type { CatalogSource } from '@berth/manifests';
import type {
  OperatorProblem,
  OperatorState,
} from '@berth/plugin-berth-common';
import { kubectl } from '../kubectl';

const REMEDIES = new Map([
  ['SpecInvalidError', 'Correct its spec, as the message says.'],
  ['ConfigMapError', 'Create or correct the ConfigMap that it names.'],
  [
    'InvalidIntervalError',
    'Correct updateStrategy.registryPoll.interval, such as to 30m.',
  ],
]);

export function catalogState({ status }: CatalogSource): OperatorState {
  const state = status?.connectionState?.lastObservedState;
  if (state === 'READY') return { level: 'ok', text: 'Ready' };
  if (status?.reason)
    return { level: 'broken', text: 'Failed', detail: status.reason };
  return !state || ['CONNECTING', 'IDLE'].includes(state)
    ? { level: 'waiting', text: 'Connecting' }
    : { level: 'broken', text: 'Unreachable', detail: state };
}

export function diagnoseCatalog(
  source: CatalogSource,
): OperatorProblem | undefined {
  const { level } = catalogState(source);
  if (level === 'ok') return undefined;
  const {
    metadata: { name, namespace },
    spec,
    status,
  } = source;
  return {
    severity: level === 'broken' ? 'error' : 'info',
    title: `Catalog ${name} is not ready`,
    cause: `OLM cannot read it${spec?.image ? ` from ${spec.image}` : ''}, so its packages are missing. One unreachable catalog can stop every install and upgrade in the namespaces that see it.`,
    remedy:
      REMEDIES.get(status?.reason ?? '') ??
      'Look at its pod, and correct the image or its pull Secret, or remove the catalog.',
    command: kubectl`describe pods -l ${`olm.catalogSource=${name}`} -n ${namespace}`,
    evidence: status?.message ?? status?.connectionState?.lastObservedState,
  };
}
