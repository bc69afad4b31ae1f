import type { Finding } from '../Diagnosis';
import type { Patient } from './Patient';

/** The ConfigMap, Secret or key that the kubelet says it lacks, for a variable or a volume. */
export function missingConfig(
  message: string,
  { pod }: Patient,
): Finding | undefined {
  const [, kind, name] =
    /\b(configmap|secret)s? "([^"]+)" not found/i.exec(message) ?? [];
  if (name) return missing(kind, name);

  const [, key, holder, holderName] =
    /couldn't find key (\S+) in (ConfigMap|Secret) (\S+)/.exec(message) ?? [];
  // The kubelet puts the namespace before the name.
  if (key) return missing(holder, holderName.split('/').at(-1)!, key);

  const [, source, item] =
    /references non-existent (config|secret) key: (\S+)/.exec(message) ?? [];
  if (!item) return undefined;
  const volumeName = /for volume "([^"]+)"/.exec(message)?.[1];
  const volume = pod.spec?.volumes?.find(each => each.name === volumeName);
  const projected = volume?.projected?.sources
    ?.map(each => each.configMap ?? each.secret)
    .find(each => each?.items?.some(one => one.key === item));
  const from =
    volume?.secret?.secretName ?? (volume?.configMap ?? projected)?.name;
  return from
    ? missing(source, from, item)
    : {
        ...missing(source, `of the volume ${volumeName}`, item),
        missing: undefined,
      };
}

function missing(kindText: string, name: string, key?: string): Finding {
  const kind = kindText.toLowerCase() === 'secret' ? 'Secret' : 'ConfigMap';
  return {
    level: 'broken',
    title: `Missing ${kind}`,
    cause: key
      ? `The pod needs the key ${key}, which the ${kind} ${name} does not have.`
      : `The pod needs the ${kind} ${name}, which is not in its namespace.`,
    nextStep: `${key ? 'Add the key' : `Create the ${kind}`}, or correct the name. The pod then starts by itself.`,
    missing: { kind, name, key },
  };
}
