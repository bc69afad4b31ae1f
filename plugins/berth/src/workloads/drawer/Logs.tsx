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
import { Notice, Refusal } from '../../layout/Notice';
import { TextBox } from '../../layout/TextBox';
import { TickBox } from '../../layout/TickBox';
import { addressOf, type ObjectApi } from '../ObjectApi';
import type { Selection } from '../Selection';
import { LogText } from './LogText';

const DEFAULT_CONTAINER = 'kubectl.kubernetes.io/default-container';
const ALL = 'all';
const MAX_MERGED = 20;

export interface PodsProps {
  cluster: string;
  pods: Item<'pods'>[];
  api: ObjectApi;
  ability?: Ability;
}

/** Chooses a pod or all, one of its containers, and a run. It needs at least one pod. */
export function Logs({
  cluster,
  pods,
  api,
  initial,
  ability,
}: PodsProps & { initial?: Selection['log'] }) {
  const [chosenPod, setPod] = useState<string>();
  const [chosenContainer, setContainer] = useState(initial?.container);
  const [wantsPrevious, setPrevious] = useState(initial?.previous ?? false);
  const [search, setSearch] = useState('');

  const pod =
    pods.find(item => uidOf(item) === chosenPod) ?? worstFirst(pods)[0];
  const isAll = chosenPod === ALL && pods.length > 1;
  // The pod that is shown stays, even when another becomes the worst.
  useEffect(() => setPod(last => (last === ALL ? last : uidOf(pod))), [pod]);

  if (ability?.reason)
    return <Refusal title="You may not read these logs" {...ability} />;

  const shown = isAll ? pods.slice(0, MAX_MERGED) : [pod];
  const names = [
    ...new Set(
      shown.flatMap(({ object }) =>
        containersOf(object).map(({ name }) => name),
      ),
    ),
  ];
  const container =
    [
      chosenContainer,
      pod.object.metadata.annotations?.[DEFAULT_CONTAINER],
    ].find(name => name && names.includes(name)) ?? names[0];
  const statuses = shown
    .flatMap(({ object }) => statusesOf(object))
    .filter(({ name }) => name === container);
  const hasPrevious =
    !isAll && statuses[0]?.lastState?.terminated !== undefined;
  const hasStarted = statuses.some(
    ({ state, lastState }) =>
      state?.running || state?.terminated || lastState?.terminated,
  );
  const previous = wantsPrevious && hasPrevious;
  const running = statuses.some(({ state }) => state?.running);
  return (
    <>
      <FlexRow gridGap={16} mt={1}>
        {pods.length > 1 && (
          <Choice
            label="Pod"
            value={isAll ? ALL : uidOf(pod)}
            options={[
              [
                ALL,
                pods.length > MAX_MERGED
                  ? `The first ${MAX_MERGED} pods`
                  : `All ${pods.length} pods`,
              ],
              ...pods.map(
                item => [uidOf(item), item.object.metadata.name] as const,
              ),
            ]}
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
      {hasStarted ? (
        <LogText
          key={`${isAll || uidOf(pod)} ${container} ${previous}`}
          api={api}
          search={search}
          source={{
            pods: shown.map(item => addressOf(cluster, item)),
            container,
            previous,
            running,
            runs: statuses.map(
              ({ containerID, restartCount }) =>
                `${containerID} ${restartCount}`,
            ),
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
