import type { KubeClient } from '@berth/kube';

interface RulesReview {
  status: {
    incomplete: boolean;
    resourceRules: { verbs: string[]; resources?: string[] }[];
  };
}

/** Whether there is any user that the client may act as. The right is often limited by name, which an access review cannot ask about. */
export async function mayImpersonate(
  client: KubeClient,
  timeoutMs: number,
): Promise<boolean> {
  const review = {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SelfSubjectRulesReview',
    spec: { namespace: 'default' },
  };
  const { status } = await client.create<typeof review, RulesReview>(review, {
    timeoutMs,
  });
  const covers = (names: string[] | undefined, name: string) =>
    names?.includes(name) || names?.includes('*');
  return (
    status.resourceRules.some(
      ({ verbs, resources }) =>
        covers(verbs, 'impersonate') && covers(resources, 'users'),
    ) ||
    // An authorizer that cannot list its rules may grant it.
    status.incomplete
  );
}
