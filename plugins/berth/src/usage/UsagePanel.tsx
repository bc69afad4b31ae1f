import { templateOf, uidOf, type Workload } from '@berth/health';
import { lazy, Suspense, useEffect, useState } from 'react';
import { Progress } from '@backstage/core-components';
import type { RouteTypes } from '@berth/plugin-berth-common';
import { useQuery } from '../api/useQuery';
import type { Subject } from '../health/useHealth';
import { Choice } from '../layout/Choice';
import { FlexRow } from '../layout/FlexRow';
import { Panel } from '../layout/Panel';
import { Prose } from '../layout/Prose';
import { WhenLoaded } from '../layout/WhenLoaded';
import type { Live } from '../workloads/useLiveObjects';
import { NO_PROMETHEUS } from './ProjectUsageList';
import type { SetRequest } from './Plots';

type Query = RouteTypes<'getUsageHistory'>['query'];

const Plots = lazy(async () => ({ default: (await import('./Plots')).Plots }));

const SPANS = [
  ['hour', 'An hour'],
  ['day', 'A day'],
  ['week', 'A week'],
] as const;
const REFRESH_MS = 30_000;

/** What one of the subject's workloads has used over time. */
export function UsagePanel({
  subject,
  live: { views, api },
  setRequest,
}: {
  subject: Subject;
  live: Live;
  setRequest?: SetRequest;
}) {
  const [span, setSpan] = useState<Query['span']>('hour');
  const [chosenWorkload, setWorkload] = useState<string>();
  const [chosenContainer, setContainer] = useState<string>();
  const inventory = views.at(0)?.inventory;
  // A CronJob stands for its Jobs.
  const workloads = (inventory?.workloads() ?? []).filter(
    item => inventory!.ownerOf(item)?.type !== 'cronjobs',
  );
  const workload: Workload | undefined =
    workloads.find(item => uidOf(item) === chosenWorkload) ?? workloads[0];
  const { cluster, apiVersion, kind, namespace = '', name } = subject;
  const headers = api.headersFor(cluster);
  const loaded = useQuery(
    'getUsageHistory',
    workload && {
      cluster,
      namespace,
      query: {
        kind: workload.object.kind as Query['kind'],
        name: workload.object.metadata.name,
        span,
      },
    },
    {
      headers,
      isFinal: ({ configured, containers }) =>
        !configured ||
        span !== 'hour' ||
        containers.some(({ cpu }) => cpu.some(value => value !== null)),
    },
  );
  const { reload, value: history } = loaded;
  useEffect(() => {
    const timer =
      history?.configured &&
      setInterval(() => document.hidden || reload(), REFRESH_MS);
    return () => clearInterval(timer || undefined);
  }, [reload, history?.configured]);
  const revisions = useQuery(
    'listRevisions',
    history?.configured
      ? { cluster, query: { apiVersion, kind, namespace, name } }
      : undefined,
    { headers },
  );
  if (!workload) return null;

  const pod = templateOf(workload)?.spec;
  const specs = [...(pod?.containers ?? []), ...(pod?.initContainers ?? [])];
  const measured = history?.containers ?? [];
  const usage =
    [chosenContainer, specs[0]?.name].flatMap(wanted =>
      measured.filter(each => each.name === wanted),
    )[0] ?? measured[0];
  return (
    <Panel title="Use over time">
      {history?.configured !== false && (
        <FlexRow gridGap={16} my={1}>
          <Choice
            label="Period"
            value={span}
            options={[...SPANS]}
            onChange={(chosen: typeof span) => setSpan(chosen)}
          />
          {workloads.length > 1 && (
            <Choice
              label="Workload"
              value={uidOf(workload)}
              options={workloads.map(item => [
                uidOf(item),
                item.object.metadata.name,
              ])}
              onChange={setWorkload}
            />
          )}
          {measured.length > 1 && (
            <Choice
              label="Plotted container"
              value={usage.name}
              options={measured.map(each => [each.name, each.name])}
              onChange={setContainer}
            />
          )}
        </FlexRow>
      )}
      <WhenLoaded loaded={loaded}>
        {({ configured, times }) =>
          usage ? (
            <Suspense fallback={<Progress />}>
              <Plots
                {...{ times, usage, setRequest }}
                spec={specs.find(each => each.name === usage.name)}
                revisions={(revisions.value?.items ?? []).map(
                  ({ at }) => Date.parse(at) / 1_000,
                )}
              />
            </Suspense>
          ) : (
            <Prose>
              {configured
                ? 'Prometheus has measured none of its pods in this period.'
                : NO_PROMETHEUS}
            </Prose>
          )
        }
      </WhenLoaded>
    </Panel>
  );
}
