import type { NamespaceAbilities } from '@berth/plugin-berth-common';
import type { IEvent } from 'kubernetes-models/v1';
import { clusterPath, type Backend } from '../api/useBackend';
import { newestFirst } from './objects/events';
import type { Item } from './objects/types';

/** What stays the same of an object while it changes. */
export interface ObjectAddress {
  cluster: string;
  type: string;
  namespace?: string;
  name: string;
  uid: string;
}

export interface LogQuery {
  container: string;
  previous?: boolean;
  follow?: boolean;
  tailLines?: number;
}

export function addressOf(
  cluster: string,
  { type, object }: Item,
): ObjectAddress {
  const { namespace, name, uid } = object.metadata;
  return { cluster, type, namespace, name, uid };
}

const encode = encodeURIComponent;

/** The routes that concern one object, called with the user's token for its cluster. */
export class ObjectApi {
  constructor(
    private readonly backend: Backend,
    private readonly headersFor: (cluster: string) => Record<string, string>,
  ) {}

  async abilities(address: ObjectAddress): Promise<NamespaceAbilities> {
    return (await this.open(address, 'abilities')).json();
  }

  async events(address: ObjectAddress): Promise<IEvent[]> {
    const reply = await this.open(address, `events?uid=${encode(address.uid)}`);
    return newestFirst((await reply.json()).items);
  }

  log(pod: ObjectAddress, query: LogQuery, signal: AbortSignal) {
    const parameters = new URLSearchParams(
      Object.entries(query)
        .filter(([, value]) => value)
        .map(([key, value]) => [key, String(value)]),
    );
    return this.open(pod, `pods/${encode(pod.name)}/log?${parameters}`, {
      signal,
    });
  }

  async deletePod(pod: ObjectAddress): Promise<void> {
    await this.open(pod, `pods/${encode(pod.name)}?uid=${encode(pod.uid)}`, {
      method: 'DELETE',
    });
  }

  async restart(workload: ObjectAddress): Promise<void> {
    const { type, name } = workload;
    await this.open(workload, `${encode(type)}/${encode(name)}/restart`, {
      method: 'POST',
    });
  }

  /** The events of an object without a namespace are kept in `default`. */
  private open(
    { cluster, namespace = 'default' }: ObjectAddress,
    route: string,
    init?: RequestInit,
  ): Promise<Response> {
    return this.backend.open(
      clusterPath(cluster, `namespaces/${encode(namespace)}/${route}`),
      { ...init, headers: this.headersFor(cluster) },
    );
  }
}
