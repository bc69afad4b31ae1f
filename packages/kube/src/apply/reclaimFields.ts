import type { ApiError } from '../client/errors';
import type { KubeClient } from '../client/KubeClient';
import { refOf } from '../objects/identity';
import type { KubeObject, Live } from '../objects/types';
import { appliedFields, type FieldSet } from './drift';

/**
 * An edit can leave a field that is invalid beside the wanted ones, such as a
 * renumbered port or another kind of probe, and an apply never removes what it
 * does not own. This takes over others' fields around those that the server
 * refused, so that the next apply drops them. It throws `refusal` if that
 * would not help.
 */
export async function reclaimFields(
  client: KubeClient,
  wanted: KubeObject,
  refusal: ApiError,
  fieldManager: string,
): Promise<Live> {
  const ref = refOf(wanted);
  const live = await client.get(ref);
  const own = appliedFields(live, fieldManager);
  const { managedFields = [], resourceVersion } = live.metadata;
  // `spec.ports[1].name` is about `spec.ports`. Nothing as wide as the whole spec is taken.
  const paths = refusal.causes
    .map(({ field = '' }) =>
      field.replace(/(\[\d+\])?\.[^.]+$/, '').split(/\.|(?=\[)/),
    )
    .filter(path => path[0] === 'spec' && path.length > 1);
  const others = managedFields.filter(
    entry => entry.fieldsV1 !== own && !entry.subresource,
  );
  const moved = others.flatMap(entry =>
    paths.filter(path => own && move(entry.fieldsV1 as FieldSet, own, path)),
  );
  if (moved.length === 0) throw refusal;

  // The wanted spec may be invalid by itself, and then nobody should lose a field.
  await client.patch(
    ref,
    {
      type: 'json',
      body: [{ op: 'replace', path: '/spec', value: wanted.spec }],
    },
    { dryRun: true },
  );
  return client.patch(
    ref,
    { type: 'merge', body: { metadata: { managedFields, resourceVersion } } },
    { fieldManager },
  );
}

/** Moves what is at `path` between two sets, and says whether there was any. An index stands for each item that `to` has. */
function move(
  from: FieldSet,
  to: FieldSet,
  [step, ...rest]: string[],
): boolean {
  const onPath = (member: string) =>
    step === undefined ||
    (step.startsWith('[') ? member in to : member === `f:${step}`);
  let found = false;
  for (const member of Object.keys(from).filter(onPath)) {
    const target = to[member] ?? {};
    if (!move(from[member]!, target, rest) && step !== undefined) continue;
    found = true;
    to[member] = target;
    if (rest.length === 0) delete from[member];
  }
  return found;
}
