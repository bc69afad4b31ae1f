import type { Facts, Verdict } from '@berth/health';
import type { Live } from '@berth/kube';
import { APP, type App } from '@berth/manifests';
import { appReadPermission } from '@berth/plugin-berth-common';
import type {
  HealthSource,
  JudgedKind,
  Judgement,
} from '../platform/clusters/contributions';
import { judgeState } from '../platform/status/judgeState';
import { installedBy } from './installedBy';
import { appStateOf } from './kinds';

const JUDGED: JudgedKind[] = [
  {
    ...APP,
    type: 'HelmApp',
    permission: appReadPermission,
    judge: (object, facts) => judge(object as Live<App>, facts),
  },
];

export const helmAppHealth: HealthSource = async cluster =>
  cluster.switchedOn ? JUDGED : [];

function judge(app: Live<App>, { inventory, now }: Facts): Judgement {
  const { metadata, spec, status } = app;
  const { findings, verdict } = judgeState(app, appStateOf(app), now);
  const { status: word, reason } = status?.release ?? {};
  const waiting: Verdict | undefined =
    verdict?.state === 'progressing' && !metadata.deletionTimestamp && reason
      ? { ...verdict, summary: reason }
      : verdict;
  return {
    // Another's release of this name is not the App's.
    holds:
      word === 'already-exists'
        ? []
        : installedBy(inventory, 'helm', metadata.name),
    findings: findings.map(finding =>
      word ? { ...finding, title: 'Helm app cannot be installed' } : finding,
    ),
    verdict: waiting,
    withoutPods: {
      // One that names no chart has no other job than to merge.
      state: word === 'values-merged' && !spec.name ? 'healthy' : 'unknown',
      summary:
        word === 'values-merged' && reason
          ? `Its values are merged. ${reason}`
          : 'Its chart runs no pods',
    },
    version:
      spec.name &&
      [spec.name, status?.version ?? spec.version].join(' ').trim(),
  };
}
