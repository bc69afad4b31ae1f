import { useState } from 'react';
import { RESTART_ON_CHANGE, typeOf, type Deployable } from '@berth/manifests';
import type { ConfigInUse } from '@berth/plugin-berth-common';
import { useQuery, type Loaded } from '../../api/useQuery';
import { getAt, setAt } from '../../editor';
import { GuardedButton } from '../../layout/Buttons';
import { ObjectTable } from '../../layout/ObjectTable';
import { Panel } from '../../layout/Panel';
import { Prose } from '../../layout/Prose';
import { Stack } from '../../layout/Stack';
import { WhenLoaded } from '../../layout/WhenLoaded';
import type { DeployableProps } from '../DeployablePage';
import { ChangeDialog } from '../detail/dialogs';
import { ConfigButton } from './ConfigButton';

const OPTS_IN = ['metadata', 'annotations', RESTART_ON_CHANGE];
const STATES = {
  present: 'Exists',
  missing: 'Missing',
  hidden: 'You may not see it',
};

/** `undefined` if the deployable names no ConfigMap or Secret. */
export function useConfigInUse({ address, details }: DeployableProps) {
  const spec = (details.manifest.spec ?? {}) as Deployable['spec'];
  const namesAny = Boolean(typeOf(address).uses?.(spec).length);
  const loaded = useQuery('getConfigInUse', namesAny ? address : undefined);
  return namesAny ? loaded : undefined;
}

export function olderConfigNotes(config: ConfigInUse | undefined): string[] {
  return (config?.items ?? [])
    .filter(({ olderPods }) => olderPods > 0)
    .map(
      ({ kind, name, olderPods }) =>
        `${olderPods === 1 ? '1 pod runs' : `${olderPods} pods run`} with older config: the ${kind} ${name} was changed since. A restart gives the pods the new values.`,
    );
}

export function ConfigPanel({
  config,
  ...props
}: DeployableProps & { config: Loaded<ConfigInUse> }) {
  const { cluster, namespace, kind: deployable } = props.address;
  return (
    <Panel title="Secrets and config">
      <WhenLoaded loaded={config}>
        {({ items, restartsItself }) => (
          <Stack>
            <ObjectTable
              label="Secrets and config"
              rows={items}
              columns={{
                Name: ({ name }) => name,
                Kind: ({ kind }) => kind,
                State: ({ state, olderPods }) =>
                  olderPods > 0 ? 'Newer than the pods' : STATES[state],
                Actions: ({ kind, name, state }) =>
                  state !== 'hidden' && (
                    <ConfigButton
                      label={state === 'missing' ? 'Create' : 'Open'}
                      address={{ cluster, namespace, kind, name }}
                    />
                  ),
              }}
            />
            {deployable === 'Application' && (
              <Restarts {...props} isInForce={restartsItself} />
            )}
          </Stack>
        )}
      </WhenLoaded>
    </Panel>
  );
}

function Restarts({
  isInForce,
  ...props
}: DeployableProps & { isInForce: boolean }) {
  const { manifest, abilities } = props.details;
  const optsIn = getAt(manifest, OPTS_IN) === 'true';
  // The dialog keeps what it opened to do.
  const [turns, setTurns] = useState<'on' | 'off'>();
  const next = optsIn ? 'off' : 'on';
  const whenOn = isInForce
    ? 'It restarts by itself when a value that it reads changes.'
    : "Automatic restarts are asked for, and not in force yet. They need Berth's own controller and all of the above. For a Secret, an administrator must set secretRestarts.enabled in Berth's chart.";
  return (
    <>
      <Prose>
        {optsIn ? whenOn : 'After a change, its pods need a restart.'}
      </Prose>
      <GuardedButton
        label={`Turn ${next} automatic restarts`}
        ability={abilities.edit}
        onClick={() => setTurns(next)}
      />
      {turns && (
        <ChangeDialog
          {...props}
          label={`Turn ${turns}`}
          changed={setAt(
            manifest,
            OPTS_IN,
            turns === 'on' ? 'true' : undefined,
          )}
          onClose={() => setTurns(undefined)}
        >
          <Prose>
            While they are on, a change of a value that it reads replaces its
            pods, whoever made the change. No pod is replaced now.
          </Prose>
        </ChangeDialog>
      )}
    </>
  );
}
