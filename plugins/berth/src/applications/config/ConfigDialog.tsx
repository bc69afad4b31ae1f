import { useState, type ReactNode } from 'react';
import { checkObjectName } from '@berth/manifests';
import type {
  ConfigDetails,
  ConfigKind,
  ConfigUser,
} from '@berth/plugin-berth-common';
import { useQuery } from '../../api/useQuery';
import { DeleteDialog } from '../../delivery/DeleteDialog';
import { useResourceEdit } from '../../delivery/useResourceEdit';
import { EditDialog } from '../../editor/EditDialog';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { Notice, Refusal } from '../../layout/Notice';
import { Prose } from '../../layout/Prose';
import { TextBox } from '../../layout/TextBox';
import { WhenLoaded } from '../../layout/WhenLoaded';
import {
  BLANK,
  EntryFields,
  faultsOf,
  isBlank,
  type Entry,
} from './EntryFields';
import { RestartDialog } from './RestartDialog';
import { valuesToSend } from './Value';

export interface ConfigAddress {
  cluster: string;
  namespace: string;
  kind: ConfigKind;
  name: string;
}

interface DialogProps {
  /** With a blank name, the user chooses one. */
  address: ConfigAddress;
  onClose(): void;
}

type FormProps = DialogProps & {
  details?: ConfigDetails;
  refresh?(): Promise<unknown>;
};

const REFUSED = 'You cannot change it here';

const namesOf = (users: ConfigUser[]) =>
  users.map(({ kind, name }) => `${kind} ${name}`).join(', ');

/** Creates or edits a ConfigMap or a Secret, and then offers to restart what uses it. */
export function ConfigDialog(props: DialogProps) {
  const [toRestart, setToRestart] = useState<ConfigUser[]>();
  if (toRestart) return <RestartDialog {...props} users={toRestart} />;
  const form = (loaded: FormProps) => (
    <EditForm {...loaded} onRestartable={setToRestart} />
  );
  return props.address.name ? <Loading {...props} draw={form} /> : form(props);
}

export function DeleteConfigDialog(props: DialogProps) {
  return <Loading {...props} draw={loaded => <DeleteForm {...loaded} />} />;
}

function Loading({
  draw,
  ...props
}: DialogProps & { draw(props: Required<FormProps>): ReactNode }) {
  const { address, onClose } = props;
  const loaded = useQuery('getConfig', address);
  if (loaded.value)
    return (
      <>{draw({ ...props, details: loaded.value, refresh: loaded.reload })}</>
    );
  if (!loaded.error) return null;
  return (
    <ConfirmDialog
      title={`${address.kind} ${address.name}`}
      confirmLabel="Save"
      onClose={onClose}
    >
      <WhenLoaded loaded={loaded}>{() => null}</WhenLoaded>
    </ConfirmDialog>
  );
}

function EditForm({
  address,
  details,
  refresh,
  onClose,
  onRestartable,
}: FormProps & { onRestartable(users: ConfigUser[]): void }) {
  const { kind, namespace } = address;
  const [name, setName] = useState(address.name);
  const [restartable] = useState<ConfigUser[]>([]);
  const { entries = [], missingKeys = [], usedBy = [] } = details ?? {};
  const refusal = details?.abilities.save.reason;
  const wanted = refusal ? [] : missingKeys.map(key => ({ key, isNew: true }));
  const opening = [...entries, ...wanted];
  const edit = useResourceEdit<{ entries: Entry[] }, never, void>({
    place: { ...address, isDirectOnly: kind === 'Secret' },
    managed: details,
    stored: { manifest: { entries }, version: details?.version },
    start: {
      draft: { entries: opening.length > 0 || refusal ? opening : [BLANK] },
    },
    refresh,
    hasOtherInput: name !== address.name,
    async save(draft, version, write) {
      const stored = new Map(entries.map(({ key, text }) => [key, text]));
      const kept = draft.entries.filter(entry => !isBlank(entry));
      const values = valuesToSend(
        kept.filter(({ key, text, file }) => file || text !== stored.get(key)),
      );
      if (!version) {
        await write('createConfig', {
          ...address,
          name,
          body: { values },
        });
        return;
      }
      for (const { key } of kept) stored.delete(key);
      const remove = [...stored.keys()];
      if (remove.length + Object.keys(values).length === 0) return;
      const body = { version, values, remove };
      // A pull request has changed nothing yet.
      if (!(await write('changeConfig', { ...address, body }))) return;
      restartable.push(
        ...usedBy.filter(user => user.workload && !user.restartsItself),
      );
    },
  });
  const draftKeys = new Set(edit.draft.entries.map(({ key }) => key));
  const removed = entries.filter(({ key }) => !draftKeys.has(key));
  const nameFault = checkObjectName('', name)[0]?.message;
  const exists = Boolean(edit.base.version);
  const automatic = usedBy.filter(({ restartsItself }) => restartsItself);
  return (
    <EditDialog
      edit={edit}
      maxWidth="md"
      title={address.name ? `${kind} ${name}` : `New ${kind} in ${namespace}`}
      confirmLabel={exists ? 'Save' : 'Create'}
      isReady={
        !refusal &&
        !nameFault &&
        (edit.isChanged || !exists) &&
        !faultsOf(edit.draft.entries).some(({ key, value }) => key || value)
      }
      onClose={() =>
        restartable.length > 0 ? onRestartable(restartable) : onClose()
      }
    >
      <Refusal title={REFUSED} reason={refusal} />
      <Prose>
        {kind === 'Secret'
          ? 'Its values can be replaced, and are never shown.'
          : 'Viewers of the namespace can read its values.'}
        {usedBy.length > 0 && ` It is used by ${namesOf(usedBy)}.`}
        {automatic.length > 0 && ` A change restarts ${namesOf(automatic)}.`}
      </Prose>
      {!address.name && (
        <TextBox
          label="Name"
          required
          value={name}
          fault={name && nameFault}
          onChange={next => setName(next.trim())}
        />
      )}
      <EntryFields
        entries={edit.draft.entries}
        hiddenKeys={
          new Set(
            entries.flatMap(({ key, text }) => (text === undefined ? key : [])),
          )
        }
        isSecret={kind === 'Secret'}
        disabled={Boolean(refusal)}
        onChange={next => edit.setDraft({ entries: next })}
      />
      {removed.length > 0 && !edit.isOvertaken && (
        <Notice
          severity="warning"
          title={`Saving removes ${removed.map(({ key }) => key).join(', ')}`}
        >
          This cannot be undone, and a pod that needs such a key cannot start.
        </Notice>
      )}
    </EditDialog>
  );
}

function DeleteForm({
  address,
  details,
  refresh,
  onClose,
}: Required<FormProps>) {
  const { kind, name } = address;
  const { entries, version, usedBy, abilities } = details;
  return (
    <DeleteDialog
      {...{ name, refresh, onClose }}
      title={`Delete the ${kind} ${name}?`}
      isAllowed={abilities.delete.allowed}
      place={{ ...address, isDirectOnly: kind === 'Secret' }}
      managed={details}
      stored={{ manifest: { entries }, version }}
      remove={(write, seen) =>
        write('deleteConfig', { ...address, query: { version: seen } })
      }
    >
      <Refusal title={REFUSED} reason={abilities.delete.reason} />
      {usedBy.length > 0 && (
        <Notice severity="warning" title={`It is used by ${namesOf(usedBy)}`}>
          Pods that run keep running. New ones that need it cannot start.
        </Notice>
      )}
      <Prose>This cannot be undone.</Prose>
    </DeleteDialog>
  );
}
