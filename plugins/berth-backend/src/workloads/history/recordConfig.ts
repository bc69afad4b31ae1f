import type { ConfigName } from '../../platform/clusters/contributions';
import { authorOf } from './authorOf';
import { configUsedBy, type Config } from './Configs';
import { firstOf } from '../../platform/editing/differences';
import type { Look, Track } from './Track';

/** Records the changes of the ConfigMaps and Secrets that the object uses. */
export async function recordConfig(track: Track, look: Look): Promise<void> {
  const { cluster, object, thing, facts, kind, changes, configs } = look;
  // A Routing's parts include the apps behind it.
  if (thing.item.type === 'Routing') return;
  const used = new Map(
    [
      ...configUsedBy(thing.parts, facts.inventory),
      ...(kind?.configOf?.(object) ?? []),
    ].map(each => [`${each.kind} ${each.name}`, each]),
  );
  // Its own values are part of its revisions.
  used.delete(`ConfigMap ${kind?.valuesOf?.(object)}`);

  const known = track.head.config;
  const versions: Record<string, string> = {};
  const seen = new Map<string, Config>();
  for (const [title, name] of used) {
    const before = track.configs.get(title);
    const after =
      (await configs.find(name, object.metadata.namespace!)) ?? before;
    const version = after?.version ?? known[title];
    if (version !== undefined) versions[title] = version;
    if (after) seen.set(title, after);
    if (!after || (known[title] ?? version) === version) continue;

    const { keys, told } = compare(name, Boolean(known[title]), before, after);
    if (told.length === 0) continue;
    const { outline } = after;
    const { at, writeId, ...author } = outline
      ? await authorOf(
          cluster,
          changes.of(outline).at(-1) ?? { after: outline },
          look.watchedAt,
        )
      : { at: Date.now(), writeId: undefined };
    // What an operator or a chart makes may hold the secrets that it was given.
    const isMade =
      kind?.conceal ||
      outline?.metadata.ownerReferences?.length ||
      outline?.metadata.labels?.['app.kubernetes.io/managed-by'] === 'Helm';
    const [old, next] = [before?.data, after.data].map(data =>
      data && !isMade
        ? Object.fromEntries(keys.map(key => [key, data[key]]))
        : undefined,
    );
    track.tell(look.batch, {
      type: name.kind === 'Secret' ? 'secret' : 'configMap',
      at,
      writeId,
      content: {
        ...author,
        summary: `${title} changed`,
        changes: firstOf(told),
      },
      before: old,
      after: old && next,
    });
  }
  track.configs = seen;
  if (JSON.stringify(versions) !== JSON.stringify(known))
    track.update(look, { config: versions });
}

function compare(
  { kind, name }: ConfigName,
  existed: boolean,
  before: Config | undefined,
  after: Config,
): { keys: string[]; told: string[] } {
  const title = `the ${kind} ${name}`;
  const asWhole = (verb: string) => ({ keys: [], told: [`${title} ${verb}`] });
  if (!after.version) return asWhole('was deleted');
  if (!existed) return asWhole('was created');
  if (!before) return asWhole('was written to');
  const [old, next] = [before.digests, after.digests];
  const keys = [...new Set([...old.keys(), ...next.keys()])].filter(
    key => old.get(key) !== next.get(key),
  );
  const told = keys.map(key => {
    if (!old.has(key)) return `${key} was added to ${title}`;
    return `${key} ${next.has(key) ? 'changed in' : 'was removed from'} ${title}`;
  });
  return { keys, told };
}
