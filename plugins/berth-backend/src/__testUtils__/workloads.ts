import { eventually, install } from '@berth/local-cluster';

export const ID = 'backstage.io/kubernetes-id';
const RBAC = 'rbac.authorization.k8s.io';

/** `user: null` sends a service token. */
export function query(backend, name, { user = 'shop-dev', auth = {} } = {}) {
  return backend
    .as(user)
    .post('/resources/workloads/query')
    .send({ entityRef: `component:default/${name}`, auth });
}

export function namesIn({ body }, type) {
  const groups =
    body.items[0]?.resources.filter(group => group.type === type) ?? [];
  return groups
    .flatMap(({ resources }) => resources.map(({ metadata }) => metadata.name))
    .sort();
}

export const problemsIn = ({ body }) =>
  body.items.flatMap(({ errors }) => errors.map(({ message }) => message));

/** Binds the rights to `subject`, or else to a ServiceAccount of that name, whose token it returns. */
export async function grant(
  cluster,
  name,
  {
    namespace,
    subject,
    resources = ['*'],
    verbs = ['get', 'list', 'watch'],
  } = {},
) {
  const kind = namespace ? 'Role' : 'ClusterRole';
  const metadata = { name, namespace };
  await install(cluster.client, [
    {
      apiVersion: `${RBAC}/v1`,
      kind,
      metadata,
      rules: [{ apiGroups: ['*'], resources, verbs }],
    },
    {
      apiVersion: `${RBAC}/v1`,
      kind: `${kind}Binding`,
      metadata,
      roleRef: { apiGroup: RBAC, kind, name },
      subjects: [
        subject ?? { kind: 'ServiceAccount', name, namespace: 'default' },
      ],
    },
  ]);
  const spec = {
    user: subject?.name ?? `system:serviceaccount:default:${name}`,
    resourceAttributes: { namespace, verb: verbs[0], resource: resources[0] },
  };
  await eventually(async () =>
    expect(
      (
        await cluster.client.create({
          apiVersion: 'authorization.k8s.io/v1',
          kind: 'SubjectAccessReview',
          spec,
        })
      ).status.allowed,
    ).toBe(true),
  );
  return subject ? undefined : cluster.tokenFor({ name, namespace: 'default' });
}
