import { useState } from 'react';
import type { HeldProjectNamespace } from '@berth/plugin-berth-common';
import { useBerth } from '../../api/berthApiRef';
import { TextButton } from '../../layout/ButtonLooks';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { Prose } from '../../layout/Prose';
import { TablePanel } from '../../layout/TablePanel';
import { TextBox } from '../../layout/TextBox';
import { Losses } from '../Losses';
import type { ConfigProps } from './ConfigOverview';

export function HeldNamespaces({ cluster, details }: ConfigProps) {
  const { held, counts, edit } = details;
  const berth = useBerth();
  // As they were at the click, so that what the user confirms does not change under them.
  const [doomed, setDoomed] = useState<HeldProjectNamespace[]>();
  const [kept, setKept] = useState<string>();
  const treeOf = (root: HeldProjectNamespace): HeldProjectNamespace[] => [
    root,
    ...held.filter(({ parent }) => parent === root.name).flatMap(treeOf),
  ];
  const action = (label: string, name: string, onClick: () => void) => (
    <TextButton
      aria-label={`${label} ${name}`}
      disabled={!edit.allowed}
      onClick={onClick}
    >
      {label}
    </TextButton>
  );
  return (
    <>
      <TablePanel
        label="Held namespaces"
        rows={held}
        total={counts.held}
        intro="These rules no longer give their projects these namespaces. Each stays, with its quota and access, until you delete it here. To keep them for good, give the capability a quota again."
        pageSize={10}
        columns={{
          Namespace: ({ name }) => name,
          Project: ({ project }) => project,
          'Held because': ({ cause }) => cause,
          Deletion: row => (
            <>
              {row.acknowledged && 'Acknowledged '}
              {treeOf(row).some(({ acknowledged }) => !acknowledged) &&
                action('Delete', row.name, () => setDoomed(treeOf(row)))}
              {row.acknowledged &&
                action('Keep', row.name, () => setKept(row.name))}
            </>
          ),
        }}
      />
      {doomed && (
        <AcknowledgeDialog
          cluster={cluster}
          doomed={doomed}
          onClose={() => setDoomed(undefined)}
        />
      )}
      {kept && (
        <ConfirmDialog
          title={`Keep ${kept}?`}
          confirmLabel="Keep"
          run={() =>
            berth.call('withdrawAcknowledgement', { cluster, name: kept })
          }
          onClose={() => setKept(undefined)}
        >
          This withdraws the acknowledgement. A deletion that has begun cannot
          be stopped.
        </ConfirmDialog>
      )}
    </>
  );
}

function AcknowledgeDialog({
  cluster,
  doomed,
  onClose,
}: {
  cluster: string;
  /** One namespace, and then those that are nested under it. */
  doomed: HeldProjectNamespace[];
  onClose(): void;
}) {
  const berth = useBerth();
  const [typed, setTyped] = useState('');
  const [{ name, project, protected: isProtected }] = doomed;
  const namespaces = doomed.map(each => each.name);
  const words = typed.split(/[\s,]+/);
  return (
    <ConfirmDialog
      title={`Delete ${name}?`}
      confirmLabel="Delete"
      isReady={namespaces.every(each => words.includes(each))}
      run={() =>
        berth.call('acknowledgeNamespaces', { cluster, body: { namespaces } })
      }
      onClose={onClose}
    >
      <Prose>
        The project {project} loses all of this, which cannot be undone.
        {isProtected && ' The project is protected, and that does not stop it.'}
      </Prose>
      <Losses
        cluster={cluster}
        project={project}
        namespaces={namespaces}
        capabilities={[]}
      />
      <TextBox
        label={`Type ${namespaces.join(', ')} to confirm`}
        value={typed}
        onChange={setTyped}
      />
    </ConfirmDialog>
  );
}
