import {
  Applier,
  describeChanges,
  EventRecorder,
  isProblem,
  keyOf,
  PAUSE_ANNOTATION,
  type Change,
  type KubeObject,
  type Live,
  type Logger,
  type ObjectChange,
  type TaskContext,
  type TaskDefinition,
  type TaskWatch,
} from '@berth/kube';
import {
  baselineLabels,
  CONTROLLER_LABEL,
  DNS_SERVICES,
  dockerConfigOf,
  entryOf,
  ISTIO_NAMESPACE,
  KINDS,
  renderBaseline,
  SKIPERATOR_NAMESPACE,
  type SiteSettings,
} from '@berth/manifests';
import { remembered } from '../../platform/remembered';
import { SKIPERATOR_CONFIG_MAPS, type SiteContext } from '../renderContextOf';
import { isIgnored, readSite, scopeOf } from './scopes';

/** With the value `"true"`, a namespace asks for the baseline. It also marks the objects that were made for that reason. */
export const BASELINE_LABEL = 'berth.dev/baseline';

const NAME = 'namespace-controller';
const SCOPES = [
  scopeOf(KINDS.networkPolicy),
  scopeOf(KINDS.sidecar),
  { ...KINDS.secret, labelSelector: `${CONTROLLER_LABEL}=namespace` },
];

/** Keeps the default-deny policy, the Sidecar and the pull secret of each namespace. A key is a namespace's name. */
export function baselineTask(options: {
  settings?: SiteSettings;
  /** Berth would cut itself off from the API server. */
  ownNamespace: string;
  logger: Logger;
}): TaskDefinition {
  const { settings, ownNamespace, logger } = options;
  const credentials = new Map<string, TaskWatch>();
  const recorders = new WeakMap<object, EventRecorder>();

  /** The pull secret, or why it cannot be made. */
  async function pullSecret(
    namespace: string,
    { site }: SiteContext,
    { cache, follow }: TaskContext,
  ): Promise<{ objects: KubeObject[]; failure?: Change }> {
    const { imagePullSecret: name } = site;
    const { registries, registryNamespace } = site.baseline;
    if (!name || !registries) return { objects: [] };
    const scope = { ...KINDS.secret, namespace: registryNamespace };
    follow(remembered(credentials, registryNamespace, () => ({ scope })));
    const auths: Record<string, string> = {};
    for (const { registry, secretName, secretKey } of registries) {
      const source = await cache.find(scope, secretName, registryNamespace);
      const value = entryOf(source?.data, secretKey);
      if (value === undefined) {
        const ref = { ...KINDS.secret, name, namespace };
        const message = `Secret ${registryNamespace}/${secretName} with the key ${secretKey} does not exist`;
        return { objects: [], failure: { ref, action: 'failed', message } };
      }
      auths[registry] = Buffer.from(value, 'base64').toString();
    }
    const secret = {
      ...KINDS.secret,
      metadata: { name, namespace },
      type: 'kubernetes.io/dockerconfigjson',
      stringData: { '.dockerconfigjson': dockerConfigOf(auths) },
    };
    return { objects: [secret] };
  }

  return {
    name: NAME,
    watches: [
      { scope: SKIPERATOR_CONFIG_MAPS },
      {
        scope: KINDS.service,
        affected({ before, after }, cache) {
          const key = keyOf((after ?? before)!.metadata);
          return DNS_SERVICES.some(one => keyOf(one) === key)
            ? cache
                .informer(KINDS.namespace)
                .list()
                .map(({ metadata }) => metadata.name)
            : [];
        },
      },
      {
        scope: KINDS.namespace,
        affected: ({ after }) => (after ? [after.metadata.name] : []),
      },
      ...SCOPES.map(scope => ({ scope, affected: namespaceOfBaseline })),
    ],
    async keys(cache) {
      const namespaces = await cache.list(KINDS.namespace);
      return namespaces.map(({ metadata }) => metadata.name);
    },
    async run(name, task) {
      const { client, cache, mode, selector } = task;
      const namespace = await cache.find(KINDS.namespace, name);
      if (!namespace || name === ownNamespace) return [];
      const { labels, annotations, deletionTimestamp } = namespace.metadata;
      const context = await readSite(cache, settings);
      if (
        deletionTimestamp ||
        annotations?.[PAUSE_ANNOTATION] === 'true' ||
        selector?.matches(labels) === false ||
        isExcluded(name, context)
      )
        return [];

      const optedIn = labels?.[BASELINE_LABEL] === 'true';
      const applies = optedIn || context.skiperator !== undefined;
      const secret = applies
        ? await pullSecret(name, context, task)
        : undefined;
      const objects = secret
        ? [...renderBaseline(name, context), ...secret.objects]
        : [];
      const changes = await new Applier(client, cache).apply({
        owner: { resource: namespace, labels: baselineLabels(namespace) },
        objects: objects.map(object => ({
          ...object,
          metadata: {
            ...object.metadata,
            labels: optedIn ? { [BASELINE_LABEL]: 'true' } : undefined,
            ownerReferences: [],
          },
        })),
        scopes: SCOPES,
        // Opting out removes what opting in made. Losing Skiperator's ConfigMaps removes nothing.
        ignore: live =>
          isIgnored(live) ||
          live.metadata.namespace !== name ||
          (!applies && !live.metadata.labels?.[BASELINE_LABEL]) ||
          (live.kind === 'Secret' && secret?.failure !== undefined),
        inherits: () => true,
        plan: mode === 'observe',
      });
      if (secret?.failure) changes.push(secret.failure);
      const problems = changes.filter(isProblem);
      if (problems.length > 0 && mode === 'active') {
        const recorder = remembered(
          recorders,
          client,
          () => new EventRecorder(client, NAME, logger),
        );
        await recorder.record(namespace, {
          type: 'Warning',
          reason: 'ReconcileEndFail',
          message: describeChanges(problems),
        });
      }
      return changes;
    },
  };
}

function namespaceOfBaseline({ before, after }: ObjectChange<KubeObject>) {
  return [before, after]
    .filter(
      (one): one is Live =>
        one?.metadata.labels?.[CONTROLLER_LABEL] === 'namespace',
    )
    .map(({ metadata }) => metadata.namespace!);
}

/** With Skiperator's config and no list, the cluster's own namespaces must still be spared. */
function isExcluded(name: string, { skiperator, site }: SiteContext): boolean {
  if (!skiperator) return false;
  if (skiperator.exclusions)
    return entryOf(skiperator.exclusions, name) === 'true';
  return (
    /^(default$|cert-manager$|kube-|openshift(-|$))/.test(name) ||
    [SKIPERATOR_NAMESPACE, ISTIO_NAMESPACE, site.ingress.namespace].includes(
      name,
    )
  );
}
