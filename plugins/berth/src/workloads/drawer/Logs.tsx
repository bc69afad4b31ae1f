import {
  uidOf,
  containersOf,
  statusesOf,
  worstFirst,
  type Item,
} from '@berth/health';
import { useEffect, useState } from 'react';
import type { Ability } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import { Choice } from '../../layout/Choice';
import { FlexRow } from '../../layout/FlexRow';
import { Notice } from '../../layout/Notice';
import { TextBox } from '../../layout/TextBox';
import { TickBox } from '../../layout/TickBox';
import { addressOf, type ObjectApi } from '../ObjectApi';
import type { Selection } from '../Selection';
import { LogText } from './LogText';

const DEFAULT_CONTAINER = 'kubectl.kubernetes.io/default-container';

/** Chooses a pod, one of its containers, and a run. */
export function Logs({
  cluster,
  pods,
  api,
  initial,
  ability,
}: {
  cluster: string;
  /** At least one. */
  pods: Item<'pods'>[];
  api: ObjectApi;
  initial: Selection['log'];
  ability?: Ability;
}) {
  const [chosenPod, setPod] = useState<string>();
  const [chosenContainer, setContainer] = useState(initial?.container);
  const [wantsPrevious, setPrevious] = useState(initial?.previous ?? false);
  const [search, setSearch] = useState('');

  const pod =
    pods.find(item => uidOf(item) === chosenPod) ?? worstFirst(pods)[0];
  // The pod that is shown stays, even when another becomes the worst.
  useEffect(() => setPod(uidOf(pod)), [pod]);

  if (ability && !ability.allowed)
    return (
      <Notice severity="info" title="You may not read these logs">
        {ability.reason}
      </Notice>
    );

  const names = containersOf(pod.object).map(({ name }) => name);
  const container =
    [
      chosenContainer,
      pod.object.metadata.annotations?.[DEFAULT_CONTAINER],
    ].find(name => name && names.includes(name)) ?? names[0];
  const status = statusesOf(pod.object).find(({ name }) => name === container);
  const hasPrevious = status?.lastState?.terminated !== undefined;
  const previous = wantsPrevious && hasPrevious;
  const running = status?.state?.running !== undefined;
  return (
    <>
      <FlexRow gridGap={16} mt={1}>
        {pods.length > 1 && (
          <Choice
            label="Pod"
            value={uidOf(pod)}
            options={pods.map(item => [uidOf(item), item.object.metadata.name])}
            onChange={setPod}
          />
        )}
        <Choice
          label="Container"
          value={container}
          options={names.map(name => [name, name])}
          onChange={setContainer}
        />
        <TextBox
          type="search"
          label="Search"
          fullWidth={false}
          value={search}
          onChange={setSearch}
        />
        <TickBox
          label="Previous run"
          disabled={!hasPrevious}
          checked={previous}
          onChange={setPrevious}
        />
      </FlexRow>
      {running || hasPrevious || status?.state?.terminated ? (
        <LogText
          key={`${uidOf(pod)} ${container} ${previous}`}
          api={api}
          search={search}
          source={{
            pod: addressOf(cluster, pod),
            container,
            previous,
            running,
            restarts: status?.restartCount ?? 0,
          }}
        />
      ) : (
        <Box mt={2}>
          <Notice severity="info" title="This container has not started">
            Its log appears here when it does. The events say what it waits for.
          </Notice>
        </Box>
      )}
    </>
  );
}
