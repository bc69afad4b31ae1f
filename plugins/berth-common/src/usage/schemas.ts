import { Type, type Static } from '@sinclair/typebox';
import { Fields, flag, List, number, text } from '../api/schema';

/** One for each of the reply's `times`, and `null` where nothing was measured. */
const series = List(Type.Union([number, Type.Null()]));

/** What a workload's containers have used. Each figure is that of the pod which used most. @public */
export type UsageHistory = Static<typeof UsageHistory>;
export const UsageHistory = Fields({
  /** Whether the cluster has a Prometheus. */
  configured: flag,
  /** In seconds since 1970. */
  times: List(number),
  /** CPU is in cores, and memory in bytes. */
  containers: List(
    Fields({ name: text, cpu: series, memory: series, restarts: series }),
  ),
});

const share = Fields({ requested: number, used: number });

/** What a project's pods request, and what they used on average in the last hour. @public */
export type ProjectUsage = Static<typeof ProjectUsage>;
export const ProjectUsage = Fields({
  project: text,
  cpu: share,
  memory: share,
});
