import type {
  IDeploymentSpec,
  IStatefulSetSpec,
} from 'kubernetes-models/apps/v1';
import type { IContainer, IPodTemplateSpec } from 'kubernetes-models/v1';
import { parseHost } from '../ingress/hosts';
import { KINDS } from '../../core/kinds';
import { loginSecrets } from '../login/clients';
import type { RenderContext } from '../site/RenderContext';
import type { Port } from '../workload/containerSchema';
import { keepImmutable } from '../workload/keepImmutable';
import { GENERATED_ANNOTATIONS } from '../workload/labels';
import { scrapeAnnotations } from '../workload/monitoring';
import { warnIf, type Draft, type Warning } from '../workload/Plan';
import { podTemplate } from '../workload/podTemplate';
import type { Mount } from '../workload/volumes';
import type { Workload } from '../workload/Workload';
import { scalingOf } from './scaling';
import type { Application } from './schema';
import { headlessName } from './services';
import { withDrainPause } from './withDrainPause';

const IMMUTABLE = [
  'selector',
  'serviceName',
  'podManagementPolicy',
  'volumeClaimTemplates',
];

/** The Deployment or the StatefulSet. */
export function runner(
  app: Application,
  workload: Workload,
  podLabels: Record<string, string>,
  context: RenderContext,
): { draft: Draft; warnings: Warning[] } {
  const template = templateOf(app, workload, podLabels, context);
  if (!app.spec.stateful?.enabled)
    return { draft: deployment(app, template, context), warnings: [] };
  const { draft, differs } = keepImmutable(
    statefulSet(app, template, context),
    IMMUTABLE,
    context.live,
  );
  return {
    draft,
    warnings: warnIf(
      differs,
      'ImmutableFieldKept',
      'a StatefulSet keeps the volumeClaimTemplates and podManagementPolicy that it was made with; delete it with --cascade=orphan to have it made again',
      'spec.stateful',
    ),
  };
}

function templateOf(
  app: Application,
  workload: Workload,
  labels: Record<string, string>,
  { site, live }: RenderContext,
): IPodTemplateSpec {
  const { port, additionalPorts = [], extraContainers, podSettings } = app.spec;
  const ports: Port[] = [
    { name: 'main', port, protocol: 'TCP' },
    ...additionalPorts,
  ];
  const liveSpec = live?.spec as Partial<IStatefulSetSpec> | undefined;
  const template = podTemplate(
    workload,
    {
      labels,
      annotations: {
        'prometheus.io/scrape': 'true',
        'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true',
        ...scrapeAnnotations(workload, ports),
        ...podSettings?.annotations,
        ...GENERATED_ANNOTATIONS,
      },
      restartPolicy: 'Always',
      ports,
      bindsLowPorts: true,
      secrets: loginSecrets(app),
      claims: claimMounts(app, liveSpec),
      extraContainers,
    },
    site,
  );
  return withPinnedDigests(
    workload.drains ? withDrainPause(template) : template,
    liveSpec?.template,
  );
}

/** A claim that the live StatefulSet lacks cannot be added to it, and mounting it would stop the pods. */
function claimMounts(
  { spec: { stateful } }: Application,
  live: Partial<IStatefulSetSpec> | undefined,
): Mount[] {
  const existing = live?.volumeClaimTemplates?.map(one => one.metadata?.name);
  return ((stateful?.enabled && stateful.volumeClaimTemplates) || [])
    .filter(({ name }) => existing?.includes(name) ?? true)
    .map(({ name, mountPath, subPath }) => ({
      mount: { name, mountPath, subPath: subPath || undefined },
    }));
}

/** Skiperator adds a digest to each image. Dropping it would roll the pods, perhaps onto other code. */
function withPinnedDigests(
  template: IPodTemplateSpec,
  live: IPodTemplateSpec | undefined,
): IPodTemplateSpec {
  if (!live?.spec || !template.spec) return template;
  const running = [
    ...live.spec.containers,
    ...(live.spec.initContainers ?? []),
  ];
  const pinned = (container: IContainer): IContainer => {
    const image = running.find(({ name }) => name === container.name)?.image;
    return image?.startsWith(`${container.image}@`)
      ? { ...container, image }
      : container;
  };
  const { containers, initContainers } = template.spec;
  return {
    ...template,
    spec: {
      ...template.spec,
      containers: containers.map(pinned),
      initContainers: initContainers?.map(pinned),
    },
  };
}

function metadataOf({ metadata: { name }, spec }: Application) {
  const [first] = spec.ingresses ?? [];
  const link = first && {
    'link.argocd.argoproj.io/external-link': `https://${parseHost(first).name}`,
  };
  return { name, annotations: { ...link } };
}

function deployment(
  app: Application,
  template: IPodTemplateSpec,
  { site, live }: RenderContext,
): Draft {
  const { min, autoscale } = scalingOf(app, site);
  // The count is the autoscaler's, but it does not wake a workload from 0.
  const asleep = (live?.spec as IDeploymentSpec | undefined)?.replicas === 0;
  const whileAutoscaled = asleep ? 1 : undefined;
  const spec: IDeploymentSpec = {
    replicas: autoscale ? whileAutoscaled : min,
    selector: { matchLabels: { app: app.metadata.name } },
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
  };
  return { ...KINDS.deployment, metadata: metadataOf(app), spec };
}

function statefulSet(
  app: Application,
  template: IPodTemplateSpec,
  { site }: RenderContext,
): Draft {
  const {
    volumeClaimTemplates = [],
    podManagementPolicy = 'OrderedReady',
    partition,
    pvcRetentionWhenDeleted: whenDeleted = 'Retain',
    pvcRetentionWhenScaled: whenScaled = 'Retain',
  } = app.spec.stateful ?? {};
  return {
    ...KINDS.statefulSet,
    metadata: metadataOf(app),
    spec: {
      replicas: scalingOf(app, site).min,
      selector: { matchLabels: { app: app.metadata.name } },
      serviceName: headlessName(app),
      podManagementPolicy,
      revisionHistoryLimit: 2,
      updateStrategy: {
        type: 'RollingUpdate',
        rollingUpdate: partition === undefined ? undefined : { partition },
      },
      persistentVolumeClaimRetentionPolicy: { whenDeleted, whenScaled },
      volumeClaimTemplates: volumeClaimTemplates.map(
        ({ name, labels, annotations, spec }) => ({
          metadata: { name, labels, annotations },
          spec,
        }),
      ),
      template,
    },
  };
}
