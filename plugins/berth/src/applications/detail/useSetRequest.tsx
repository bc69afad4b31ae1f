import { useState } from 'react';
import { getAt, setAt, textAt, type Draft } from '../../editor';
import { Prose } from '../../layout/Prose';
import type { SetRequest } from '../../usage/Plots';
import type { DeployableProps } from '../DeployablePage';
import { ChangeDialog } from './dialogs';

const EXTRAS = ['spec', 'extraContainers'];

/** Lets a suggestion of the plots open an edit. Draw `dialog`. */
export function useSetRequest(props: DeployableProps) {
  const { kind, name, manifest, abilities } = props.details;
  const [changed, setChanged] = useState<Draft>();
  const setRequest: SetRequest = (container, resource, request) => {
    if (!abilities.edit.allowed) return undefined;
    const path = ['resources', 'requests', resource];
    if (container === (kind === 'SKIPJob' ? `${name}-skipjob` : name))
      return () => setChanged(setAt(manifest, ['spec', ...path], request));
    const extras = (getAt(manifest, EXTRAS) ?? []) as Draft[];
    const extra = extras.find(each => textAt(each, ['name']) === container);
    const changedExtras = extras.map(each =>
      each === extra ? setAt(each, path, request) : each,
    );
    return extra && (() => setChanged(setAt(manifest, EXTRAS, changedExtras)));
  };
  const dialog = changed && (
    <ChangeDialog
      {...props}
      label="Change request"
      changed={changed}
      onClose={() => setChanged(undefined)}
    >
      <Prose>
        This replaces its pods. An autoscaler measures use against the request,
        so a lower one makes it add pods sooner.
      </Prose>
    </ChangeDialog>
  );
  return { setRequest, dialog };
}
