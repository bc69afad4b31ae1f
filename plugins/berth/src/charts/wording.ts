import type { AppLayer, AppSummary } from '@berth/plugin-berth-common';

export const ROLES: Record<AppLayer['role'], string> = {
  catalog: 'Catalog',
  cluster: 'Cluster',
  extra: 'Extra',
  user: 'User',
  valuesFrom: 'Source',
  inline: 'Inline',
};

export function describeChart({
  chart,
  version,
  deployedVersion,
}: Pick<AppSummary, 'chart' | 'version' | 'deployedVersion'>): string {
  if (!chart) return 'None';
  const lags =
    deployedVersion &&
    deployedVersion.replace(/^v/, '') !== version?.replace(/^v/, '');
  return `${chart} ${version ?? ''}${lags ? ` (${deployedVersion} is running)` : ''}`;
}

export function atLine({
  line,
  message,
}: NonNullable<AppLayer['fault']>): string {
  return line ? `Line ${line}: ${message}` : `It ${message}`;
}
