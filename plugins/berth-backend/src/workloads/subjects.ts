import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { InputError, NotAllowedError } from '@backstage/errors';
import {
  kubernetesProxyPermission,
  kubernetesResourcesReadPermission,
} from '@backstage/plugin-kubernetes-common';
import { LabelSelector, NotServedError } from '@berth/kube';
import {
  deployableType,
  isLabelValue,
  isNamespaceName,
  OBJECT_NAME,
} from '@berth/manifests';
import { applicationReadPermission } from '@berth/plugin-berth-common';
import type { Access } from '../platform/access/Access';
import type { Caller } from '../platform/access/Caller';
import type { Cluster, Clusters } from '../platform/clusters';
import {
  ClusterSearch,
  ID,
  searchFor,
  type Sought,
  type SubjectRef,
} from './searchOf';

export interface Gates {
  access: Access;
  clusters: Clusters;
}

/** What a stream is about. Throws unless the caller may see it now. */
export type Subject = (credentials: BackstageCredentials) => Promise<Sought>;

/**
 * An Application, SKIPJob or Routing, which need not be in the catalog. Its
 * objects are found by their identity labels, for a caller who may read it.
 */
export function deployableSubject(
  { access, clusters }: Gates,
  posted: Record<'cluster' | 'namespace' | 'kind' | 'name', string>,
): Subject {
  const { cluster: clusterName, namespace, name } = posted;
  const type = deployableType(posted.kind);
  if (
    !type ||
    !isNamespaceName(namespace) ||
    !OBJECT_NAME.test(name) ||
    !isLabelValue(name)
  ) {
    throw new InputError(
      'deployable needs a valid cluster, namespace, kind and name',
    );
  }
  const { apiVersion, kind } = type;
  const search = {
    name,
    namespaces: [namespace],
    selector: LabelSelector.fromLabels(
      type.labelsOf({ metadata: { name, namespace } }),
    ),
    linked: LabelSelector.fromLabels({ [ID]: name }),
  };
  return async credentials => {
    await access.require(credentials, kubernetesResourcesReadPermission);
    await access.require(credentials, applicationReadPermission);
    const cluster = clusters.withSelfService(clusterName);
    const caller = await access.callerOf(credentials);
    const right = { apiVersion, kind, namespace, verb: 'get' };
    if (!(await caller.may(cluster, right)))
      throw new NotAllowedError(`You may not read any ${kind} in ${namespace}`);
    return new ClusterSearch(cluster.details, search);
  };
}

/** A Helm app, an operator app, a workload: anything that has a health. */
export function objectSubject(
  services: Gates,
  { cluster: name, ...subject }: SubjectRef & { cluster: string },
): Subject {
  return async credentials => {
    const caller = await services.access.callerOf(credentials);
    const cluster = await admitSubject(services, caller, name, subject);
    return new ClusterSearch(cluster.details, searchFor(subject));
  };
}

/** Throws unless the caller may read that kind in that namespace, whether or not the object is there. */
export async function admitSubject(
  { access, clusters }: Gates,
  caller: Caller,
  clusterName: string,
  subject: SubjectRef,
): Promise<Cluster> {
  const { credentials } = caller;
  const { apiVersion, kind } = subject;
  const [namespace] = searchFor(subject).namespaces;
  await access.require(credentials, kubernetesResourcesReadPermission);
  const cluster = await clusters.named(clusterName, credentials);
  if (!cluster.switchedOn) {
    // With no entity to vouch for it, this is a read of the cluster at large.
    await access.require(credentials, kubernetesProxyPermission);
    return cluster;
  }
  const right = { apiVersion, kind, namespace, verb: 'list' };
  const allowed = await caller.may(cluster, right).catch(error => {
    if (error instanceof NotServedError) throw new InputError(error.message);
    if (!cluster.own.outage || !caller.mightHave(cluster, right)) throw error;
    return true;
  });
  if (!allowed)
    throw new NotAllowedError(`You may not read any ${kind} in ${namespace}`);
  return cluster;
}

export function readEntityRef(entityRef = ''): string {
  try {
    return stringifyEntityRef(parseEntityRef(entityRef));
  } catch {
    throw new InputError(
      'entityRef is missing or malformed; write it like component:default/web',
    );
  }
}
