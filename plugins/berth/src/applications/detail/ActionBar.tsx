import { useState } from 'react';
import type { DeployableProps } from '../DeployablePage';
import { Buttons } from '../../layout/Buttons';
import type { Live } from '../../workloads/useLiveObjects';
import { usePages } from '../paths';
import { useActions, type Action } from './useActions';

export function ActionBar({
  live,
  ...props
}: DeployableProps & { live: Live }) {
  const { address, details } = props;
  const pages = usePages();

  // A dialog keeps the action that it opened with: Pause does not turn into Resume.
  const [open, setOpen] = useState<Action>();
  const buttons = [
    {
      label: 'Edit',
      ability: details.abilities.edit,
      to: `${pages.detail(address)}/edit`,
    },
    ...useActions(props, live).map(action => ({
      label: action.label,
      ability: action.ability,
      onClick: () => setOpen(action),
    })),
  ];
  return (
    <>
      <Buttons buttons={buttons} />
      {open?.dialog({
        ...props,
        onClose: () => setOpen(undefined),
      })}
    </>
  );
}
