import { newestFirst, type Item } from '@berth/health';
import { useMemo } from 'react';
import type { RouteTypes } from '@berth/plugin-berth-common';
import type { IEvent } from 'kubernetes-models/v1';
import { useBerth } from '../api/berthApiRef';
import { ONCE, useQuery } from '../api/useQuery';
import type { UserTokens } from './stream/useUserTokens';

/** What stays the same of an object while it changes. */
export interface ObjectAddress {
  cluster: string;
  type: string;
  namespace?: string;
  name: string;
  uid: string;
}

export function addressOf(
  cluster: string,
  { type, object }: Item,
): ObjectAddress {
  const { namespace, name, uid } = object.metadata;
  return { cluster, type, namespace, name, uid };
}

const RESTARTS = {
  deployments: 'restartDeployment',
  statefulsets: 'restartStatefulSet',
  daemonsets: 'restartDaemonSet',
} as const;

/** The events of an object without a namespace are kept in `default`. */
const inputOf = ({
  cluster,
  namespace = 'default',
  name,
  uid,
}: ObjectAddress) => ({ cluster, namespace, name, query: { uid } });

/** The routes that concern one object, called with the user's token for its cluster. */
export function useObjectApi({ headersFor }: UserTokens) {
  const berth = useBerth();
  return useMemo(() => {
    const as = ({ cluster }: ObjectAddress) => ({
      headers: headersFor(cluster),
    });
    return {
      headersFor,
      events: async (address: ObjectAddress) =>
        newestFirst(
          (await berth.call('listEvents', inputOf(address), as(address)))
            .items as IEvent[],
        ),
      log: (
        pod: ObjectAddress,
        query: RouteTypes<'readLog'>['query'],
        signal: AbortSignal,
      ) =>
        berth.open(
          'readLog',
          { ...inputOf(pod), query },
          { ...as(pod), signal },
        ),
      logs: (
        pods: ObjectAddress[],
        query: Omit<RouteTypes<'readLogs'>['query'], 'pods'>,
        signal: AbortSignal,
      ) =>
        berth.open(
          'readLogs',
          {
            ...inputOf(pods[0]),
            query: { ...query, pods: pods.map(({ name }) => name).join() },
          },
          { ...as(pods[0]), signal },
        ),
      deletePod: (pod: ObjectAddress) =>
        berth.call('deletePod', inputOf(pod), as(pod)),
      restart: (type: keyof typeof RESTARTS, workload: ObjectAddress) =>
        berth.call(
          RESTARTS[type],
          { ...inputOf(workload), query: {} },
          as(workload),
        ),
    };
  }, [berth, headersFor]);
}

export type ObjectApi = ReturnType<typeof useObjectApi>;

export function useAbilities(api: ObjectApi, address?: ObjectAddress) {
  return useQuery(
    'getNamespaceAbilities',
    address && { ...inputOf(address), query: {} },
    { ...ONCE, headers: address && api.headersFor(address.cluster) },
  );
}
