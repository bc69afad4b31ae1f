import type { KubeObject } from '@berth/kube';
import type {
  ClusterUpdate,
  ClusterWorkloads,
  PodUsage,
} from '@berth/plugin-berth-common';

/** Turns successive answers for one cluster into the updates of a stream. */
export class ClusterDiffer {
  private versions = new Map<string, string | undefined>();
  private last?: { faults: string; usage: string };

  /** Whether the last answer held this object. */
  shows(uid: string | undefined): boolean {
    return uid !== undefined && this.versions.has(uid);
  }

  /** `undefined` if nothing has changed. */
  next({
    cluster,
    resources,
    podMetrics,
    errors,
    staleForMs,
  }: ClusterWorkloads): ClusterUpdate | undefined {
    const entries = resources.flatMap(({ type, resources: objects }) =>
      (objects as KubeObject[]).map(object => ({ type, object })),
    );
    const before = this.versions;
    this.versions = new Map(
      entries.map(({ object: { metadata } }) => [
        metadata.uid!,
        metadata.resourceVersion,
      ]),
    );
    const changed = entries.filter(
      ({ object: { metadata } }) =>
        !before.has(metadata.uid!) ||
        before.get(metadata.uid!) !== metadata.resourceVersion,
    );
    const removed = [...before.keys()].filter(uid => !this.versions.has(uid));

    const usage: Record<string, PodUsage> = Object.fromEntries(
      podMetrics.map(({ pod, cpu, memory }) => [
        pod.metadata?.uid,
        { cpu: Number(cpu.currentUsage), memory: Number(memory.currentUsage) },
      ]),
    );
    const { last } = this;
    this.last = {
      faults: JSON.stringify([errors, staleForMs]),
      usage: JSON.stringify(usage),
    };
    const sameUsage = last?.usage === this.last.usage;
    if (
      changed.length + removed.length === 0 &&
      sameUsage &&
      last?.faults === this.last.faults
    )
      return undefined;
    return {
      type: 'cluster',
      cluster,
      changed,
      removed,
      errors,
      staleForMs,
      usage: sameUsage ? undefined : usage,
    };
  }
}
