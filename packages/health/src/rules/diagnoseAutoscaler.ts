import { isAtMaximum, loadOf } from '../objects/autoscalers';
import { conditionOf, isReady } from '../objects/podState';
import type { Item, Pod } from '../objects/types';
import { counted, msSince, quoted } from '../wording';
import type { Facts, Finding } from './Diagnosis';
import { PATIENCE } from './patience';

type Autoscaler = Item<'horizontalpodautoscalers'>;

const TARGETS = new Map([
  ['Deployment', 'deployments'],
  ['StatefulSet', 'statefulsets'],
  ['ReplicaSet', 'replicasets'],
] as const);
const TITLE = 'Autoscaler cannot work';

export function diagnoseAutoscaler(
  item: Autoscaler,
  facts: Facts,
): Finding | undefined {
  const { metadata, spec } = item.object;
  if (!spec) return undefined;
  const isNew = msSince(metadata.creationTimestamp, facts.now) < PATIENCE.apply;
  const fault = isNew ? undefined : cannotWork(item, facts);
  if (fault || !isAtMaximum(item)) return fault;
  return {
    level: 'warning',
    title: 'Autoscaler at its maximum',
    cause: `${spec.scaleTargetRef.name} has ${counted(spec.maxReplicas, 'pod')}, and cannot get more if its load grows.`,
    nextStep:
      'Raise the maximum, or give each pod more resources, or find out what causes the load.',
    evidence: loadOf(item).join('; '),
  };
}

function cannotWork(
  item: Autoscaler,
  { inventory, now }: Facts,
): Finding | undefined {
  const { metadata, spec } = item.object;
  const { kind, name } = spec!.scaleTargetRef;
  const self = `The autoscaler ${metadata.name}`;
  const type = [...TARGETS].find(([each]) => each === kind)?.[1];
  const target = type && inventory.named(type, metadata.namespace, name);
  const able = conditionOf(item.object, 'AbleToScale');
  if (
    able?.status === 'False' &&
    able.reason === 'FailedGetScale' &&
    !(target && /not found/.test(able.message ?? ''))
  )
    return {
      level: 'broken',
      title: TITLE,
      cause: `${self} cannot find the ${kind} ${name} that it is to scale.`,
      nextStep:
        'Correct the apiVersion, kind and name in its scaleTargetRef, or delete it.',
      evidence: able.message,
    };

  const active = conditionOf(item.object, 'ScalingActive');
  if (active?.status !== 'False' || active.reason === 'ScalingDisabled')
    return undefined;
  const evidence = active.message;
  if (active.reason === 'AmbiguousSelector')
    return {
      level: 'broken',
      title: TITLE,
      cause: `${self} stands still, because another autoscaler has the same pods.`,
      nextStep: `Keep one autoscaler for the ${kind} ${name}.`,
      evidence,
    };
  // Pods that do not run have no metrics, and those that have just started have none yet.
  const pods =
    target &&
    inventory.readEach(inventory.podsOf(target), ({ object }) =>
      isReady(object) ? [object] : [],
    );
  if (pods?.length === 0) return undefined;
  const lacking = pods && missingRequestOf(item, pods[0]);
  if (lacking)
    return {
      // An Application gets one without asking, and runs well on its minimum.
      level: metadata.ownerReferences?.length ? 'warning' : 'broken',
      title: TITLE,
      cause: `${self} measures use against the request, and the container ${lacking.container} has no ${lacking.resource} request.`,
      nextStep: `Give every container a ${lacking.resource} request.`,
      evidence,
    };
  const times = pods?.map(pod => conditionOf(pod, 'Ready')) ?? [active];
  if (
    times.every(each => msSince(each?.lastTransitionTime, now) < PATIENCE.start)
  )
    return undefined;
  return {
    level: 'warning',
    title: TITLE,
    cause: `${self} gets no metrics, so it leaves the number of pods as it is: ${quoted(evidence?.replace(/^[^:]*: /, '') ?? '')}`,
    nextStep:
      "Check the metric's name, and ask the platform team whether the cluster's metrics server runs.",
    evidence,
  };
}

function missingRequestOf({ object }: Autoscaler, { spec }: Pod) {
  const running = [
    ...(spec?.containers ?? []),
    ...(spec?.initContainers ?? []).filter(
      ({ restartPolicy }) => restartPolicy === 'Always',
    ),
  ];
  return (object.spec?.metrics ?? []).flatMap(
    ({ resource, containerResource }) => {
      const { name = '', target } = resource ?? containerResource ?? {};
      if (target?.type !== 'Utilization' || spec?.resources?.requests?.[name])
        return [];
      return running
        .filter(
          each =>
            (containerResource?.container ?? each.name) === each.name &&
            !each.resources?.requests?.[name],
        )
        .map(each => ({ container: each.name, resource: name }));
    },
  )[0];
}
