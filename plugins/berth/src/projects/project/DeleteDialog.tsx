import { useState } from 'react';
import type { ProjectRequest } from '@berth/plugin-berth-common';
import { EditDialog, useEdit } from '../../editor';
import { Prose } from '../../layout/Prose';
import { NoteBox, TextBox } from '../../layout/TextBox';
import { Losses } from '../Losses';
import { noteOf } from '../request/wording';
import { useSendRequest } from '../useSendRequest';
import type { ProjectProps } from './ProjectFrame';

export function DeleteDialog({
  cluster,
  project: { name, namespaces, capabilities, manifest, version },
  earlier,
  onClose,
}: ProjectProps & {
  /** The request that is sent again. */
  earlier?: ProjectRequest;
  onClose(): void;
}) {
  const requests = useSendRequest(cluster, earlier?.id);
  const [typed, setTyped] = useState('');
  const [note, setNote] = useState(noteOf(earlier));
  const edit = useEdit({
    stored: { manifest, version },
    hasOtherInput: typed !== '' || note !== noteOf(earlier),
    save: (_draft, basedOn) =>
      requests.send({
        action: 'delete',
        project: name,
        basedOn,
        confirm: [typed],
        note,
      }),
    onSaved: requests.show,
  });
  return (
    <EditDialog
      edit={edit}
      title={`Delete the project ${name}?`}
      confirmLabel="Request deletion"
      isReady={typed.trim() === name}
      onClose={onClose}
    >
      <Prose>
        Once an approver agrees, all of this is deleted and cannot be brought
        back.
      </Prose>
      <Losses
        cluster={cluster}
        project={name}
        namespaces={namespaces}
        capabilities={capabilities}
      />
      <TextBox
        label={`Type ${name} to confirm`}
        value={typed}
        onChange={setTyped}
      />
      <NoteBox label="Note for the approver" value={note} onChange={setNote} />
    </EditDialog>
  );
}
