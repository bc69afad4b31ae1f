import { createContext, useState } from 'react';
import { useBerth } from '../../api/berthApiRef';
import { textAt, type Draft } from '../../editor';
import { base64Of, valuesToSend, type Value } from '../config/Value';
import { ownKeysOf, ownSecretOf } from './secretSlots';

export type SecretValues = ReturnType<typeof useSecretValues>;

export const SecretValuesContext = createContext<SecretValues | undefined>(
  undefined,
);

/** The values that a form marks as secret, by key. They stay out of the draft, and so out of its YAML, diff and preview. */
export function useSecretValues(cluster: string) {
  const berth = useBerth();
  const [values, setValues] = useState(new Map<string, Value>());
  const entriesFor = (draft: Draft) =>
    [...ownKeysOf(draft)]
      .filter(key => values.has(key))
      .map(key => ({ key, ...values.get(key) }));
  const preview = (manifest: Draft, version?: string) => {
    const writesSecret =
      entriesFor(manifest).length > 0 ? ownSecretOf(manifest) : undefined;
    const body = { manifest, version, writesSecret };
    return berth.call('previewDeployable', { cluster, body });
  };

  return {
    values,
    setValues,
    /** For `useEdit`. */
    editOptions: {
      preview,
      previewInputs: [cluster, ...values.keys()],
      hasOtherInput: values.size > 0,
    },
    /** Call it before the draft is saved, so that new pods find their values. */
    async write(draft: Draft, version?: string) {
      const entries = entriesFor(draft);
      if (entries.length === 0) return;
      const blank = entries.find(entry => !base64Of(entry));
      if (blank)
        throw new Error(`${blank.key} is marked secret; give it a value`);
      const body = { values: valuesToSend(entries) };
      // A draft that would be refused, as for a name that is taken, must change no Secret.
      await preview(draft, version);
      const address = {
        cluster,
        namespace: textAt(draft, ['metadata', 'namespace'])!,
        kind: 'Secret',
        name: ownSecretOf(draft),
      };
      const stored = await berth.call('getConfig', address);
      await (stored.version
        ? berth.call('changeConfig', {
            ...address,
            body: { ...body, version: stored.version },
          })
        : berth.call('createConfig', { ...address, body }));
    },
  };
}
