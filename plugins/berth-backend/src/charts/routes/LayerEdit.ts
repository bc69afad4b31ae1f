import { InputError, NotAllowedError, NotFoundError } from '@backstage/errors';
import { controllerOf, keyOf, refOf } from '@berth/kube';
import {
  describeLayer,
  layerKey,
  layerText,
  sameAddress,
  ValuesError,
  type LayerAddress,
} from '@berth/manifests';
import type { AppLayerText } from '@berth/plugin-berth-common';
import { managerOf } from '../../platform/editing/gitOps';
import { Writer } from '../../platform/editing/Writer';
import type { Visit } from '../../platform/http/Visit';
import type { LiveLayer } from '../kinds';
import { checkValuesSize } from '../values/checkValuesText';
import type { Sighting } from '../values/sightLayers';
import { AppView, withUserLayer } from './AppView';
import type { ReviewChange } from './reviewChange';

/** One layer of one App, read or written as the caller. */
export class LayerEdit {
  private constructor(
    private readonly view: AppView,
    private readonly sightings: Sighting<LiveLayer>[],
    private readonly target: Sighting<LiveLayer>,
    /** Whether saving also names it as the App's user layer. */
    private readonly isAdded: boolean,
    private readonly visit: Visit,
  ) {}

  static async open(visit: Visit): Promise<LayerEdit> {
    const { kind, layerNamespace: namespace, layerName: name } = visit.params;
    const address = { kind, namespace, name } as LayerAddress;
    const view = await AppView.open(visit);
    const { app, addable, problem } = view.refusingServices();
    if (problem) throw new InputError(`App ${keyOf(app.metadata)}: ${problem}`);
    const isIt = (other: LayerAddress) => sameAddress(other, address);
    const isAdded = Boolean(
      addable && isIt(addable) && !view.layers.some(isIt),
    );
    const sightings = await view.sightings(
      isAdded ? withUserLayer(app) : app,
      address,
    );
    const target = sightings.find(({ ref }) => isIt(ref));
    if (!target)
      throw new NotFoundError(
        `${describeLayer(address)} is not a layer of App ${keyOf(app.metadata)}`,
      );
    if (target.hidden)
      throw new NotAllowedError(
        `You may not read ${describeLayer(address)}; ask for a role in its namespace`,
      );
    return new LayerEdit(view, sightings, target, isAdded, visit);
  }

  read(): AppLayerText {
    const { ref, object } = this.target;
    const { key } = this;
    return {
      text: ref.kind === 'Secret' ? undefined : layerText(object ?? ref, key),
      resourceVersion: object?.metadata.resourceVersion,
      managedBy: object && writerOf(object),
    };
  }

  /** `resourceVersion` is the one that `read` gave. Returns the `AppLayerChange` as JSON. */
  async save(
    edit: { text: string; resourceVersion?: string },
    review: ReviewChange,
  ): Promise<Buffer> {
    const { dryRun } = this.visit;
    const { ref } = this.target;
    const { kind } = ref;
    checkValuesSize(edit.text, 'text');
    const data = {
      [this.key]:
        kind === 'Secret'
          ? Buffer.from(edit.text).toString('base64')
          : edit.text,
    };
    // First, so that only someone who may write the layer has a text parsed, or learns what uses it.
    await this.write(data, edit.resourceVersion, true);
    const { view, target } = this;
    const change = await review(this.visit, {
      now: view,
      next: view,
      field: 'text',
      sightings: this.sightings.map(each =>
        sameAddress(each.ref, target.ref)
          ? { ref: each.ref, object: { kind, data } }
          : each,
      ),
      added: [],
      edited: ref,
      rest: await this.otherApps(),
    });
    if (!dryRun) await this.write(data, edit.resourceVersion, false);
    return change;
  }

  private get key(): string {
    const { ref, object } = this.target;
    try {
      return (object && layerKey(object)) ?? 'values';
    } catch (error) {
      if (!(error instanceof ValuesError)) throw error;
      throw new InputError(`${describeLayer(ref)} ${error.message}`);
    }
  }

  private async write(
    data: Record<string, string>,
    resourceVersion: string | undefined,
    dryRun: boolean,
  ): Promise<void> {
    const { app } = this.view;
    const { kind, name, namespace } = this.target.ref;
    const writer = Writer.as(this.visit, dryRun);
    if (this.visit.staging) this.visit.staging.about = refOf(app);
    await writer.put(
      { apiVersion: 'v1', kind, metadata: { name, namespace }, data },
      resourceVersion,
    );
    if (this.isAdded)
      await writer.patch(app, {
        metadata: { uid: app.metadata.uid },
        spec: { userConfig: { configMap: { name, namespace } } },
      });
  }

  private async otherApps() {
    const { view, target } = this;
    const { caller, cluster } = view;
    const users = view.otherUsersOf(target.ref);
    const otherApps = (await caller.visibleAmong(cluster, users))
      .map(({ metadata: { name, namespace = '' } }) => ({ name, namespace }))
      .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
    return { otherApps, unseenApps: users.length - otherApps.length };
  }
}

function writerOf(layer: LiveLayer): string | undefined {
  const manager = managerOf(layer);
  if (manager) return manager;
  if (layer.metadata.annotations?.['meta.helm.sh/release-name']) return 'Helm';
  const owner = controllerOf(layer);
  return owner && `${owner.kind} ${owner.name}`;
}
