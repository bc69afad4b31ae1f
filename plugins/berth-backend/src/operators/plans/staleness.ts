import type {
  InstallPlan,
  PackageManifest,
  Subscription,
} from '@berth/manifests';
import type { OperatorProblem } from '@berth/plugin-berth-common';
import { channelsOf, defaultChannelOf } from '../catalog/describePackage';
import { awaitsApproval } from '../installed/installations';
import { kubectl } from '../kubectl';
import { planNameOf } from '../olm/subscriptions';

/** Whether a channel is known not to hold a CSV. Older package servers name only the head. */
export function lacks(
  manifest: PackageManifest,
  channel: string | undefined,
  csv: string,
): boolean {
  const { entries } =
    (channel
      ? manifest.status.channels?.find(({ name }) => name === channel)
      : defaultChannelOf(manifest)) ?? {};
  return entries !== undefined && !entries.some(({ name }) => name === csv);
}

/** OLM resolves nothing while a plan waits, so the plan outlives a switch of channel. */
export function diagnoseStalePlan(
  plan: InstallPlan | undefined,
  subscription: Subscription,
  manifest: PackageManifest | undefined,
): OperatorProblem | undefined {
  const { metadata, spec, status } = subscription;
  const csv = status?.currentCSV ?? '';
  if (
    !plan ||
    !manifest ||
    !awaitsApproval(plan) ||
    planNameOf(subscription) !== plan.metadata.name ||
    csv === status?.installedCSV ||
    !lacks(manifest, spec.channel, csv)
  )
    return undefined;
  // A version in no channel may be newer than the list of packages.
  const from = channelsOf(manifest).find(({ versions }) =>
    versions.some(each => each.csv === csv),
  );
  return (
    from && {
      severity: 'warning',
      title: 'The waiting plan is for another channel',
      cause: `${plan.metadata.name} would install ${csv} of channel ${from.name}, but ${metadata.name} now follows ${spec.channel || 'the default channel'}.`,
      remedy: `Delete the plan, and OLM makes the right one. To have ${csv} after all, switch back to ${from.name}.`,
      command: kubectl`delete installplan ${plan.metadata.name} -n ${metadata.namespace}`,
    }
  );
}
