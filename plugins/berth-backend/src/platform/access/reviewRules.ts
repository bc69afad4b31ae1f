import type { KubeClient } from '@berth/kube';
import { ifForbidden } from './ifForbidden';

export interface Rule {
  verbs: string[];
  apiGroups?: string[];
  resources?: string[];
  resourceNames?: string[];
}

export interface Rules {
  resourceRules?: Rule[] | null;
  /** An authorizer that lists no rules, such as a webhook, may allow more or less than these. */
  incomplete: boolean;
}

/** No namespace can have this name, so only ClusterRoleBindings apply in it. */
const NOWHERE = '-';

/** All that the client may do in one namespace, or else in all of them. */
export async function reviewRules(
  client: KubeClient,
  { namespace, timeoutMs }: { namespace?: string; timeoutMs: number },
): Promise<Rules> {
  const review = {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SelfSubjectRulesReview',
    spec: { namespace: namespace || NOWHERE },
  };
  return client
    .create<typeof review, { status: Rules }>(review, { timeoutMs })
    .then(({ status }) => status, ifForbidden<Rules>({ incomplete: true }));
}

/** The rules that are about this act, matched as RBAC does. Some may be for named objects only. */
export function rulesFor(
  { resourceRules }: Rules,
  act: { verb: string; group: string; resource: string; subresource?: string },
): Rule[] {
  const { verb, group, resource, subresource } = act;
  const covers = (names: string[] | undefined, ...wanted: string[]) =>
    names?.some(name => name === '*' || wanted.includes(name));
  const spellings = subresource
    ? [`${resource}/${subresource}`, `*/${subresource}`]
    : [resource];
  return (resourceRules ?? []).filter(
    ({ verbs, apiGroups, resources }) =>
      covers(verbs, verb) &&
      covers(apiGroups, group) &&
      covers(resources, ...spellings),
  );
}
