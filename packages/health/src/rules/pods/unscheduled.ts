import type { IPodSpec } from 'kubernetes-models/v1';
import { claimNamesOf } from '../../objects/links';
import { conditionOf, containersOf } from '../../objects/podState';
import { formatPairs, listed, msSince, quoted } from '../../wording';
import type { Finding } from '../Diagnosis';
import { PATIENCE } from '../patience';
import type { Patient } from './Patient';

type Advice = [cause: string, nextStep: string];

export function unscheduled(patient: Patient): Finding | undefined {
  const { pod, now } = patient;
  if (pod.spec?.nodeName) return undefined;
  const waitedMs = msSince(pod.metadata.creationTimestamp, now);
  const {
    status,
    reason,
    message = '',
  } = conditionOf(pod, 'PodScheduled') ?? {};
  const scheduler = pod.spec?.schedulerName ?? 'default-scheduler';
  let advice: Advice | undefined;
  if (!status && scheduler !== 'default-scheduler' && waitedMs > PATIENCE.retry)
    advice = [
      `The pod asks for the scheduler ${scheduler}, which has not looked at it.`,
      'Correct schedulerName, or leave it out.',
    ];
  // A pod that has preempted others gets their place once they have stopped.
  const patience = pod.status?.nominatedNodeName
    ? PATIENCE.start
    : PATIENCE.apply;
  if (
    status === 'False' &&
    reason !== 'SchedulingGated' &&
    waitedMs > patience
  ) {
    // What follows is why evicting other pods would not help.
    const [reasons] = message.split(
      / (?:no new claims to deallocate|preemption: )/,
    );
    advice =
      /persistentvolume|persistent volume|volume node|volume zone|free storage|pvc\(s\)/i.test(
        reasons,
      )
        ? explainVolumes(reasons, patient, waitedMs)
        : explainPlacement(reasons, patient);
  }
  return (
    advice && {
      level: 'broken',
      title: 'Cannot be scheduled',
      cause: advice[0],
      nextStep: advice[1],
      evidence: message || undefined,
    }
  );
}

function explainVolumes(
  reasons: string,
  { item, pod, inventory, sees }: Patient,
  waitedMs: number,
): Advice | undefined {
  const claimOf = (name: string) =>
    inventory.named('persistentvolumeclaims', pod.metadata.namespace, name);
  const [, name, fate] =
    /persistentvolumeclaim "([^"]+)" (not found|is being deleted)/.exec(
      reasons,
    ) ?? [];
  if (fate === 'is being deleted')
    return [
      `The claim ${name} is being deleted, and no new pod may mount it.`,
      'Stop the pods that still mount it, so that it goes, and create it again.',
    ];
  if (name)
    return claimOf(name)
      ? undefined
      : [
          `The pod mounts the claim ${name}, which does not exist.`,
          'Create the PersistentVolumeClaim, or correct its name.',
        ];

  const names = claimNamesOf(item, inventory);
  const unbound = names.filter(
    each => claimOf(each)?.object.status?.phase !== 'Bound',
  );
  if (reasons.includes('unbound immediate'))
    // Where the claim can be seen, it tells why.
    return sees('PersistentVolumeClaim') || waitedMs < PATIENCE.retry
      ? undefined
      : [
          `The pod waits for a volume to be bound to its ${listed('claim', unbound)}.`,
          'Check that the storage class exists. The events of the claim say why it has no volume.',
        ];
  if (/available persistent volumes|free storage/.test(reasons)) {
    const wants = unbound.map(each => {
      const { spec } = claimOf(each)?.object ?? {};
      return spec
        ? `${each} (${spec.resources?.requests?.storage}, ${spec.accessModes?.join(', ')}, class ${spec.storageClassName})`
        : each;
    });
    return [
      `No node has a free volume that fits the ${listed('claim', wants)}.`,
      'Ask for less, for another access mode or another class, or have the platform team add a volume.',
    ];
  }
  const claims = listed('claim', names);
  if (reasons.includes('ReadWriteOncePod'))
    return [
      `Another pod has the ${claims}, which only one pod may mount.`,
      'Run one replica with the strategy Recreate, or give each pod its own claim with a StatefulSet.',
    ];
  if (/node affinity|volume zone/.test(reasons))
    // The nodes that could reach the volume were ruled out by something else.
    return /Insufficient|Too many pods/.test(reasons)
      ? [
          `The nodes that can reach the volume of the ${claims} have no room for the pod.`,
          'Lower its requests, or ask the platform team for capacity in that zone.',
        ]
      : [
          `The volume of the ${claims} is on a node or in a zone where the pod cannot run.`,
          "Let the pod run where the volume is, or ask the platform team about that zone's nodes.",
        ];
  return [
    `The pod cannot get the volume of its ${claims}: ${quoted(reasons)}`,
    'Read the events of the claim.',
  ];
}

