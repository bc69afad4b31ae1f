import type { FetchResponse } from '@backstage/plugin-kubernetes-common';
import {
  ApiError,
  keyOf,
  messageOf,
  type Informer,
  type KubeObject,
} from '@berth/kube';
import type { ClusterWorkloads } from '@berth/plugin-berth-common';
import type { Caller } from '../access/Caller';
import type { Cluster } from '../clusters';
import type { TabSource } from '../FeatureContext';
import type { ObjectType } from './objectTypes';
import { ID, type Search } from './searchOf';

export interface WorkloadsQuery {
  caller: Caller;
  search: Search;
  objectTypes: ObjectType[];
  sources: TabSource[];
}

type Problem = ClusterWorkloads['errors'][number];

interface KindResult {
  group?: { type: string; resources: KubeObject[] };
  problems: Problem[];
  staleForMs?: number;
}

/** How long a reply waits for a cache that is just starting. */
const FIRST_LIST_MS = 3_000;
const ERROR_TYPES = {
  400: 'BAD_REQUEST',
  401: 'UNAUTHORIZED_ERROR',
  404: 'NOT_FOUND',
  500: 'SYSTEM_ERROR',
} as const;

/** An entity's objects in one cluster, from its cache. A fault is an entry in `errors`: this never rejects. */
export async function readWorkloads(
  cluster: Cluster,
  query: WorkloadsQuery,
): Promise<ClusterWorkloads> {
  const results = await Promise.all(
    query.objectTypes.map(type =>
      readKind(cluster, type, query).catch((error): KindResult => ({
        problems: [problemOf(error, type)],
      })),
    ),
  );
  // A cluster that is down fails every kind in the same way, and that is said once.
  const problems = new Map(
    results
      .flatMap(result => result.problems)
      .map(problem => [
        problem.errorType === 'FETCH_ERROR' || problem.message,
        problem,
      ]),
  );
  const ages = results.flatMap(result => result.staleForMs ?? []);
  const { name, title, dashboardUrl, dashboardApp, dashboardParameters } =
    cluster.details;
  return {
    cluster: { name, title, dashboardUrl, dashboardApp, dashboardParameters },
    resources: results.flatMap(result => result.group ?? []) as FetchResponse[],
    podMetrics: [],
    errors: [...problems.values()],
    staleForMs: ages.length > 0 ? Math.round(Math.max(...ages)) : undefined,
  };
}

async function readKind(
  cluster: Cluster,
  type: ObjectType,
  query: WorkloadsQuery,
): Promise<KindResult> {
  const informer = cluster.cache.informer(type);
  const { inSync, ageMs, error } = await informer.settled(FIRST_LIST_MS);
  if (ageMs === undefined)
    throw (
      error ??
      new Error(`The cluster has not answered within ${FIRST_LIST_MS / 1000} s`)
    );

  const found = matches(informer, cluster, query);
  const visible = await visibleOf(found, cluster, type, query.caller);
  const problems = error ? [problemOf(error, type)] : [];
  if (visible.length < found.length) {
    const message = `Some ${type.type} are hidden: you may not list them`;
    problems.push({
      errorType: 'UNKNOWN_ERROR',
      statusCode: 403,
      resourcePath: pathOf(type),
      message,
    });
  }
  return {
    group: { type: type.type, resources: visible },
    problems,
    staleForMs: inSync ? undefined : ageMs,
  };
}

function matches(
  informer: Informer,
  cluster: Cluster,
  { search, sources }: WorkloadsQuery,
): KubeObject[] {
  const { selector, namespace, kubernetesId } = search;
  const further = sources
    .flatMap(source => (kubernetesId && source(cluster, kubernetesId)) || [])
    .flatMap(other => informer.list({ selector: other, namespace }))
    // An object with an id of its own has said whose it is.
    .filter(object => object.metadata.labels?.[ID] === undefined);
  return [
    ...new Set([...informer.list({ selector, namespace }), ...further]),
  ].sort((a, b) => (keyOf(a.metadata) < keyOf(b.metadata) ? -1 : 1));
}

/** The cache is filled with Berth's rights, and must show nobody more than their own. */
async function visibleOf(
  objects: KubeObject[],
  cluster: Cluster,
  type: ObjectType,
  caller: Caller,
): Promise<KubeObject[]> {
  if (!cluster.switchedOn || cluster.settings.workloadsVisibleTo === 'everyone')
    return objects;
  const allowed = await caller.namespacesWith(
    cluster,
    { ...type, verb: 'list' },
    objects.map(object => object.metadata.namespace),
  );
  return objects.filter(object => allowed.has(object.metadata.namespace));
}

function problemOf(error: unknown, type: ObjectType): Problem {
  if (!(error instanceof ApiError))
    return { errorType: 'FETCH_ERROR', message: messageOf(error) };
  const { statusCode, message } = error;
  return {
    errorType:
      ERROR_TYPES[statusCode as keyof typeof ERROR_TYPES] ?? 'UNKNOWN_ERROR',
    statusCode,
    resourcePath: pathOf(type),
    message,
  };
}

function pathOf({ apiVersion, type }: ObjectType): string {
  return `/${apiVersion.includes('/') ? 'apis' : 'api'}/${apiVersion}/${type}`;
}
