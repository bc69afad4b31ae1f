import { keyOf, TerminalError, type ControllerDefinition } from '@berth/kube';
import {
  APP_NAME_LABEL,
  APP_NAMESPACE_LABEL,
  APPLICATION,
  applicationLabels,
  describeFindings,
  renderApplication,
  validateApplication,
  type Application,
  type RenderContext,
} from '@berth/manifests';
import { applicationStatus } from './applicationStatus';

const IGNORE_LABEL = 'skiperator.kartverket.no/ignore';

export function applicationController(
  context: RenderContext,
): ControllerDefinition<Application, RenderContext> {
  return {
    name: 'application-controller',
    kind: APPLICATION,
    finalizer: 'skip.statkart.no/finalizer',
    // The kinds without a selector share their cache with the tab.
    owns: [
      {
        apiVersion: 'v1',
        kind: 'ServiceAccount',
        labelSelector: APP_NAME_LABEL,
      },
      { apiVersion: 'v1', kind: 'Service' },
      { apiVersion: 'apps/v1', kind: 'Deployment' },
      { apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler' },
      {
        apiVersion: 'policy/v1',
        kind: 'PodDisruptionBudget',
        labelSelector: APP_NAME_LABEL,
      },
    ],
    identityLabels: applicationLabels,
    ownerKey: labels =>
      labels[APP_NAME_LABEL] &&
      keyOf({
        name: labels[APP_NAME_LABEL],
        namespace: labels[APP_NAMESPACE_LABEL],
      }),
    ignore: live => live.metadata.labels?.[IGNORE_LABEL] === 'true',

    async observe(app) {
      const findings = validateApplication(app);
      if (findings.length > 0)
        throw new TerminalError(
          describeFindings(findings),
          'InvalidApplication',
        );
      return context;
    },
    render: renderApplication,
    status: applicationStatus,
  };
}
