import type { ComponentProps } from 'react';
import { ConfirmDialog } from '../layout/ConfirmDialog';
import type { Edit } from './useEdit';

type DialogEdit = Pick<
  Edit,
  'prompts' | 'isOvertaken' | 'isTyped' | 'destination'
> & {
  base: { version?: string };
  save(): Promise<void>;
};

/** Asks before it saves the draft of `edit`. A conflict is resolved in it. */
export function EditDialog({
  edit,
  isReady = true,
  children,
  ...dialog
}: { edit: DialogEdit } & Omit<ComponentProps<typeof ConfirmDialog>, 'run'>) {
  return (
    <ConfirmDialog
      {...dialog}
      confirmLabel={
        (!dialog.onNext && edit.destination?.submitLabel) || dialog.confirmLabel
      }
      isReady={isReady && !edit.isOvertaken}
      run={edit.save}
      isTyped={edit.isTyped}
      about={edit.base.version}
    >
      {edit.prompts}
      {children}
      {edit.destination?.choice}
    </ConfirmDialog>
  );
}
