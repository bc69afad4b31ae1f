import {
  kubernetesClustersReadPermission,
  kubernetesProxyPermission,
  kubernetesResourcesReadPermission,
  type KubernetesRequestAuth,
} from '@backstage/plugin-kubernetes-common';
import { Type } from '@sinclair/typebox';
import type { Route } from '../api/Route';
import { ListOf } from '../api/lists';
import {
  AtLeast,
  count,
  expecting,
  Fields,
  flag,
  Foreign,
  List,
  objectName,
  objectNameOrEmpty,
  Optional,
  Text,
  text,
} from '../api/schema';
import { Manifest, ObjectAddress } from '../platform/schemas';
import {
  NamespaceAbilities,
  WorkloadsMessage,
  WorkloadsReply,
} from './schemas';

const IN_NAMESPACE = '/clusters/:cluster/namespaces/:namespace';

/** A browser sends its headers to the terminal as this subprotocol, followed by their JSON in base64url. @public */
export const TERMINAL_HEADERS_PROTOCOL = 'headers.berth.dev.';

export const entityRef = Text('Such as component:default/web.');
/** In place of an entity: something that the catalog need not know. For a project, it is the Paas. */
export const subject = Optional(
  Fields({ cluster: text, ...ObjectAddress.properties }),
);
export const auth = Optional(
  Foreign<KubernetesRequestAuth | null>({
    type: ['object', 'null'],
    ...expecting('a map of tokens by provider'),
  }),
);
const uid = Type.String({
  pattern: '^[0-9a-f-]{1,64}$',
  ...expecting("an object's metadata.uid"),
});
const query = (queryType: string, fields = ['entityRef']) =>
  ({
    method: 'post',
    permission: kubernetesResourcesReadPermission,
    readOnly: true,
    audit: {
      eventId: 'resource-fetch',
      meta: { queryType },
      clusterKey: 'clusterName',
      fields,
    },
  }) as const;
/** These pass the gates of the proxy, and leave its audit event. */
const proxied = {
  onAnyCluster: true,
  permission: kubernetesProxyPermission,
  audit: {
    eventId: 'cluster-fetch',
    severity: 'medium',
    meta: { queryType: 'proxy' },
    clusterKey: 'clusterName',
    fields: ['method', 'path'],
  },
} as const;
const restart = <Plural extends string>(plural: Plural) =>
  ({
    ...proxied,
    method: 'post',
    path: `${IN_NAMESPACE}/${plural}/:name/restart`,
    summary: 'Restarts its pods, as the caller',
  }) as const;

const proxy = <Method extends Route['method']>(method: Method) =>
  ({
    method,
    path: '/proxy/:path',
    mountedAt: '/proxy',
    summary:
      'Any call of the Kubernetes API, WebSockets included; `path` may contain slashes, and a dry run is `?dryRun=All`',
    headers: {
      'Backstage-Kubernetes-Cluster': 'Needed if there are several clusters.',
      'Backstage-Kubernetes-Authorization':
        "A token of the caller's own for the cluster.",
    },
    permission: kubernetesProxyPermission,
    streams: '*/*',
  }) as const;

