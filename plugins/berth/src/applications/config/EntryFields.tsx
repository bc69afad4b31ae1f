import { checkConfigKey, looksLikeCredential } from '@berth/manifests';
import Box from '@material-ui/core/Box';
import { AddButton } from '../../editor/fields/AddButton';
import { FirstOf } from '../../editor/fields/FirstOf';
import { RemoveButton } from '../../editor/fields/RemoveButton';
import { FlexRow } from '../../layout/FlexRow';
import { TextBox } from '../../layout/TextBox';
import { FileButton } from './FileButton';
import { bytesOf, valueOf, type Value } from './Value';
import { ValueInput } from './ValueInput';

export interface Entry extends Value {
  key: string;
  /** It is not stored yet, so its key can be changed. */
  isNew?: boolean;
}

export const BLANK: Entry = { key: '', isNew: true };

export const isBlank = ({ key, text, file }: Entry) => !key && !text && !file;

/** Of each entry, in their order. */
export function faultsOf(entries: Entry[]) {
  const byKey = Map.groupBy(entries, ({ key }) => key);
  return entries.map((entry): { key?: string; value?: string } => {
    const { key, text, file, isNew } = entry;
    if (!isNew || isBlank(entry)) return {};
    if (!key) return { key: 'is required' };
    return {
      key:
        byKey.get(key)!.length > 1
          ? 'is there twice'
          : checkConfigKey('', key)[0]?.message,
      value: text === undefined && !file ? 'needs a value' : undefined,
    };
  });
}

/** The keys and values of a ConfigMap or a Secret. */
export function EntryFields({
  entries,
  hiddenKeys,
  isSecret,
  disabled,
  onChange,
}: {
  entries: Entry[];
  /** The stored keys whose values are not shown. */
  hiddenKeys: Set<string>;
  isSecret: boolean;
  disabled: boolean;
  onChange(entries: Entry[]): void;
}) {
  const faults = faultsOf(entries);
  const merge = (added: Entry[]) => {
    const all = new Map(added.map(entry => [entry.key, entry]));
    const replaced = entries
      .filter(entry => !isBlank(entry))
      .map(entry => {
        const next = all.get(entry.key);
        all.delete(entry.key);
        return next ? { ...next, ...(entry.isNew && { isNew: true }) } : entry;
      });
    onChange([
      ...replaced,
      ...[...all.values()].map(entry => ({ ...entry, isNew: true })),
    ]);
  };
  const importEnv = async (file: File) => {
    // The library brings Node's crypto along, which no other page should load.
    const { readEnvFile } = await import('./readEnvFile');
    const variables = readEnvFile(await bytesOf(file));
    merge([...variables].map(([key, text]) => ({ key, text })));
  };
  const addFile = async (file: File) =>
    merge([
      { key: file.name.replace(/[^-\w.]/g, '_'), ...(await valueOf(file)) },
    ]);

  return (
    <>
      <FirstOf
        items={entries}
        isUrgent={(entry, at) =>
          isBlank(entry) || Object.values(faults[at]).some(Boolean)
        }
      >
        {(entry, at) => {
          const { key, isNew } = entry;
          const name = key || `key ${at + 1}`;
          const set = (next: Entry) => onChange(entries.with(at, next));
          return (
            <FlexRow key={at} alignItems="flex-start" gridGap={12}>
              <Box flex="1 1 180px">
                <TextBox
                  label={`Key ${at + 1}`}
                  value={key}
                  disabled={disabled}
                  inputProps={{ readOnly: !isNew, spellCheck: false }}
                  fault={faults[at].key}
                  onChange={next => set({ ...entry, key: next.trim() })}
                />
              </Box>
              <Box flex="2 1 180px">
                <ValueInput
                  {...{ isSecret, disabled }}
                  label={`Value of ${name}`}
                  value={entry}
                  isKept={!isNew && hiddenKeys.has(key)}
                  fault={faults[at].value}
                  help={
                    !isSecret && looksLikeCredential(key, entry.text)
                      ? 'This looks like a credential, and viewers of the namespace can read a ConfigMap. Keep it in a Secret.'
                      : undefined
                  }
                  onChange={value =>
                    set({ key, ...(isNew && { isNew }), ...value })
                  }
                />
              </Box>
              <RemoveButton
                name={name}
                disabled={disabled}
                onClick={() => onChange(entries.toSpliced(at, 1))}
              />
            </FlexRow>
          );
        }}
      </FirstOf>
      {!disabled && (
        <FlexRow alignItems="flex-start" gridGap={8}>
          <AddButton onClick={() => onChange([...entries, BLANK])}>
            Add a key
          </AddButton>
          <FileButton label="Import a .env file" onFile={importEnv} />
          <FileButton label="Add a file" onFile={addFile} />
        </FlexRow>
      )}
    </>
  );
}
