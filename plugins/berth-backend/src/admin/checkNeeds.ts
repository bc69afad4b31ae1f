import {
  groupOf,
  reviewAccess,
  type KubeClient,
  type ResourceAttributes,
} from '@berth/kube';
import type { ClusterReport } from '@berth/plugin-berth-common';
import { filterByReview } from '../platform/access/filterByReview';
import type { Need } from '../platform/clusters/Need';

export type Findings = Pick<
  ClusterReport,
  'apis' | 'missingRights' | 'impersonation'
>;

/** Asks the cluster which of the kinds it serves, and which of the rights on those it withholds. */
export async function checkNeeds(
  client: KubeClient,
  needs: Need[],
  timeoutMs: number,
): Promise<Findings> {
  const resources = await Promise.all(
    needs.map(need => client.discovery.find(need)),
  );
  const apis = new Map<string, Findings['apis'][number]>();
  const uses: { attributes: ResourceAttributes; by: string }[] = [];
  needs.forEach((need, index) => {
    const { apiVersion, subresource } = need;
    const found = resources[index];
    const namespace = found?.namespaced ? need.namespace : undefined;
    const kind = found?.kind ?? ('kind' in need ? need.kind : need.plural);
    apis.set(`${apiVersion} ${kind}`, {
      apiVersion,
      kind,
      served: Boolean(found),
    });
    if (!found) return;
    for (const verb of need.verbs) {
      const attributes = {
        verb,
        group: groupOf(apiVersion),
        resource: found.plural,
        subresource,
        namespace,
      };
      uses.push({ attributes, by: need.by });
    }
  });

  const byRight = Map.groupBy(uses, use => JSON.stringify(use.attributes));
  const withheld = await filterByReview(
    [...byRight.values()],
    async ([{ attributes }]) =>
      !(await reviewAccess(client, attributes, { timeoutMs })).allowed,
  );
  const byResource = Map.groupBy(
    withheld.flat(),
    ({ attributes }) => `${nameOf(attributes)} ${attributes.namespace}`,
  );
  return {
    apis: inOrder(apis),
    missingRights: inOrder(byResource).map(same => ({
      resource: nameOf(same[0].attributes),
      namespace: same[0].attributes.namespace,
      verbs: [...new Set(same.map(({ attributes }) => attributes.verb))],
      neededBy: [...new Set(same.map(({ by }) => by))],
    })),
  };
}

function inOrder<T>(entries: Map<string, T>): T[] {
  return [...entries.keys()].sort().map(key => entries.get(key)!);
}

/** As `kubectl auth can-i` takes it. */
function nameOf({ resource, group, subresource }: ResourceAttributes): string {
  return `${resource}${group && `.${group}`}${subresource ? `/${subresource}` : ''}`;
}
