import type { IDeployment } from 'kubernetes-models/apps/v1';
import type {
  IPodTemplateSpec,
  IService,
  IServiceAccount,
} from 'kubernetes-models/v1';
import type { Manifest } from '../Manifest';
import { metadataOf, podSelector, versionedLabels } from './labels';
import { podTemplate, type RenderContext } from './podTemplate';
import {
  autoscaler,
  disruptionBudget,
  scalingOf,
  type Scaling,
} from './scaling';
import type { Application } from './schema';

const POSTGRES_PORT = 5432;

/** The objects of an Application that `validateApplication` accepts. */
export function renderApplication(
  app: Application,
  context: RenderContext,
): Manifest[] {
  const scaling = scalingOf(app);
  return [
    serviceAccount(app),
    deployment(app, podTemplate(app, context), scaling),
    service(app),
    ...autoscaler(app, scaling),
    ...disruptionBudget(app, scaling),
  ];
}

function serviceAccount(app: Application): Manifest<IServiceAccount> {
  return {
    apiVersion: 'v1',
    kind: 'ServiceAccount',
    metadata: metadataOf(app),
  };
}

function deployment(
  app: Application,
  template: IPodTemplateSpec,
  scaling: Scaling,
): Manifest<IDeployment> {
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: metadataOf(app),
    spec: {
      replicas: scaling.autoscale ? undefined : scaling.min,
      selector: { matchLabels: podSelector(app) },
      strategy:
        app.spec.strategy?.type === 'Recreate'
          ? { type: 'Recreate' }
          : {
              type: 'RollingUpdate',
              rollingUpdate: { maxUnavailable: '25%', maxSurge: '25%' },
            },
      revisionHistoryLimit: 2,
      progressDeadlineSeconds: 600,
      template,
    },
  };
}

function service(app: Application): Manifest<IService> {
  const { port, additionalPorts = [], appProtocol = 'http' } = app.spec;
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: metadataOf(app, versionedLabels(app)),
    spec: {
      type: 'ClusterIP',
      selector: podSelector(app),
      ports: [
        ...additionalPorts.map(additional => ({
          ...additional,
          targetPort: additional.port,
        })),
        {
          name: 'http',
          port,
          targetPort: port,
          protocol: appProtocol === 'udp' ? 'UDP' : 'TCP',
          appProtocol: port === POSTGRES_PORT ? 'tcp' : appProtocol,
        },
      ],
    },
  };
}
