import type { Resource } from '../Manifest';
import {
  meshModeOf,
  type MeshMode,
  type RenderContext,
} from '../site/RenderContext';
import { versionOf } from './image';
import { namespaceOf } from './labels';
import type { WorkloadSpec } from './workloadSchema';

/** An Application or a SKIPJob, as the renderers that they share see it. */
export interface Workload {
  name: string;
  namespace: string;
  /** The `app` label of its pods, and the name of their ServiceAccount and main container. */
  app: string;
  spec: WorkloadSpec;
  mesh: MeshMode;
  /** `app` and the version. */
  versionedLabels: Record<string, string>;
  /** Those, and the team. */
  podLabels: Record<string, string>;
}

export function workloadOf(
  resource: Resource<WorkloadSpec>,
  app: string,
  { cluster }: RenderContext,
): Workload {
  const { metadata, spec } = resource;
  const namespace = namespaceOf(resource);
  const team = spec.team || cluster.namespaceLabels(namespace).team;
  const versionedLabels = {
    app,
    'app.kubernetes.io/version': versionOf(spec.image),
  };
  return {
    name: metadata.name,
    namespace,
    app,
    spec,
    mesh: meshModeOf(cluster, namespace),
    versionedLabels,
    podLabels: { ...versionedLabels, ...(team && { team }) },
  };
}
