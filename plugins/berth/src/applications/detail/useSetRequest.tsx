import { useState } from 'react';
import Typography from '@material-ui/core/Typography';
import { getAt, setAt, textAt, type Draft } from '../../editor';
import type { SetRequest } from '../../usage/Plots';
import type { DeployableProps } from '../DeployablePage';
import { ChangeDialog } from './dialogs';

/** Lets a suggestion of the plots open an edit. Draw `dialog`. */
export function useSetRequest(props: DeployableProps) {
  const { kind, name, manifest, abilities } = props.details;
  const [changed, setChanged] = useState<Draft>();
  const placeOf = (container: string) => {
    if (container === (kind === 'SKIPJob' ? `${name}-skipjob` : name))
      return ['spec'];
    const extras = (getAt(manifest, ['spec', 'extraContainers']) ??
      []) as Draft[];
    const at = extras.findIndex(each => textAt(each, ['name']) === container);
    return at < 0 ? undefined : ['spec', 'extraContainers', String(at)];
  };
  const setRequest: SetRequest = (container, resource, request) => {
    const place = abilities.edit.allowed && placeOf(container);
    return place
      ? () =>
          setChanged(
            setAt(
              manifest,
              [...place, 'resources', 'requests', resource],
              request,
            ),
          )
      : undefined;
  };
  const dialog = changed && (
    <ChangeDialog
      {...props}
      label="Change request"
      changed={changed}
      onClose={() => setChanged(undefined)}
    >
      <Typography variant="body2">
        This replaces its pods. An autoscaler measures use against the request,
        so a lower one makes it add pods sooner.
      </Typography>
    </ChangeDialog>
  );
  return { setRequest, dialog };
}
