import { checkSize } from '../../core/checkSize';
import { isMap } from '../../core/isMap';
import { findingIf, type Finding } from '../../core/Manifest';
import { checkName } from '../../core/names';
import { checkShape } from '../../core/schema/checkShape';
import { checkIngresses } from '../ingress/hosts';
import { checkLogins } from '../login/loginsOf';
import {
  checkContainer,
  checkContainerLimits,
  checkPortNumber,
  checkUnique,
} from '../workload/checkContainer';
import { findingsOf, reviewWorkload, type Review } from '../workload/Review';
import { RESERVED_CONTAINERS } from './extraContainerSchema';
import { checkResourceLabels } from './resourceLabels';
import { rangeOf, unknownReplicaKeys } from './scaling';
import { ReplicaCount, ReplicaRange, type Application } from './schema';

/** Every rule that an Application of the right shape breaks. */
export function validateApplication(app: Application): Finding[] {
  const tooLarge = checkSize('spec', app.spec);
  if (tooLarge.length > 0) return tooLarge;
  return findingsOf(reviewApplication(app));
}

export function reviewApplication(app: Application): Review {
  const { metadata, spec } = app;
  const shared = reviewWorkload(spec);
  const logins = checkLogins(app);
  return {
    invalid: [
      ...checkName('metadata.name', metadata.name),
      ...logins.invalid,
      ...checkIngresses('spec.ingresses', spec.ingresses),
      ...checkRetries(app),
      ...shared.invalid,
      ...checkResourceLabels(app),
      ...checkExtraContainers(app),
      ...checkStateful(app),
    ],
    unusable: [...checkReplicas(spec.replicas), ...shared.unusable],
    refusable: [
      ...checkPortNumber('spec.port', spec.port),
      ...checkServicePorts(app),
      ...shared.refusable,
      ...(spec.extraContainers ?? []).flatMap((container, index) =>
        checkContainerLimits(`spec.extraContainers.${index}`, container),
      ),
    ],
    tolerated: [
      ...shared.tolerated,
      ...logins.tolerated,
      ...unknownReplicaKeys(app),
    ],
  };
}

export function workloadKindOf({ spec }: Application) {
  return spec.stateful?.enabled ? 'StatefulSet' : 'Deployment';
}

function checkRetries({ spec }: Application): Finding[] {
  return findingIf(
    spec.routingProvider === 'Standard' && spec.istioSettings?.retries,
    'spec.istioSettings.retries',
    'cannot be used with routingProvider Standard; remove one of them',
  );
}

function checkReplicas(replicas: unknown): Finding[] {
  if (replicas === undefined || replicas === null) return [];
  return isMap(replicas)
    ? checkShape(ReplicaRange, rangeOf(replicas).known, 'spec.replicas')
    : checkShape(ReplicaCount, replicas, 'spec.replicas');
}

function checkServicePorts({ spec }: Application): Finding[] {
  return (spec.additionalPorts ?? []).flatMap(
    ({ name, port, protocol }, index) => [
      ...findingIf(
        name === 'http',
        `spec.additionalPorts.${index}.name`,
        "is the name of the Service's main port; choose another",
      ),
      ...findingIf(
        port === spec.port && protocol === 'TCP',
        `spec.additionalPorts.${index}.port`,
        `${port} is spec.port already; remove this entry`,
      ),
    ],
  );
}

function checkExtraContainers({ metadata, spec }: Application): Finding[] {
  const containers = spec.extraContainers ?? [];
  const front = containers.find(({ ingressPort }) => ingressPort);
  return [
    ...checkUnique(
      containers.map(({ name }) => name),
      index => `spec.extraContainers.${index}.name`,
    ),
    ...containers.flatMap((container, index) => {
      const field = `spec.extraContainers.${index}`;
      const { name, ingressPort, additionalPorts = [] } = container;
      return [
        ...findingIf(
          name === metadata.name || RESERVED_CONTAINERS.includes(name),
          `${field}.name`,
          `${name} is the name of another container of the pod; choose another`,
        ),
        ...checkContainer(field, container),
        ...findingIf(
          ingressPort &&
            (container !== front ||
              ingressPort === spec.port ||
              !additionalPorts.some(({ port }) => port === ingressPort)),
          `${field}.ingressPort`,
          "must be among the container's additionalPorts, differ from spec.port, and be set on one container only",
        ),
      ];
    }),
  ];
}

function checkStateful(app: Application): Finding[] {
  const { stateful, strategy, replicas } = app.spec;
  const applied = app.status?.applicationKind;
  const changed = findingIf(
    applied && applied !== workloadKindOf(app),
    'spec.stateful.enabled',
    `cannot be changed, since a ${applied} runs; delete the Application and create it again`,
  );
  if (!stateful?.enabled) return changed;
  return [
    ...changed,
    ...findingIf(
      !stateful.volumeClaimTemplates?.length,
      'spec.stateful.volumeClaimTemplates',
      'needs at least one volume',
    ),
    ...findingIf(
      strategy?.type === 'Recreate',
      'spec.strategy.type',
      'cannot be Recreate on a stateful Application; use RollingUpdate',
    ),
    ...findingIf(
      !Number.isInteger(replicas ?? 1),
      'spec.replicas',
      'must be a whole number, since a stateful Application does not autoscale',
    ),
  ];
}
