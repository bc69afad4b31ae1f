import type {
  IContainer,
  IEnvFromSource,
  IEnvVar,
  IPodTemplateSpec,
  IProbe,
} from 'kubernetes-models/v1';
import type { Probe } from './containerSchema';
import {
  GENERATED_ANNOTATIONS,
  labelsOf,
  podSelector,
  versionedLabels,
} from './labels';
import type { Application } from './schema';

/** What differs between clusters. */
export interface RenderContext {
  /** The user and group that containers run as. */
  userId: number;
  /** The node labels over which pods are spread. */
  topologyKeys: string[];
}

export function podTemplate(
  app: Application,
  context: RenderContext,
): IPodTemplateSpec {
  const { team, podSettings = {} } = app.spec;
  return {
    metadata: {
      labels: {
        ...labelsOf(app, { ...versionedLabels(app), ...(team && { team }) }),
        ...podSelector(app),
      },
      annotations: {
        'prometheus.io/scrape': 'true',
        'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true',
        ...podSettings.annotations,
        ...GENERATED_ANNOTATIONS,
      },
    },
    spec: {
      serviceAccountName: app.metadata.name,
      securityContext: {
        fsGroup: context.userId,
        supplementalGroups: [context.userId],
        seccompProfile: { type: 'RuntimeDefault' },
      },
      terminationGracePeriodSeconds:
        podSettings.terminationGracePeriodSeconds ?? 30,
      topologySpreadConstraints: podSettings.disablePodSpreadTopologyConstraints
        ? undefined
        : unlessEmpty(
            context.topologyKeys.map(topologyKey =>
              spreadOver(topologyKey, app),
            ),
          ),
      containers: [container(app, context)],
      volumes: [{ name: 'tmp', emptyDir: {} }],
    },
  };
}

function spreadOver(topologyKey: string, app: Application) {
  return {
    topologyKey,
    maxSkew: 1,
    whenUnsatisfiable: 'ScheduleAnyway' as const,
    labelSelector: {
      matchExpressions: [
        { key: 'app', operator: 'In', values: [app.metadata.name] },
      ],
    },
    matchLabelKeys: ['pod-template-hash'],
  };
}

function container(
  { metadata, spec }: Application,
  { userId }: RenderContext,
): IContainer {
  return {
    name: metadata.name,
    image: spec.image,
    imagePullPolicy: 'Always',
    command: unlessEmpty(spec.command),
    ports: [
      { name: 'main', containerPort: spec.port, protocol: 'TCP' },
      ...(spec.additionalPorts ?? []).map(({ name, port, protocol }) => ({
        name,
        containerPort: port,
        protocol,
      })),
    ],
    env: unlessEmpty(spec.env?.map(envVar)),
    envFrom: unlessEmpty(spec.envFrom?.flatMap(envSource)),
    resources: spec.resources,
    livenessProbe: spec.liveness && probe(spec.liveness),
    readinessProbe: spec.readiness && probe(spec.readiness),
    startupProbe: spec.startup && probe(spec.startup),
    volumeMounts: [{ name: 'tmp', mountPath: '/tmp' }],
    securityContext: {
      runAsUser: userId,
      runAsGroup: userId,
      runAsNonRoot: true,
      readOnlyRootFilesystem: true,
      privileged: false,
      allowPrivilegeEscalation: false,
      seccompProfile: { type: 'RuntimeDefault' },
      capabilities: { drop: ['ALL'], add: ['NET_BIND_SERVICE'] },
    },
  };
}

function envVar(variable: IEnvVar): IEnvVar {
  const fieldRef = variable.valueFrom?.fieldRef;
  return fieldRef
    ? {
        ...variable,
        valueFrom: { fieldRef: { ...fieldRef, apiVersion: 'v1' } },
      }
    : variable;
}

function envSource({
  configMap,
  secret,
}: {
  configMap?: string;
  secret?: string;
}): IEnvFromSource[] {
  if (configMap) return [{ configMapRef: { name: configMap } }];
  return secret ? [{ secretRef: { name: secret } }] : [];
}

function probe({
  path,
  port,
  initialDelay,
  timeout,
  period,
  successThreshold,
  failureThreshold,
}: Probe): IProbe {
  return {
    httpGet: { path, port, scheme: 'HTTP' },
    initialDelaySeconds: initialDelay,
    timeoutSeconds: timeout,
    periodSeconds: period,
    successThreshold,
    failureThreshold,
  };
}

/** Applying an empty list counts as a change every time. */
function unlessEmpty<T>(list: T[] | undefined): T[] | undefined {
  return list?.length ? list : undefined;
}
