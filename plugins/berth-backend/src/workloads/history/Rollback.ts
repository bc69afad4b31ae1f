import { isDeepStrictEqual } from 'node:util';
import { ConflictError } from '@backstage/errors';
import { describeRef, type Live, type ObjectRef } from '@berth/kube';
import { KINDS } from '@berth/manifests';
import type { HistoryChange } from '@berth/plugin-berth-common';
import { granted, permitted, refused } from '../../platform/access/abilities';
import type { KindHistory } from '../../platform/clusters/contributions';
import { managerOf } from '../../platform/editing/gitOps';
import { changedMeanwhile, Writer } from '../../platform/editing/Writer';
import type { Visit } from '../../platform/http/Visit';
import type { Revision } from './Row';

type ConfigMap = Live & { data?: Record<string, string> };

/** The way from what runs now back to one revision. All is read and written as the caller. */
export class Rollback {
  constructor(
    private readonly visit: Visit,
    private readonly kind: KindHistory,
    private readonly ref: ObjectRef,
    private readonly revision: Revision,
  ) {}

  async preview(): Promise<NonNullable<HistoryChange['rollback']>> {
    const { visit, kind, ref } = this;
    const { live, layer, version } = await this.read();
    if (!live) return { ability: refused(this.gone) };
    const { apiVersion, namespace } = ref;
    const byCluster = await granted(
      visit,
      { apiVersion, kind: ref.kind, namespace, verb: 'update' },
      `This needs the right to update ${ref.kind} objects in ${namespace}`,
    );
    const { spec } = (await kind.conceal?.(visit.cluster, live)) ?? live;
    return {
      ability: await permitted(visit, kind.permission, byCluster),
      current: { spec, values: layer?.data },
      version,
      managedBy: managerOf(live),
    };
  }

  async carryOut(seenVersion: string): Promise<void> {
    const { visit, kind } = this;
    const { spec, values } = this.revision;
    await visit.require(kind.permission);
    const { live, layer, metadata, version } = await this.read();
    if (!live) throw new ConflictError(this.gone);
    if (version !== seenVersion) throw changedMeanwhile(live);

    const restoreValues = async (writer: Writer) => {
      if (!metadata || isDeepStrictEqual(values, layer?.data)) return;
      await (layer
        ? writer.update<ConfigMap>({ ...layer, data: values })
        : writer.create({ ...KINDS.configMap, metadata, data: values }));
    };
    if (visit.staging) visit.staging.about = this.ref;
    // Neither is written unless both would be accepted.
    await restoreValues(Writer.as(visit, true));
    await kind.setBack(visit, live, spec);
    if (!visit.dryRun) await restoreValues(Writer.as(visit));
  }

  private get gone(): string {
    return `${describeRef(this.ref)} has been deleted; create it again first`;
  }

  /** `layer` is the ConfigMap that held the revision's values, as it is now, and `metadata` names it. */
  private async read() {
    const { visit, kind, ref, revision } = this;
    const live = await visit.client.find(ref);
    const name =
      live && revision.values && kind.valuesOf?.({ ...live, ...revision });
    const metadata = name ? { name, namespace: ref.namespace } : undefined;
    const layer: ConfigMap | undefined =
      metadata &&
      (await visit.client.find({ ...KINDS.configMap, ...metadata }));
    const version = [
      live && kind.editable.versionOf(live),
      layer?.metadata.resourceVersion,
    ].join('-');
    return { live, layer, metadata, version };
  }
}
