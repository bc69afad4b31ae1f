import {
  hasStatus,
  refOf,
  reviewAccess,
  sleep,
  type KubeClient,
  type Live,
} from '@berth/kube';
import { APP, KINDS, type App } from '@berth/manifests';

/** One name in every namespace, so that Berth's right to impersonate can be limited to it. */
const ACCOUNT = 'berth-installer';
const RBAC = 'rbac.authorization.k8s.io';
/** The second is for an install whose roles let Berth bind no other. */
const DEFAULT_ROLES = ['admin', 'edit'];
const POLLS = 100;

/**
 * Runs `work` as the installer's ServiceAccount in the App's namespace. The
 * account has `clusterRole` there for that long, and no rights otherwise.
 */
export async function withGrant<T>(
  {
    app,
    client,
    clusterRole,
  }: { app: Live<App>; client: KubeClient; clusterRole?: string },
  work: (asInstaller: KubeClient) => Promise<T>,
): Promise<T> {
  const { name, namespace, uid, deletionTimestamp } = app.metadata;
  const bindingTo = (role: string) => ({
    ...KINDS.roleBinding,
    metadata: {
      name: `${ACCOUNT}-${uid}`,
      namespace,
      // A deletion in the foreground would collect it before Helm has uninstalled.
      ownerReferences: deletionTimestamp ? undefined : [{ ...APP, name, uid }],
    },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
    subjects: [{ kind: 'ServiceAccount', name: ACCOUNT, namespace }],
  });
  const bind = (role: string) =>
    client.create(bindingTo(role)).catch(async error => {
      if (!hasStatus(error, 409)) throw error;
      await client.delete(refOf(bindingTo(role)));
      return client.create(bindingTo(role));
    });
  const [first, second] = clusterRole ? [clusterRole] : DEFAULT_ROLES;
  const binding = await bind(first).catch(error => {
    if (!second || !hasStatus(error, 403)) throw error;
    return bind(second);
  });
  try {
    const asInstaller = asInstallerIn(namespace!, client);
    await untilGranted(asInstaller, namespace!, binding.roleRef.name);
    return await work(asInstaller);
  } finally {
    // If this fails, the binding goes with the App's next run or with the App.
    await client.delete(refOf(binding)).catch(() => {});
  }
}

export function asInstallerIn(namespace: string, client: KubeClient) {
  return client.as({ user: `system:serviceaccount:${namespace}:${ACCOUNT}` });
}

/** The API server's authorizer learns of a binding a moment after it is stored. */
async function untilGranted(
  client: KubeClient,
  namespace: string,
  clusterRole: string,
): Promise<void> {
  const right = { verb: 'create', resource: 'secrets', namespace };
  for (let poll = 0; poll < POLLS; poll++) {
    if ((await reviewAccess(client, right)).allowed) return;
    await sleep(50);
  }
  throw new Error(
    `ClusterRole ${clusterRole} does not let Helm keep its releases in Secrets; have an administrator correct layeredConfig.helm.clusterRole`,
  );
}
