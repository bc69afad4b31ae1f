import {
  counted,
  formatBytes,
  formatCores,
  formatDuration,
} from '@berth/health';
import type { UsageHistory } from '@berth/plugin-berth-common';
import Box from '@material-ui/core/Box';
import type { IContainer } from 'kubernetes-models/v1';
import { TextButton } from '../layout/ButtonLooks';
import { Prose } from '../layout/Prose';
import { SmallPrint } from '../layout/SmallPrint';
import { amountOf } from '../workloads/objects/usage';
import { Plot } from './Plot';
import { suggestRequest, type Resource } from './suggestRequest';

/** Opens an edit that sets one container's request. `undefined` for a container that it cannot set. */
export type SetRequest = (
  container: string,
  resource: Resource,
  request: string,
) => (() => void) | undefined;

const RESOURCES = {
  cpu: { title: 'CPU', format: formatCores, steps: undefined },
  memory: {
    title: 'Memory',
    format: formatBytes,
    steps: Array.from({ length: 45 }, (_, at) => 2 ** at),
  },
};
const WHOLE = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 5_000, 20_000];

/** One container's use, against what it asks for now. */
export function Plots({
  times,
  usage,
  spec,
  revisions,
  setRequest,
}: {
  times: number[];
  usage: UsageHistory['containers'][number];
  spec?: IContainer;
  /** Their times, in seconds. */
  revisions: number[];
  setRequest?: SetRequest;
}) {
  const marks = revisions
    .filter(time => time >= times[0])
    .map(time => Math.min(time, times.at(-1)!));
  const boundsOf = (resource: Resource) => {
    const request =
      amountOf(spec?.resources?.requests?.[resource]) || undefined;
    const limit = amountOf(spec?.resources?.limits?.[resource]) || undefined;
    // Kubernetes takes a limit without a request for both.
    return { request: request ?? limit, limit };
  };
  const resources = Object.keys(RESOURCES) as Resource[];
  return (
    <>
      {spec &&
        resources.map(resource => {
          const { title, format } = RESOURCES[resource];
          const bounds = boundsOf(resource);
          const suggestion = suggestRequest(resource, usage[resource], bounds);
          if (!suggestion) return null;
          const since =
            times[usage[resource].findIndex(value => value !== null)];
          const edit = setRequest?.(usage.name, resource, suggestion.request);
          return (
            <Prose key={resource} gutterBottom>
              {title}: it asks for{' '}
              {bounds.request ? format(bounds.request) : 'none'}, and has used{' '}
              {format(suggestion.used)} in the last{' '}
              {formatDuration(Date.now() - since * 1_000)}.{' '}
              {edit ? (
                <TextButton style={{ textTransform: 'none' }} onClick={edit}>
                  Request {suggestion.request}
                </TextButton>
              ) : (
                `A request of ${suggestion.request} would fit that.`
              )}
            </Prose>
          );
        })}
      <Box
        display="grid"
        alignItems="end"
        gridGap={16}
        my={1}
        gridTemplateColumns="repeat(auto-fit, minmax(min(280px, 100%), 1fr))"
      >
        {resources.map(resource => {
          const { request, limit } = boundsOf(resource);
          return (
            <Plot
              key={resource}
              {...RESOURCES[resource]}
              {...{ times, marks }}
              values={usage[resource]}
              bounds={{ Request: request, Limit: limit }}
            />
          );
        })}
        <Plot
          title="Restarts"
          {...{ times, marks }}
          values={usage.restarts}
          bounds={{}}
          steps={WHOLE}
          format={String}
        />
      </Box>
      <SmallPrint>
        Each line is that of the pod which used most.{' '}
        {marks.length > 0 && `▲ marks ${counted(marks.length, 'revision')}.`}
      </SmallPrint>
    </>
  );
}
