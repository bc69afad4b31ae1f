import type { IContainer, IPodTemplateSpec } from 'kubernetes-models/v1';
import type { ExtraContainer } from '../application/extraContainerSchema';
import type { Site } from '../site/siteOf';
import { container } from './container';
import type { Port } from './containerSchema';
import { cloudSqlProxy, gcpCredentials } from './gcp';
import { SIDECAR_PORT } from './monitoring';
import { unlessEmpty } from './Plan';
import { fileMounts, volumesOf, withTmp, type Mount } from './volumes';
import type { Workload } from './Workload';

/** What differs between the pods of a Deployment, a StatefulSet and a Job. */
export interface PodOptions {
  labels: Record<string, string>;
  annotations: Record<string, string>;
  restartPolicy: 'Always' | 'OnFailure' | 'Never';
  ports: Port[];
  bindsLowPorts: boolean;
  /** The main container gets each as variables and as files. */
  secrets?: { name: string; mountPath: string }[];
  claims?: Mount[];
  extraContainers?: ExtraContainer[];
}

export function podTemplate(
  workload: Workload,
  options: PodOptions,
  site: Site,
): IPodTemplateSpec {
  const { app, spec, scrapesSidecar, priorityClass } = workload;
  const { podSettings = {} } = spec;
  const { userId, imagePullSecret } = site;
  const gcp = gcpCredentials(workload, site);
  const { secrets = [] } = options;
  const mounts = withTmp([
    ...fileMounts(spec.filesFrom),
    ...gcp.mounts,
    ...secrets.map(({ name, mountPath }) => ({
      mount: { name, mountPath, readOnly: true },
      volume: { name, secret: { secretName: name, defaultMode: 0o644 } },
    })),
    ...(options.claims ?? []),
  ]);
  const main = container(
    {
      ...spec,
      env: [...(spec.env ?? []), ...gcp.env],
      envFrom: [
        ...(spec.envFrom ?? []),
        ...secrets.map(({ name }) => ({ secret: name })),
      ],
    },
    {
      name: app,
      ports: [...options.ports, ...(scrapesSidecar ? [SIDECAR_PORT] : [])],
      mounts,
      bindsLowPorts: options.bindsLowPorts,
    },
    site,
  );
  const extras = (options.extraContainers ?? []).map(one => extra(one, site));
  const extrasOf = (init: boolean) =>
    extras.filter(one => one.init === init).map(one => one.container);
  return {
    metadata: {
      // Network policies and Services trust `app`, so no label may replace it.
      labels: { ...workload.podLabels, ...options.labels, app },
      annotations: options.annotations,
    },
    spec: {
      serviceAccountName: app,
      priorityClassName: priorityClass,
      imagePullSecrets: imagePullSecret
        ? [{ name: imagePullSecret }]
        : undefined,
      securityContext: {
        fsGroup: userId,
        supplementalGroups: userId ? [userId] : undefined,
        seccompProfile: { type: 'RuntimeDefault' },
      },
      terminationGracePeriodSeconds:
        podSettings.terminationGracePeriodSeconds ?? 30,
      restartPolicy: options.restartPolicy,
      dnsPolicy: 'ClusterFirst',
      schedulerName: 'default-scheduler',
      topologySpreadConstraints: podSettings.disablePodSpreadTopologyConstraints
        ? undefined
        : unlessEmpty(site.topologyKeys.map(key => spreadOver(key, app))),
      initContainers: unlessEmpty(extrasOf(true)),
      containers: [main, ...cloudSqlProxy(workload, site), ...extrasOf(false)],
      volumes: unlessEmpty(
        volumesOf([...mounts, ...extras.flatMap(one => one.mounts)]),
      ),
    },
  };
}

function extra(
  spec: ExtraContainer,
  site: Site,
): { init: boolean; mounts: Mount[]; container: IContainer } {
  const { name, additionalPorts: ports = [] } = spec;
  const init = spec.type === 'init';
  const mounts = withTmp(fileMounts(spec.filesFrom));
  const bindsLowPorts = ports.some(({ port }) => port < 1024);
  return {
    init,
    mounts,
    container: {
      ...container(spec, { name, ports, mounts, bindsLowPorts }, site),
      restartPolicy: init ? 'Always' : undefined,
    },
  };
}

function spreadOver(topologyKey: string, app: string) {
  return {
    topologyKey,
    maxSkew: 1,
    whenUnsatisfiable: 'ScheduleAnyway' as const,
    labelSelector: {
      matchExpressions: [{ key: 'app', operator: 'In', values: [app] }],
    },
    matchLabelKeys: ['pod-template-hash'],
  };
}
