import type { Facts, Finding, Verdict } from '@berth/health';
import type { Live } from '@berth/kube';
import { HELM_RELEASE, type HelmRelease } from '@berth/manifests';
import { appReadPermission } from '@berth/plugin-berth-common';
import type {
  HealthSource,
  JudgedKind,
  Judgement,
} from '../../platform/clusters/contributions';
import type { Syncs } from '../../platform/editing/Syncs';
import { installedBy } from '../installedBy';

const JUDGED: JudgedKind[] = [
  {
    ...HELM_RELEASE,
    type: 'HelmRelease',
    permission: appReadPermission,
    judge: (object, facts) => judge(object as Live<HelmRelease>, facts),
  },
];
/** Flux gives these reasons while nothing has failed. */
const WAITS = ['Progressing', 'DependencyNotReady'];

export const helmReleaseHealth =
  (syncs: Syncs): HealthSource =>
  async cluster =>
    cluster.switchedOn && (await syncs.mayWatch(cluster, HELM_RELEASE))
      ? JUDGED
      : [];

export function chartOfRelease({ spec, status }: HelmRelease) {
  const [last] = status?.history ?? [];
  return {
    chart: spec.chart?.spec?.chart ?? last?.chartName ?? spec.chartRef?.name,
    version: spec.chart?.spec?.version ?? last?.chartVersion,
    deployedVersion: last?.chartVersion,
  };
}

function judge(release: Live<HelmRelease>, { inventory }: Facts): Judgement {
  const { metadata, spec } = release;
  const { chart, version, deployedVersion = version } = chartOfRelease(release);
  const target = spec.targetNamespace ?? metadata.namespace;
  const elsewhere = spec.kubeConfig
    ? 'another cluster'
    : target !== metadata.namespace && `the namespace ${target}`;
  return {
    holds: installedBy(inventory, 'flux', metadata.name).filter(
      ({ object }) =>
        object.metadata.labels?.['helm.toolkit.fluxcd.io/namespace'] ===
        metadata.namespace,
    ),
    ...reportOf(release),
    withoutPods: {
      state: 'unknown',
      summary: elsewhere
        ? `Flux has installed it in ${elsewhere}`
        : 'Its chart runs no pods',
    },
    version: [chart, deployedVersion].join(' ').trim(),
  };
}

function reportOf({ metadata, spec, status }: Live<HelmRelease>): {
  verdict?: Verdict;
  findings?: Finding[];
} {
  if (spec.suspend)
    return {
      verdict: { state: 'suspended', summary: 'Flux is suspended for it' },
    };
  const ready = status?.conditions?.find(({ type }) => type === 'Ready');
  const isCurrent = ready?.observedGeneration === metadata.generation;
  if (isCurrent && ready?.status === 'True') return {};
  if (!isCurrent || ready?.status !== 'False' || WAITS.includes(ready.reason)) {
    const summary = (isCurrent && ready?.message) || 'It waits for Flux';
    return { verdict: { state: 'progressing', summary } };
  }
  return {
    findings: [
      {
        level: 'broken',
        title: 'Flux cannot release it',
        cause: ready.message,
        nextStep:
          'Correct the HelmRelease, its source or its values. Flux tries again when one of them changes.',
        evidence: `Ready is False: ${ready.reason}`,
      },
    ],
  };
}
