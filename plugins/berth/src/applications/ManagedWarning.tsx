import type { DeployableDetails } from '@berth/plugin-berth-common';
import { Notice } from '../layout/Notice';

export function ManagedWarning({ details }: { details: DeployableDetails }) {
  const { managedBy, name } = details;
  if (!managedBy) return null;
  return (
    <Notice severity="warning" title={`${managedBy} manages ${name}`}>
      It may undo a change made here at its next sync. To make one last, use
      Download YAML in the editor and commit the file.
    </Notice>
  );
}
