import type { DeployableType } from '@berth/manifests';
import type { Draft } from '../../editor';

/** A quota refuses a pod without these, and an autoscaler has nothing to measure against. */
const RESOURCES = {
  requests: { cpu: '50m', memory: '128Mi' },
  limits: { cpu: '500m', memory: '256Mi' },
};

/** What a create form starts from. */
export function blankOf(
  { apiVersion, kind }: DeployableType,
  namespace: string | undefined,
): Draft {
  return {
    apiVersion,
    kind,
    metadata: namespace ? { namespace } : {},
    spec:
      kind === 'Routing'
        ? { routes: [{ pathPrefix: '/' }] }
        : { resources: RESOURCES },
  };
}
