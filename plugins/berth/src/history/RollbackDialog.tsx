import type { HealthItemType, HistoryChange } from '@berth/plugin-berth-common';
import { useQuery } from '../api/useQuery';
import { useResourceEdit } from '../delivery/useResourceEdit';
import { DiffView } from '../editor/DiffView';
import { EditDialog } from '../editor/EditDialog';
import { ConfirmDialog } from '../layout/ConfirmDialog';
import { Refusal } from '../layout/Notice';
import { Prose } from '../layout/Prose';
import { WhenLoaded } from '../layout/WhenLoaded';
import { Moment } from './Moment';

interface RollbackProps {
  cluster: string;
  /** Of the revision's entry. */
  id: string;
  onClose(): void;
}

const REFUSED = 'You cannot roll it back';

const STAYS: Partial<Record<HealthItemType, string>> = {
  HelmApp:
    'Its chart, its list of layers and its own values go back. What the other layers hold does not.',
  OperatorApp:
    "Only its spec goes back. Its passwords, its data and its operator's version do not.",
};

/** Shows what a rollback would change, and asks. */
export function RollbackDialog(props: RollbackProps) {
  const { cluster, id, onClose } = props;
  const loaded = useQuery('getHistoryChange', { cluster, id });
  const { value, reload } = loaded;
  if (value?.rollback?.current)
    return <Confirm {...props} change={value} refresh={reload} />;
  return (
    <ConfirmDialog
      title="Roll back?"
      confirmLabel="Roll back"
      onClose={onClose}
    >
      <WhenLoaded loaded={loaded}>
        {({ rollback }) => (
          <Refusal title={REFUSED} reason={rollback?.ability.reason} />
        )}
      </WhenLoaded>
    </ConfirmDialog>
  );
}

function Confirm({
  cluster,
  id,
  onClose,
  change: { entry, after, rollback },
  refresh,
}: RollbackProps & { change: HistoryChange; refresh(): Promise<unknown> }) {
  const { ability, current, version, managedBy } = rollback!;
  const { name, namespace } = entry.object!;
  const edit = useResourceEdit({
    place: { cluster, namespace },
    managed: { name, managedBy },
    stored: { manifest: current!, version },
    start: { draft: after! },
    // A rollback is to the whole revision, whatever the other change was.
    merge: (_base, mine) => ({ value: mine, clashes: ['it'] }),
    refresh,
    save: (_draft, seen, write) =>
      write('rollBack', { cluster, id, body: { version: seen! } }),
  });
  return (
    <EditDialog
      {...{ edit, onClose }}
      title={`Roll ${name} back?`}
      confirmLabel="Roll back"
      isReady={ability.allowed && edit.isChanged}
    >
      <Refusal title={REFUSED} reason={ability.reason} />
      <Prose>
        This is the revision of <Moment at={entry.at} />.{' '}
        {STAYS[entry.objectType!] ??
          'Only its spec goes back. Its ConfigMaps, Secrets and data do not.'}
      </Prose>
      <DiffView
        label="What would change"
        before={edit.base.manifest}
        after={edit.draft}
      />
    </EditDialog>
  );
}
