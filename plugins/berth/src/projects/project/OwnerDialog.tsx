import { useState } from 'react';
import { withOwner } from '@berth/manifests';
import type { ProjectRequestInput } from '@berth/plugin-berth-common';
import { EditDialog, useEdit } from '../../editor';
import { Prose } from '../../layout/Prose';
import { NoteBox, TextBox } from '../../layout/TextBox';
import { faultsIn } from '../form/Preview';
import { Meaning, Warnings } from '../Meaning';
import { useSendRequest } from '../useSendRequest';
import type { ProjectProps } from './ProjectFrame';

/** How an approver repairs a project that nobody can change. */
export function OwnerDialog({
  cluster,
  project: { name, owner, manifest, version },
  onClose,
}: ProjectProps & { onClose(): void }) {
  const requests = useSendRequest(cluster);
  const [typed, setTyped] = useState('');
  const [note, setNote] = useState('');
  const heir = typed.trim();
  const isReady = heir !== '' && heir !== owner;
  const inputOf = (
    seen: typeof manifest,
    basedOn?: string,
  ): ProjectRequestInput => ({
    action: 'change',
    basedOn,
    manifest: withOwner(seen, heir),
  });
  const edit = useEdit({
    stored: { manifest, version },
    hasOtherInput: heir !== '' || note !== '',
    isPreviewable: () => isReady,
    previewInputs: heir,
    preview: (seen, basedOn) => requests.preview(inputOf(seen, basedOn)),
    save: (seen, basedOn) => requests.send({ ...inputOf(seen, basedOn), note }),
    onSaved: requests.show,
  });
  const { value } = edit.preview;
  const { findings, problem } = faultsIn(edit.preview);
  return (
    <EditDialog
      edit={edit}
      title={`Change the owner of ${name}?`}
      confirmLabel="Send request"
      isReady={isReady}
      onClose={onClose}
    >
      <Prose>
        The new owner requests changes from then on, and takes over the roles
        that the project gives {owner ?? 'its owner'}.
      </Prose>
      <TextBox
        label="Owner group"
        value={typed}
        fault={problem ?? findings.map(({ message }) => message).join('; ')}
        onChange={setTyped}
      />
      {value && (
        <div role="status">
          <Warnings warnings={value.warnings} />
          <Meaning changes={value.changes} />
        </div>
      )}
      <NoteBox label="Note for the approver" value={note} onChange={setNote} />
    </EditDialog>
  );
}
