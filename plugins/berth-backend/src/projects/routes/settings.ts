import type { LoggerService } from '@backstage/backend-plugin-api';
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import {
  checkQuantities,
  describeFindings,
  doubtsAbout,
  type Finding,
} from '@berth/manifests';
import type { Quota } from '@berth/plugin-berth-common';
import type { Cluster } from '../../platform/clusters';

export type ProjectSettings = ReturnType<typeof readProjectSettings>;
export type AutoApproval = NonNullable<ProjectSettings['autoApprove']>;

const PRESETS: Record<string, Quota> = {
  small: { 'limits.cpu': '2', 'limits.memory': '4Gi' },
  medium: { 'limits.cpu': '8', 'limits.memory': '16Gi' },
  large: { 'limits.cpu': '32', 'limits.memory': '64Gi' },
};

/** The cluster's `projects` settings with their defaults. Throws one error that names every wrong key. */
export function readProjectSettings(
  { name, settings }: Pick<Cluster, 'name' | 'settings'>,
  logger: LoggerService,
) {
  const {
    approvers = [],
    selfApproval = false,
    presets,
    autoApprove,
  } = settings.projects ?? {};
  const at = `berth.clusters.${name}.projects`;
  const findings: Finding[] = [];
  const quota = (field: string, amounts: Record<string, unknown>) => {
    const read: Quota = Object.fromEntries(
      Object.entries(amounts).map(([key, value]) => [
        key,
        String(value).trim(),
      ]),
    );
    findings.push(...checkQuantities(`${at}.${field}`, read));
    const { mistakes } = doubtsAbout({ [`${at}.${field}`]: read }, 'quota');
    if (mistakes.length > 0) logger.warn(describeFindings(mistakes));
    if (Object.keys(read).length === 0)
      findings.push({
        field: `${at}.${field}`,
        message: 'is empty; name a resource, such as limits.cpu',
      });
    return read;
  };
  const read = {
    selfApproval,
    /** Entity references of groups. */
    approvers: approvers.flatMap(group => {
      const ref = groupRefOf(group);
      if (!ref)
        findings.push({
          field: `${at}.approvers`,
          message: `${JSON.stringify(group)} is not a group; write it like platform-team or group:default/platform-team`,
        });
      return ref ?? [];
    }),
    presets: presets
      ? Object.fromEntries(
          presets.map(preset => [
            preset.name,
            quota(`presets.${preset.name}`, preset.quota),
          ]),
        )
      : PRESETS,
    autoApprove: autoApprove && {
      maxTotal: quota('autoApprove.maxTotal', autoApprove.maxTotal),
      maxProjects: autoApprove.maxProjects ?? 5,
    },
  };
  if (findings.length > 0)
    throw new Error(`Invalid config: ${describeFindings(findings)}`);
  return read;
}

function groupRefOf(group: string): string | undefined {
  try {
    const ref = parseEntityRef(group.trim(), { defaultKind: 'group' });
    return ref.kind.toLowerCase() === 'group'
      ? stringifyEntityRef(ref)
      : undefined;
  } catch {
    return undefined;
  }
}