/**
 * Each node is counted under the first filter that it fails. The nodes that got
 * furthest were meant for the pod, so the last filter is the cause, and a taint seldom is.
 */
function explainPlacement(reasons: string, { pod }: Patient): Advice {
  const containers = containersOf(pod);
  if (reasons.includes('anti-affinity'))
    return [
      'Every node that could take the pod already runs one that anti-affinity keeps it away from.',
      'Run fewer replicas, or make the anti-affinity preferred in place of required.',
    ];
  if (reasons.includes('pod affinity'))
    return [
      'No node runs the pods that its pod affinity wants it beside.',
      'Start those pods, or correct the affinity.',
    ];
  if (reasons.includes('topology spread')) {
    const keys = (pod.spec?.topologySpreadConstraints ?? [])
      .filter(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule')
      .map(({ topologyKey }) => topologyKey);
    return [
      `No node meets the pod's topology spread over ${keys.join(', ')}${reasons.includes('missing required label') ? ': nodes lack that label' : ''}.`,
      'Correct the topology key, or set whenUnsatisfiable to ScheduleAnyway.',
    ];
  }
  const lacking = [...reasons.matchAll(/Insufficient ([\w./-]*\w)/g)].map(
    ([, name]) => {
      const asked = containers.flatMap(
        ({ resources }) => resources?.requests?.[name] ?? [],
      );
      return `${name === 'cpu' ? 'CPU' : name} (it requests ${asked.join(' + ') || 'some'})`;
    },
  );
  if (lacking.length > 0)
    return [
      `No node that the pod may run on has enough free ${lacking.join(' or ')}.`,
      'Lower the request, or ask the platform team for more capacity.',
    ];
  if (/Too many pods|max volume count/.test(reasons))
    return [
      'The nodes that the pod may run on have as many pods or volumes as they can hold.',
      'Ask the platform team for more nodes.',
    ];
  if (reasons.includes('free ports')) {
    const ports = containers
      .flatMap(each => each.ports ?? [])
      .flatMap(({ hostPort }) => hostPort ?? []);
    return [
      `The ${listed('host port', ports)} is taken on every node that the pod may run on.`,
      'Use a Service in place of a host port, or run fewer replicas.',
    ];
  }
  const isTainted = reasons.includes('untolerated taint');
  if (/node affinity|NodeAffinity/.test(reasons))
    return [
      `No ${isTainted ? 'node that the pod tolerates' : 'node'} has the labels that it asks for: ${nodeLabelsOf(pod.spec)}.`,
      `Correct its node selector or node affinity${isTainted ? ', or add a toleration if the nodes with those labels are tainted' : ''}.`,
    ];
  const taints = [...reasons.matchAll(/untolerated taint \{([^:}]+)/g)].map(
    ([, key]) => key,
  );
  if (isTainted || reasons.includes('were unschedulable'))
    return [
      `Every node is cordoned, down, or has a taint that the pod does not tolerate${taints.length > 0 ? `: ${taints.join(', ')}` : ''}.`,
      'Ask the platform team about the nodes, and add a toleration if they are meant for this pod.',
    ];
  return [
    `No node can take the pod: ${quoted(reasons)}`,
    'Ask the platform team whether the cluster has nodes to spare.',
  ];
}

function nodeLabelsOf(spec?: IPodSpec): string {
  const terms =
    spec?.affinity?.nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution
      ?.nodeSelectorTerms ?? [];
  const affinity = terms.map(({ matchExpressions = [], matchFields = [] }) =>
    [...matchExpressions, ...matchFields]
      .map(({ key, operator, values = [] }) =>
        `${key} ${operator} ${values.join('|')}`.trim(),
      )
      .join(', '),
  );
  return [formatPairs(spec?.nodeSelector), affinity.join(' or ')]
    .filter(Boolean)
    .join(', ');
}
