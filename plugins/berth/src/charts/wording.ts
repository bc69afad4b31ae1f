import type { HealthReport } from '@berth/health';
import type { AppLayer, AppSummary } from '@berth/plugin-berth-common';

export const ROLES: Record<AppLayer['role'], string> = {
  catalog: 'Catalog',
  cluster: 'Cluster',
  extra: 'Extra',
  user: 'User',
};

const RELEASES = new Map<string, [HealthReport['level'], string]>([
  ['deployed', ['ok', 'Deployed']],
  ['values-merged', ['ok', 'Values merged']],
  ['pending-install', ['waiting', 'Installing']],
  ['pending-upgrade', ['waiting', 'Upgrading']],
  ['waiting', ['waiting', 'Waiting']],
  ['not-installed', ['warning', 'Not installed']],
  ['configmap-merge-failed', ['broken', 'A layer is broken']],
  ['secret-merge-failed', ['broken', 'A layer is broken']],
  ['values-schema-violation', ['broken', 'Values refused']],
]);

export function healthOf({ state, release }: AppSummary): HealthReport {
  if (state.phase === 'paused')
    return {
      level: 'warning',
      text: 'Paused',
      detail: 'Edits take effect when it is resumed',
    };
  if (state.phase === 'deleting')
    return {
      level: 'waiting',
      text: 'Being deleted',
      detail: release?.status === 'failed' ? release.reason : undefined,
    };
  if (!release) return { level: 'waiting', text: 'Pending' };
  const [level, text] = RELEASES.get(release.status) ?? ['broken', 'Failed'];
  return { level, text, detail: release.reason };
}

export function describeChart({
  chart,
  version,
  deployedVersion,
}: AppSummary): string {
  if (!chart) return 'None';
  const lags =
    deployedVersion &&
    deployedVersion.replace(/^v/, '') !== version?.replace(/^v/, '');
  return `${chart} ${version ?? ''}${lags ? ` (${deployedVersion} is running)` : ''}`;
}

export function atLine({
  line,
  message,
}: {
  line?: number;
  message: string;
}): string {
  return line ? `Line ${line}: ${message}` : `It ${message}`;
}
