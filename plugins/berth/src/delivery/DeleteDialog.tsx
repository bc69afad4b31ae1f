import { useState, type ReactNode } from 'react';
import { EditDialog } from '../editor/EditDialog';
import { TextBox } from '../layout/TextBox';
import {
  useResourceEdit,
  type ResourceEditOptions,
  type Write,
} from './useResourceEdit';

type Options = Pick<
  ResourceEditOptions<object, never, unknown>,
  'place' | 'managed' | 'stored' | 'refresh' | 'onSaved'
>;

/** Deletes the version that the user saw, once they have typed its name. `children` say what goes with it. */
export function DeleteDialog({
  name,
  title = `Delete ${name}?`,
  isAllowed = true,
  remove,
  onClose,
  children,
  ...options
}: Options & {
  name: string;
  title?: string;
  isAllowed?: boolean;
  remove(write: Write, version: string): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}) {
  const [typed, setTyped] = useState('');
  const edit = useResourceEdit({
    ...options,
    hasOtherInput: typed !== '',
    save: (_draft, version, write) => remove(write, version!),
  });
  return (
    <EditDialog
      {...{ edit, title, onClose }}
      confirmLabel="Delete"
      isReady={isAllowed && typed.trim() === name}
    >
      {children}
      <TextBox
        label={`Type ${name} to confirm`}
        margin="normal"
        value={typed}
        onChange={setTyped}
      />
    </EditDialog>
  );
}
