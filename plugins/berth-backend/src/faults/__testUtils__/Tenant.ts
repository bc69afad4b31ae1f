import { refOf } from '@berth/kube';
import { eventually, install } from '@berth/local-cluster';
import { newName } from './Rig';
import { snapshotOf } from './snapshot';

/** One resource of a subject, under a name that nothing else in the cluster holds. */
export class Tenant {
  readonly name = newName();

  constructor(
    readonly client,
    readonly subject,
  ) {
    this.ref = refOf(this.manifest(subject.first));
  }

  manifest(specOf) {
    const { kind, byLabels, namespace = name => name } = this.subject;
    const metadata = { name: this.name, namespace: namespace(this.name) };
    return byLabels
      ? {
          ...kind,
          metadata: { ...metadata, labels: specOf(this.name) },
          spec: {},
        }
      : { ...kind, metadata, spec: specOf(this.name) };
  }

  prepare() {
    return install(this.client, this.subject.around?.(this.name) ?? []);
  }

  /** Waits until its namespace is there, which a controller may have to make. */
  isSurrounded(rig) {
    const { namespace: name } = this.ref;
    return rig.settle(
      () =>
        name && this.client.get({ apiVersion: 'v1', kind: 'Namespace', name }),
    );
  }

  /** Creates the resource, or replaces its spec. */
  set(specOf) {
    const manifest = this.manifest(specOf);
    return eventually(async () => {
      const live = await this.client.find(this.ref);
      await (live
        ? this.client.update({
            ...live,
            spec: manifest.spec,
            metadata: { ...live.metadata, ...manifest.metadata },
          })
        : this.client.create(manifest));
    });
  }

  remove() {
    return eventually(() => this.client.delete(this.ref));
  }

  /** Removes the resource, and what around it a controller acts on. */
  async leave() {
    for (const object of [
      this.manifest(this.subject.first),
      ...(this.subject.around?.(this.name) ?? []),
    ])
      if (object.spec) await this.client.delete(refOf(object));
  }

  async isReady(status = this.subject.ready ?? 'True') {
    const { metadata, status: found } = await this.client.get(this.ref);
    if (this.subject.byLabels) return;
    const ready = found?.conditions?.find(({ type }) => type === 'Ready');
    if (
      ready?.status !== status ||
      ready.observedGeneration !== metadata.generation
    )
      throw new Error(
        `${this.subject.title} of generation ${metadata.generation} has ${JSON.stringify(ready)}`,
      );
  }

  async isGone() {
    expect(await this.client.find(this.ref)).toBeUndefined();
  }

  snapshot() {
    return snapshotOf(this.client, this.ref);
  }

  /** Creates, edits and deletes the resource. Resolves with the state after each step, which must match `expected`. */
  async live(rig, expected = []) {
    const { first, second } = this.subject;
    const steps = [
      [() => this.set(first), () => this.isReady()],
      [() => this.set(second), () => this.isReady()],
      [() => this.remove(), () => this.isGone()],
    ];
    const states = [];
    for (const [act, isDone] of steps) {
      const wanted = expected[states.length];
      await act();
      states.push(
        await rig.settle(async () => {
          await isDone();
          const found = await this.snapshot();
          if (wanted) expect(found).toEqual(wanted);
          expect(JSON.stringify(found)).not.toContain('"owner":"gone"');
          return found;
        }),
      );
    }
    return states;
  }
}
