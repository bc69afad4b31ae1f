import { statusesOf } from '@berth/health';
import { lazy, Suspense, useState } from 'react';
import { Progress } from '@backstage/core-components';
import Button from '@material-ui/core/Button';
import { Choice } from '../../layout/Choice';
import { FlexRow } from '../../layout/FlexRow';
import { Notice, Refusal } from '../../layout/Notice';
import type { PodsProps } from '../drawer/Logs';
import { addressOf } from '../ObjectApi';
import type { ShellTarget } from './openShell';

const Screen = lazy(() =>
  import('./Screen').then(module => ({ default: module.Screen })),
);

/** Chooses a running container, and opens a shell in it. */
export function PodTerminal({ cluster, pods, api, ability }: PodsProps) {
  const [chosen, choose] = useState<string>();
  const [session, setSession] = useState<{
    id: number;
    target: ShellTarget;
    ended?: string;
  }>();
  const targets = new Map(
    pods.flatMap(pod =>
      statusesOf(pod.object)
        .filter(({ state }) => state?.running)
        .map(({ name: container }): [string, ShellTarget] => [
          pods.length > 1
            ? `${container} in ${pod.object.metadata.name}`
            : container,
          { pod: addressOf(cluster, pod), container },
        ]),
    ),
  );
  if (ability?.reason)
    return <Refusal title="You may not open a terminal here" {...ability} />;
  if (targets.size === 0 && !session)
    return (
      <Notice severity="info" title="No container is running">
        A terminal needs one. The logs and events say why there is none.
      </Notice>
    );

  const names = [...targets.keys()];
  const name = names.find(each => each === chosen) ?? names[0];
  const isOpen = session !== undefined && !session.ended;
  return (
    <>
      <FlexRow gridGap={16} my={1}>
        <Choice
          label="Container"
          value={name ?? ''}
          options={names.map(each => [each, each])}
          disabled={isOpen}
          onChange={choose}
        />
        <Button
          variant="outlined"
          disabled={!isOpen && !(ability && name)}
          onClick={() => {
            choose(name);
            setSession(
              isOpen
                ? undefined
                : { id: Date.now(), target: targets.get(name)! },
            );
          }}
        >
          {isOpen ? 'Close terminal' : 'Open terminal'}
        </Button>
      </FlexRow>
      {session?.ended && (
        <Notice severity="info" title="The terminal is closed">
          {session.ended}
        </Notice>
      )}
      {session && (
        <Suspense fallback={<Progress />}>
          <Screen
            key={session.id}
            target={session.target}
            headers={api.headersFor(cluster)}
            onEnd={ended => setSession(last => last && { ...last, ended })}
          />
        </Suspense>
      )}
    </>
  );
}
