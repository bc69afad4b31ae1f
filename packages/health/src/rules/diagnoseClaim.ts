import { indexed, uidOf } from '../objects/Inventory';
import { mountedBy } from '../objects/links';
import { conditionOf } from '../objects/podState';
import type { Item } from '../objects/types';
import { formatDuration, msSince, quoted } from '../wording';
import type { Facts, Finding } from './Diagnosis';
import { PATIENCE } from './patience';

type Claim = Item<'persistentvolumeclaims'>;

export function diagnoseClaim(claim: Claim, facts: Facts): Finding | undefined {
  const { metadata, spec, status } = claim.object;
  if (status?.phase === 'Lost')
    return {
      level: 'broken',
      title: 'Volume is lost',
      cause: `The volume ${spec?.volumeName} of the claim ${metadata.name} no longer exists.`,
      nextStep:
        'Ask the platform team to restore it. Deleting the claim and creating it again gives an empty one.',
    };
  if (status?.phase === 'Bound' || metadata.deletionTimestamp) return undefined;
  const [why, nextStep, evidence] = explainUnbound(claim, facts) ?? [];
  if (!why || !nextStep) return undefined;
  return {
    level: 'broken',
    title: 'Claim has no volume',
    cause: `The claim ${metadata.name} ${why}`,
    nextStep,
    evidence,
  };
}

/** The claims of the pods that the scheduler holds back until a claim is bound. */
const awaited = indexed(
  inventory =>
    new Set(
      inventory.readEach(inventory.all('pods'), pod =>
        conditionOf(pod.object, 'PodScheduled')?.message?.includes(
          'unbound immediate',
        )
          ? mountedBy(pod, inventory)
          : [],
      ),
    ),
);

function explainUnbound(
  claim: Claim,
  { inventory, events, now }: Facts,
): [why: string, nextStep: string, evidence?: string] | undefined {
  const { metadata, spec = {} } = claim.object;
  const { storageClassName: storageClass, volumeName } = spec;
  const ageMs = msSince(metadata.creationTimestamp, now);
  if (ageMs < PATIENCE.apply) return undefined;
  const own = events.get(uidOf(claim)) ?? [];
  const eventOf = (reason: string) =>
    own.find(event => event.reason === reason);
  const failure = eventOf('ProvisioningFailed') ?? eventOf('VolumeMismatch');
  const { message = '' } = failure ?? {};
  if (/storageclass\S* "[^"]*" not found/.test(message))
    return own[0].reason?.startsWith('WaitFor')
      ? undefined
      : [
          `asks for the storage class ${storageClass}, which does not exist.`,
          "Delete the claim and create it again with one of the cluster's classes, since the class cannot be edited.",
          message,
        ];
  if (ageMs < PATIENCE.retry) return undefined;
  if (failure)
    return [
      `gets no volume: ${quoted(message)}`,
      'Correct what these words name, or show them to the platform team.',
      message,
    ];
  if (volumeName)
    return [
      `asks for the volume ${volumeName}, which does not exist or belongs to another claim.`,
      'Correct volumeName, or ask the platform team to free that volume.',
      eventOf('FailedBinding')?.message,
    ];
  if (!storageClass)
    return [
      'has no storage class, and no existing volume fits it.',
      'Create it again with a storageClassName, or ask the platform team for a default class.',
      eventOf('FailedBinding')?.message,
    ];
  const provisioning = eventOf('ExternalProvisioning');
  const waitedMs = provisioning
    ? msSince(provisioning.firstTimestamp, now)
    : ageMs;
  if (waitedMs < PATIENCE.start) return undefined;
  const provisioner =
    metadata.annotations?.['volume.kubernetes.io/storage-provisioner'];
  if (provisioning && provisioner)
    return [
      `has waited ${formatDuration(waitedMs)} for ${provisioner}, the provisioner of the class ${storageClass}, to make its volume.`,
      'Ask the platform team whether that provisioner runs.',
      provisioning.message,
    ];
  // Without events, a claim that waits for its first pod looks the same.
  return own.length === 0 && awaited(inventory).has(claim)
    ? [
        `has had no volume of the storage class ${storageClass} for ${formatDuration(ageMs)}.`,
        'Check that the class exists. The events of the claim say more.',
      ]
    : undefined;
}
