import type { ReactNode } from 'react';
import type { Ability } from '@berth/plugin-berth-common';
import { useBerth } from '../../api/berthApiRef';
import { getAt, isEmpty, setAt, type Draft } from '../../editor';
import { ConfirmDialog } from '../../layout/ConfirmDialog';
import { Prose } from '../../layout/Prose';
import { actionFor } from '../../workloads/drawer/actionFor';
import { addressOf, useAbilities } from '../../workloads/ObjectApi';
import type { Live } from '../../workloads/useLiveObjects';
import type { DeployableProps } from '../DeployablePage';
import {
  ChangeDialog,
  DeleteDeployable,
  ScaleDialog,
  type DialogProps,
} from './dialogs';

export interface Action {
  label: string;
  /** `undefined` until it is known. */
  ability?: Ability;
  dialog(props: DialogProps): ReactNode;
}

const ANNOTATIONS = ['metadata', 'annotations'];
const PAUSED = [...ANNOTATIONS, 'berth.dev/paused'];

const PAUSING = {
  do: 'While it is paused, Berth neither updates nor repairs its objects. What is running keeps running.',
  undo: 'Berth applies the spec again, and undoes what was changed by hand in its objects meanwhile.',
};
const SUSPENDING = {
  schedule: {
    do: 'While it is suspended, the schedule starts no runs. One that is going carries on.',
    undo: 'The schedule starts runs again. The last one that was missed may start at once.',
  },
  once: {
    do: 'While it is suspended, its pod is stopped. It then starts from the beginning.',
    undo: 'Its run starts from the beginning.',
  },
};

const unless = (reason: string | false, ability?: Ability) =>
  reason && ability?.allowed !== false ? { allowed: false, reason } : ability;

/** What can be done to the deployable, besides editing it. */
export function useActions(
  { address, details }: DeployableProps,
  live: Live,
): Action[] {
  const berth = useBerth();
  const restart = useRestart(live);
  const { kind, manifest, abilities, previousSpec } = details;
  const change = (
    label: string,
    ability: Ability | undefined,
    changed: Draft,
    effect: string,
  ): Action => ({
    label,
    ability,
    dialog: props => (
      <ChangeDialog {...props} label={label} changed={changed}>
        <Prose>{effect}</Prose>
      </ChangeDialog>
    ),
  });

  const scale: Action = {
    label: 'Scale',
    ability: abilities.edit,
    dialog: props => <ScaleDialog {...props} />,
  };
  const runNow: Action = {
    label: 'Run now',
    ability: abilities.run,
    dialog: ({ onClose }) => (
      <ConfirmDialog
        title={`Run ${address.name} now?`}
        confirmLabel="Run now"
        run={() => berth.call('runJob', address)}
        onClose={onClose}
      >
        <Prose>
          It starts one extra run, even while the job is suspended or another
          run is going.
        </Prose>
      </ConfirmDialog>
    ),
  };

  const suspendPath = ['spec', details.schedule ? 'cron' : 'job', 'suspend'];
  const isSuspended = getAt(manifest, suspendPath) === true;
  const suspend = change(
    isSuspended ? 'Unsuspend' : 'Suspend',
    unless(
      !details.schedule && Boolean(details.hasEnded) && 'Its one run has ended',
      abilities.edit,
    ),
    setAt(manifest, suspendPath, !isSuspended),
    SUSPENDING[details.schedule ? 'schedule' : 'once'][
      isSuspended ? 'undo' : 'do'
    ],
  );

  const isPaused = details.state.phase === 'paused';
  const toggled = setAt(manifest, PAUSED, isPaused ? undefined : 'true');
  const pause = change(
    isPaused ? 'Resume' : 'Pause',
    abilities.pause,
    isEmpty(getAt(toggled, ANNOTATIONS))
      ? setAt(toggled, ANNOTATIONS, undefined)
      : toggled,
    PAUSING[isPaused ? 'undo' : 'do'],
  );

  return [
    ...(kind === 'Application' ? [scale, restart] : []),
    ...(kind === 'SKIPJob' ? [runNow, suspend] : []),
    pause,
    change(
      'Return to previous spec',
      unless(
        !previousSpec && 'It has not been changed in the portal',
        abilities.edit,
      ),
      { ...manifest, spec: previousSpec },
      'This is the spec as it was before the last change that was made in the portal.',
    ),
    {
      label: 'Delete',
      ability: unless(
        isPaused && 'Its deletion would wait until it is resumed',
        abilities.delete,
      ),
      dialog: props => <DeleteDeployable {...props} />,
    },
  ];
}

/** The Kubernetes tab's restart, for the deployable's workload. */
function useRestart({ views, api }: Live): Action {
  const view = views.at(0);
  const workload = view?.inventory
    .workloads()
    .find(({ type }) => type === 'deployments' || type === 'statefulsets');
  const target = workload && addressOf(view!.cluster.name, workload);
  const { value, error } = useAbilities(api, target);
  const action = workload && actionFor(workload, value);
  return {
    label: 'Restart',
    ability: unless(
      error?.message ??
        (Boolean(view) && !workload && 'It has no workload that you may see'),
      action?.ability,
    ),
    dialog: ({ address, onClose }) => (
      <ConfirmDialog
        title={`Restart ${address.name}?`}
        confirmLabel="Restart"
        run={() => action!.run(api, target!)}
        onClose={onClose}
      >
        <Prose>{action?.effect}</Prose>
      </ConfirmDialog>
    ),
  };
}