export const workloadRoutes = {
  getWorkloadsOfService: {
    ...query('services'),
    path: '/services/:serviceId',
    summary:
      'The objects of a posted entity. Only its name counts: the catalog supplies its annotations',
    body: AtLeast({
      entity: AtLeast({
        kind: Type.String({ minLength: 1 }),
        metadata: AtLeast({
          name: Type.String({ minLength: 1 }),
          namespace: Optional(text),
        }),
      }),
      auth,
    }),
    reply: WorkloadsReply,
  },
  queryWorkloads: {
    ...query('workloads'),
    path: '/resources/workloads/query',
    summary:
      'The objects of an entity, by cluster, with what could not be read',
    body: AtLeast({ entityRef, auth }),
    reply: WorkloadsReply,
  },
  queryCustomResources: {
    ...query('custom'),
    path: '/resources/custom/query',
    summary: "An entity's objects of the named kinds",
    body: AtLeast({
      entityRef,
      auth,
      customResources: List(
        AtLeast({
          group: objectNameOrEmpty,
          apiVersion: objectName,
          plural: objectName,
        }),
        { minItems: 1, maxItems: 50, ...expecting('a list of 1 to 50 kinds') },
      ),
    }),
    reply: WorkloadsReply,
  },
  streamWorkloads: {
    ...query('stream', [
      'entityRef',
      ...['cluster', 'namespace', 'kind', 'name'].map(
        key => `deployable.${key}`,
      ),
      'subject',
    ]),
    path: '/resources/workloads/stream',
    summary:
      "The objects of an entity, a deployable or another subject, and then their changes, one message to a line, until the caller's token ends",
    body: AtLeast({
      entityRef: Optional(entityRef),
      deployable: Optional(
        AtLeast(
          { cluster: text, namespace: text, kind: text, name: text },
          { type: ['object', 'null'] },
        ),
      ),
      subject,
      auth,
    }),
    streams: 'application/x-ndjson',
    countsAs: 'streams',
    reply: WorkloadsMessage,
  },
  getNamespaceAbilities: {
    method: 'get',
    path: `${IN_NAMESPACE}/abilities`,
    summary:
      'Whether the caller may read logs, open a terminal, delete pods and restart workloads',
    permission: kubernetesClustersReadPermission,
    onAnyCluster: true,
    reply: NamespaceAbilities,
  },
  listEvents: {
    ...proxied,
    method: 'get',
    path: `${IN_NAMESPACE}/events`,
    summary: 'The events of one object',
    query: Fields({ uid }),
    reply: ListOf(Manifest),
  },
  readLog: {
    ...proxied,
    method: 'get',
    path: `${IN_NAMESPACE}/pods/:name/log`,
    summary: "A container's log, read as the caller",
    query: Fields({
      container: Optional(objectName),
      tailLines: Optional(count),
      previous: Optional(flag),
      follow: Optional(flag),
      timestamps: Optional(flag),
    }),
    streams: 'text/plain',
    countsAs: 'logs',
  },
  readLogs: {
    ...proxied,
    audit: { ...proxied.audit, fields: [...proxied.audit.fields, 'pods'] },
    method: 'get',
    path: `${IN_NAMESPACE}/logs`,
    summary:
      "One container's log of several pods, read as the caller. Each line starts with its time and its pod",
    query: Fields({
      pods: Type.String({
        pattern:
          '^[a-z0-9][-a-z0-9.]{0,252}(,[a-z0-9][-a-z0-9.]{0,252}){0,19}$',
        ...expecting('the names of 1 to 20 pods, with commas between'),
      }),
      container: objectName,
      tailLines: Optional(count),
      follow: Optional(flag),
    }),
    streams: 'text/plain',
  },
  deletePod: {
    ...proxied,
    method: 'delete',
    path: `${IN_NAMESPACE}/pods/:name`,
    summary: 'Deletes a pod, as the caller',
    query: Fields({ uid: Optional(uid) }),
  },
  restartDeployment: restart('deployments'),
  restartStatefulSet: restart('statefulsets'),
  restartDaemonSet: restart('daemonsets'),
  openTerminal: {
    method: 'get',
    path: '/terminal/:path',
    mountedAt: '/terminal',
    summary:
      "The proxy's WebSocket to a pod's `exec`, for a browser, which sends its headers as a subprotocol",
    permission: kubernetesProxyPermission,
    streams: '*/*',
  },
  proxyGet: proxy('get'),
  proxyPost: proxy('post'),
  proxyPut: proxy('put'),
  proxyPatch: proxy('patch'),
  proxyDelete: proxy('delete'),
} as const satisfies Record<string, Route>;
