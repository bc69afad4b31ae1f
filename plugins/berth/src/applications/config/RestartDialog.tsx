import { useState } from 'react';
import type { ConfigUser } from '@berth/plugin-berth-common';
import { useBerth } from '../../api/berthApiRef';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { Prose } from '../../layout/Prose';
import { TickBox } from '../../layout/TickBox';

/** Follows a save. Each of `users` has a workload. */
export function RestartDialog({
  address: { cluster, namespace },
  users,
  onClose,
}: {
  address: { cluster: string; namespace: string };
  users: ConfigUser[];
  onClose(): void;
}) {
  const berth = useBerth();
  const [chosen, setChosen] = useState(users);
  const drop = (user: ConfigUser) =>
    setChosen(all => all.filter(each => each !== user));
  const restart = async () => {
    for (const user of chosen) {
      const { kind, name } = user.workload!;
      await berth.call(`restart${kind}`, { cluster, namespace, name });
      // After a refusal, another try goes on from there.
      drop(user);
    }
  };
  return (
    <ConfirmDialog
      title="Saved. Restart what uses it?"
      confirmLabel="Restart"
      cancelLabel="Not now"
      isReady={chosen.length > 0}
      run={restart}
      onClose={onClose}
    >
      <Prose>
        Pods keep the variables that they started with. A restart replaces them,
        as a new version would.
      </Prose>
      {users.map(user => (
        <TickBox
          key={`${user.kind} ${user.name}`}
          label={`${user.kind} ${user.name}`}
          checked={chosen.includes(user)}
          onChange={isOn => (isOn ? setChosen([...chosen, user]) : drop(user))}
        />
      ))}
    </ConfirmDialog>
  );
}
