import { isDeepStrictEqual } from 'node:util';
import { canonicalJson, refOf, type Live } from '@berth/kube';
import {
  differences,
  firstOf,
  inWords,
} from '../../platform/editing/differences';
import { authorOf } from './authorOf';
import type { Change } from './Changes';
import { startRollout } from './recordHealth';
import { digestOf, MAX_KEPT_BYTES, type Revision } from './Row';
import type { Look, Track } from './Track';

/** Records each spec that the object has had since the last look, and each change of a Helm app's own values. */
export async function recordRevisions(track: Track, look: Look): Promise<void> {
  const { head } = track;
  const { object, kind, changes, configs } = look;
  for (const change of [...changes.of(object), { after: object }]) {
    const { generation = 0, namespace } = change.after.metadata;
    if (generation < head.generation) continue;
    const name = kind?.valuesOf?.(change.after);
    const values = name
      ? await configs.find({ kind: 'ConfigMap', name }, namespace!)
      : undefined;
    const isNewSpec = generation > head.generation;
    if (!isNewSpec && (!values || values.version === head.valuesVersion))
      continue;
    const content = {
      spec: await specOf(change.after, look),
      values: values?.data,
    };
    const { outline } = values ?? {};
    const ofValues =
      outline && (changes.of(outline).at(-1) ?? { after: outline });
    await record(track, look, content, isNewSpec ? change : ofValues);
    track.update(look, {
      object: refOf(change.after),
      generation,
      valuesVersion: values?.version,
    });
  }
}

/** An autoscaler's count would make a revision at each step. */
async function specOf(object: Live, { cluster, kind, thing }: Look) {
  if (kind?.conceal) return (await kind.conceal(cluster, object)).spec;
  const isScaled =
    thing.item.type === 'Workload' &&
    [...thing.parts].some(({ type }) => type === 'horizontalpodautoscalers');
  if (!isScaled) return object.spec;
  const { replicas: _, ...spec } = object.spec as { replicas?: number };
  return spec;
}

async function record(
  track: Track,
  look: Look,
  whole: Revision,
  change: Change | undefined,
): Promise<void> {
  const { cluster, batch, kind, watchedAt } = look;
  const last = track.head.revision;
  const text = canonicalJson(whole);
  const digest = digestOf(text);
  const isHidden =
    digest === last?.digest &&
    kind?.conceal &&
    change?.before &&
    !isDeepStrictEqual(change.before.spec, change.after.spec);
  if (digest === last?.digest && !isHidden) return;

  const content = Buffer.byteLength(text) <= MAX_KEPT_BYTES ? whole : undefined;
  const { at, writeId, ...author } = change
    ? await authorOf(cluster, change, last ? watchedAt : 0)
    : { at: Date.now(), writeId: undefined, manager: undefined };
  const before = last?.content;
  const found = before ? differences(before.spec, whole.spec) : [];

  // The defaults that the controller writes into a new spec are part of that revision.
  const isDefaults =
    author.manager === cluster.cache.fieldManager &&
    found.length > 0 &&
    found.every(each => each.before === undefined);
  if (last && content && isDefaults && !last.healthyAt) {
    batch.amendments.push({ id: last.id, after: text });
    track.update(look, { revision: { id: last.id, digest, content } });
    return;
  }

  // A reader of the revision may not be one of the ConfigMap, so its values are not quoted.
  const changes = [
    ...inWords(found),
    ...(before && !isDeepStrictEqual(before.values, whole.values)
      ? ['its own values changed']
      : []),
    ...(isHidden ? ['a password changed'] : []),
  ];
  const isCreated = change?.after.metadata.generation === 1;
  const first = isCreated ? 'Created' : 'First seen';
  const id = track.tell(batch, {
    type: 'revision',
    at,
    writeId,
    content: {
      ...author,
      summary: last ? 'Changed' : first,
      changes: firstOf(changes),
    },
    before,
    after: content,
  });
  track.update(look, { revision: { id, digest, content } });
  if (last || change?.at) startRollout(track, look, at);
}
