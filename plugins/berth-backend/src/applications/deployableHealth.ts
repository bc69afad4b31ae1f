import {
  hostnameTroubleOf,
  type Facts,
  type Finding,
  type Item,
  type Verdict,
} from '@berth/health';
import type { Live } from '@berth/kube';
import {
  DEPLOYABLES,
  OBJECT_NAME,
  type Deployable,
  type Rollout,
} from '@berth/manifests';
import {
  applicationReadPermission,
  type HealthItemType,
} from '@berth/plugin-berth-common';
import type {
  HealthSource,
  JudgedKind,
  Judgement,
} from '../platform/clusters/contributions';
import { conditionOf } from '../platform/status/conditions';
import { declaredIn, hostnamesOf } from '../platform/status/deployableSummary';
import { judgeState } from '../platform/status/judgeState';
import { rolloutOf, stateOf } from '../platform/status/stateOf';

const TYPES: Record<string, HealthItemType | undefined> = {
  SKIPJob: 'Job',
  Routing: 'Routing',
};

export const itemTypeOf = (kind: string) => TYPES[kind] ?? 'Application';

const JUDGED = DEPLOYABLES.map(({ apiVersion, kind }): JudgedKind => ({
  apiVersion,
  kind,
  type: itemTypeOf(kind),
  permission: applicationReadPermission,
  judge: (object, facts) => judge(object as Live<Deployable>, facts),
}));

export const deployableHealth: HealthSource = async cluster =>
  cluster.switchedOn ? JUDGED : [];

function judge(resource: Live<Deployable>, facts: Facts): Judgement {
  const { image, schedule } = declaredIn(resource);
  const rollout = rolloutOf(resource);
  // A job's `Ready` is about its last run, which the rules judge.
  const isAboutRun = conditionOf(resource.status, 'Ready')?.reason?.startsWith(
    'Job',
  );
  const state = stateOf(resource);
  const isApplied =
    isAboutRun && rollout && ['pending', 'failed'].includes(state.phase);
  const { findings, verdict } = judgeState(
    resource,
    isApplied ? { phase: 'ready' } : state,
    facts.now,
  );
  const hostname = hostnameTroubleOf({
    type: 'customresources',
    object: resource,
  } as Item<'customresources'>);
  return {
    findings,
    lastResort:
      rollout?.health === 'Degraded'
        ? reported(resource, rollout, Boolean(hostname))
        : undefined,
    verdict:
      verdict ??
      (hostname && {
        state: 'progressing',
        summary: 'A hostname is not served yet',
      }),
    withoutPods: withoutPods(resource, rollout),
    version: image,
    schedule,
    addresses: hostnamesOf(resource)
      .filter(host => OBJECT_NAME.test(host))
      .map(host => `https://${host}`),
  };
}

function reported(
  { kind, metadata }: Live,
  { message }: Rollout,
  isAboutHostname: boolean,
): Finding {
  return isAboutHostname
    ? {
        level: 'broken',
        title: 'Hostname is not served',
        cause: `Requests from outside do not reach ${metadata.name}. ${message}`,
        nextStep:
          'Correct its ingresses, or show these words to whoever runs the gateway and the certificates.',
      }
    : {
        level: 'broken',
        title: `${kind} is degraded`,
        cause: message,
        nextStep: 'Read its events and the logs of its pods.',
      };
}

/** A Job that has ended may have been removed, and then only the status remembers it. */
function withoutPods({ kind }: Live, rollout?: Rollout): Verdict {
  if (kind === 'Routing')
    return {
      state: 'unknown',
      summary: 'No route of it leads to a pod that you may see',
    };
  if (kind === 'SKIPJob' && rollout?.health === 'Healthy')
    return { state: 'healthy', summary: rollout.message };
  return { state: 'progressing', summary: 'It has no pods yet' };
}
