import {
  describeChanges,
  isProblem,
  isWrite,
  type ConditionReport,
  type EventReport,
  type Outcome,
} from '@berth/kube';
import { conditionOf } from '../../../platform/status/conditions';
import type { Managed } from '../resources';
import type { Status } from './deployableStatus';

/** The warnings that also make an event. The others describe the cluster, and would repeat on every resource. */
const ANNOUNCED = ['InvalidAccessPolicy', 'MistypedLabel', 'HostnameConflict'];

const warning = ({ reason, message }: { reason: string; message: string }) =>
  ({ type: 'Warning', reason, message }) as const;
const normal = (reason: string, message: string) =>
  ({ type: 'Normal', reason, message }) as const;

/** What is news in `next`. What the stored status says already is not, so a restart writes no event. */
export function eventsOf(
  resource: Managed,
  { changes, failure }: Outcome,
  next: Status,
): EventReport[] {
  const { status: previous = {}, metadata } = resource;
  const sameSpec =
    previous.conditions?.[0]?.observedGeneration === metadata.generation;
  const find = (type: string) => next.conditions.find(one => one.type === type);
  const was = (type: string) => conditionOf(previous, type);
  const isNews = (now: ConditionReport) =>
    !sameSpec ||
    was(now.type)?.reason !== now.reason ||
    was(now.type)?.message !== now.message;

  const events: EventReport[] = (next.warnings ?? [])
    .filter(({ reason }) => ANNOUNCED.includes(reason))
    .filter(
      ({ message }) =>
        !sameSpec || !previous.warnings?.some(old => old.message === message),
    )
    .map(warning);
  const ready = find('Ready')!;
  const writes = changes.filter(isWrite);
  if (!failure && writes.length > 0)
    events.push(normal('ReconcileEndSuccess', describeChanges(writes)));
  for (const { ref, isRepair, fields } of writes)
    if (isRepair && fields?.some(field => field.startsWith('spec.template')))
      events.push(
        warning({
          reason: 'ChangeReverted',
          message: `The ${ref.kind} ${ref.name} was changed directly, as by "kubectl rollout undo", and Berth has put back all that it sets. To roll back, choose a revision under History on the ${resource.kind}'s page in the portal, or change the ${resource.kind} itself.`,
        }),
      );
  const isError = next.summary?.status === 'Error';
  if (isError && ready.reason !== 'InvalidConfig' && isNews(ready))
    events.push(
      warning(ready),
      ...changes
        .filter(isProblem)
        .slice(0, 10)
        .map(change =>
          warning({
            reason: 'ReconcileEndFail',
            message: describeChanges([change]),
          }),
        ),
    );
  if (failure) return events;

  const overlap = find('RoutePathConflict');
  if (overlap && isNews(overlap))
    events.push(warning({ ...overlap, reason: 'RoutePathConflict' }));
  const serving = find('StandardRoutingReady');
  if (next.migrationStartedAt && !previous.migrationStartedAt)
    events.push(
      normal(
        'GatewayAPIMigrationStarted',
        find('LegacyRoutingActive')!.message,
      ),
    );
  if (previous.migrationStartedAt && serving?.status === 'True')
    events.push(normal('GatewayAPIMigrationFinished', serving.message));
  if (
    serving?.reason === 'MigrationStalled' &&
    was(serving.type)?.reason !== serving.reason
  )
    events.push(warning({ ...serving, reason: 'GatewayAPIMigrationStalled' }));
  return events;
}
