import { LinkButton } from '@backstage/core-components';
import { ResourceEditor, type ResourceEditorProps } from './ResourceEditor';
import type { Edit } from './useEdit';

type Optional = 'onChange' | 'onSubmit';

export interface ResourceFormProps
  extends
    Omit<ResourceEditorProps, Optional | 'value' | 'onUnreadable'>,
    Partial<Pick<ResourceEditorProps, Optional>> {
  edit: Edit;
  cancelTo: string;
}

/** The editor on the draft of `edit`. By default it shows the preview's findings, and submitting saves. */
export function ResourceForm({ edit, cancelTo, ...props }: ResourceFormProps) {
  return (
    <>
      {edit.prompts}
      <ResourceEditor
        key={edit.discards}
        value={edit.draft}
        onChange={edit.setDraft}
        onUnreadable={edit.setUnreadable}
        findings={edit.preview.error?.findings}
        onSubmit={value => edit.save(value)}
        {...props}
        submitLabel={edit.destination?.submitLabel ?? props.submitLabel}
        disabledReason={
          edit.isOvertaken
            ? 'Someone else changed it; see the top of the form'
            : props.disabledReason
        }
        actions={
          <>
            {props.actions}
            <LinkButton to={cancelTo}>Cancel</LinkButton>
          </>
        }
      >
        {props.children}
        {edit.destination?.choice}
      </ResourceEditor>
    </>
  );
}
