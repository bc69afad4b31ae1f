import { ConflictError, InputError, NotFoundError } from '@backstage/errors';
import { kubernetesProxyPermission } from '@backstage/plugin-kubernetes-common';
import { messageOf, reviewAccess, type KubeClient } from '@berth/kube';
import { getAt, KINDS, OBJECT_NAME } from '@berth/manifests';
import type { Ability } from '@berth/plugin-berth-common';
import type { Handlers } from '../../platform/http/createRouter';
import { translate } from '../../platform/http/translateErrors';
import type { UserLimits } from '../../platform/http/UserLimits';
import type { Visit } from '../../platform/http/Visit';
import type { ApiCall } from './describeCall';
import type { ProxyPolicy } from './ProxyPolicy';
import { streamLog } from './streamLog';
import { providerTokensIn } from './tokenHeaders';

const RESTARTABLE = ['deployments', 'statefulsets', 'daemonsets'];
const VERBS: Record<string, string> = {
  GET: 'get',
  POST: 'create',
  DELETE: 'delete',
  PATCH: 'patch',
};

const READ_EVENTS = { method: 'GET', group: '', resource: 'events' };
const READ_LOGS = {
  method: 'GET',
  group: '',
  resource: 'pods',
  subresource: 'log',
};
/** A WebSocket is a GET, and from Kubernetes 1.35 it needs `create` as well. */
const EXEC = ['POST', 'GET'].map(method => ({
  ...READ_LOGS,
  method,
  subresource: 'exec',
}));
const DELETE_POD = { method: 'DELETE', group: '', resource: 'pods' };
const restartOf = (resource: string) => ({
  method: 'PATCH',
  group: 'apps',
  resource,
});

/** What the tab's drawer does to one object. It passes the same gates as the proxy would apply. */
export function namespaceRoutes(limits: UserLimits, policy: ProxyPolicy) {
  const clientFor = async (visit: Visit, call: ApiCall) => {
    const cluster = await visit.anyCluster();
    policy.check(call, { borrowed: policy.isBorrowed(cluster) });
    return visit.caller.clientIn(cluster, providerTokensIn(visit.request));
  };

  /** As `kubectl rollout restart` does it. */
  const restart = (kind: string, resource: string) => async (visit: Visit) => {
    const client = await clientFor(visit, restartOf(resource));
    const annotations = {
      'kubectl.kubernetes.io/restartedAt': new Date().toISOString(),
    };
    const patch = (dryRun: boolean) =>
      client.patch(
        { apiVersion: 'apps/v1', kind, ...targetOf(visit) },
        {
          type: 'merge',
          body: { spec: { template: { metadata: { annotations } } } },
        },
        { fieldManager: 'berth-portal', dryRun },
      );
    // A dry run shows the spec without the need for another right.
    if (getAt(await patch(true), ['spec', 'paused']))
      throw new ConflictError(
        `${kind} ${visit.params.name} is paused, so no pod would be replaced; resume its rollout first`,
      );
    await patch(false);
  };

  return {
    async listEvents(visit) {
      const client = await clientFor(visit, READ_EVENTS);
      const fieldSelector = `involvedObject.uid=${visit.query.uid}`;
      const { items } = await client.list(
        { apiVersion: 'v1', kind: 'Event' },
        { namespace: visit.namespace, fieldSelector },
      );
      return { items };
    },

    readLog: async visit =>
      streamLog(
        await clientFor(visit, READ_LOGS),
        { pods: [{ ...KINDS.pod, ...targetOf(visit) }], query: visit.query },
        visit,
      ),

    async readLogs(visit) {
      const { pods: names, ...query } = visit.query;
      const { caller, namespace, response } = visit;
      const pods = [...new Set(names.split(','))].map(name => ({
        ...KINDS.pod,
        namespace,
        name,
      }));
      const taken: (() => void)[] = [];
      try {
        while (taken.length < pods.length)
          taken.push(limits.take('logs', caller.credentials, response));
        await streamLog(
          await clientFor(visit, READ_LOGS),
          { pods, query, merged: true },
          visit,
        );
      } finally {
        taken.forEach(release => release());
      }
    },

    async deletePod(visit) {
      const client = await clientFor(visit, DELETE_POD);
      const pod = { ...KINDS.pod, ...targetOf(visit) };
      if (!(await client.delete(pod, { uid: visit.query.uid })))
        throw new NotFoundError(`Pod ${pod.name} is gone already`);
    },

    restartDeployment: restart('Deployment', 'deployments'),
    restartStatefulSet: restart('StatefulSet', 'statefulsets'),
    restartDaemonSet: restart('DaemonSet', 'daemonsets'),

    async getNamespaceAbilities(visit) {
      const cluster = await visit.anyCluster();
      const namespace = visit.namespace!;
      const client = visit
        .require(kubernetesProxyPermission)
        .then(() =>
          visit.caller.clientIn(cluster, providerTokensIn(visit.request)),
        );
      const borrowed = policy.isBorrowed(cluster);
      const ability = async (call: ApiCall): Promise<Ability> => {
        const reason = await client
          .then(
            acting =>
              policy.refusalOf(call, { borrowed }) ??
              refusalByRbac(acting, call, namespace, borrowed),
          )
          .catch(error => {
            // An outage says nothing of the user's rights.
            if (translate(error).name !== 'NotAllowedError') throw error;
            return messageOf(error);
          });
        return { allowed: !reason, reason };
      };
      const [[readLogs, mayDelete], exec, restarts] = await Promise.all(
        [[READ_LOGS, DELETE_POD], EXEC, RESTARTABLE.map(restartOf)].map(calls =>
          Promise.all(calls.map(ability)),
        ),
      );
      return {
        readLogs,
        openTerminal: exec.find(({ allowed }) => !allowed) ?? exec[0],
        deletePod: mayDelete,
        restart: Object.fromEntries(
          RESTARTABLE.map((resource, index) => [resource, restarts[index]]),
        ),
      };
    },
  } satisfies Partial<Handlers>;
}

async function refusalByRbac(
  client: KubeClient,
  { method, group, resource, subresource }: ApiCall,
  namespace: string,
  borrowed: boolean,
): Promise<string | undefined> {
  const verb = VERBS[method];
  const attributes = { verb, group, resource, subresource, namespace };
  if ((await reviewAccess(client, attributes)).allowed) return undefined;
  const right = `the right to ${verb} ${subresource ? `${resource}/${subresource}` : resource} in ${namespace}`;
  return borrowed && subresource === 'log'
    ? `Berth lacks ${right}; an administrator can set logsAndEvents.enabled in its chart`
    : `This needs ${right}`;
}

function targetOf({ params: { name }, namespace }: Visit) {
  if (OBJECT_NAME.test(name)) return { name, namespace };
  throw new InputError(`${JSON.stringify(name)} is not the name of an object`);
}
