import { eventually } from '@berth/local-cluster';

const RBAC = 'rbac.authorization.k8s.io';

/** A namespace, with a ClusterRole for each group. */
export const project = (name, roles) => [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name } },
  ...Object.entries(roles).map(([group, role]) => ({
    apiVersion: `${RBAC}/v1`,
    kind: 'RoleBinding',
    metadata: { name: role, namespace: name },
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: role },
    subjects: [{ kind: 'Group', name: group }],
  })),
];

/** Calls to the routes of the cluster `local`, each of which expects a status. */
export function operatorsApi(backend) {
  async function call(user, method, path, body, status) {
    const reply = await backend()
      .as(user)
      [method](`/clusters/local/${path}`)
      .send(body);
    expect(reply.status === status ? status : reply.text).toBe(status);
    return reply.body;
  }
  const get = (user, path, status = 200) =>
    call(user, 'get', path, undefined, status);
  const admin = (method, path, body, status = 200) =>
    call('platform-admin', method, path, body, status);
  const shows = (user, path, expected) =>
    eventually(async () => {
      const body = await get(user, path);
      expect(body).toMatchObject(expected);
      return body;
    });
  return { call, get, admin, shows };
}
