import { indexed, type Inventory } from '../objects/Inventory';
import { restartsOf } from '../objects/podState';
import { failureOf, jobOutcome } from '../objects/rollout';
import type { Item } from '../objects/types';
import { counted, quoted } from '../wording';
import type { Facts, Finding } from './Diagnosis';

const createdAt = ({ object }: Item) => object.metadata.creationTimestamp ?? '';

/** By CronJob, when the last of its runs that have ended began. */
const lastEnded = indexed(inventory => {
  const times = new Map<Item, string>();
  const ended = inventory.readEach(inventory.all('jobs'), job =>
    jobOutcome(job) ? [job] : [],
  );
  for (const job of ended) {
    const owner = inventory.ownerOf(job);
    if (owner?.type === 'cronjobs' && createdAt(job) > (times.get(owner) ?? ''))
      times.set(owner, createdAt(job));
  }
  return times;
});

/** A Job whose failures no longer matter: it got there, or a later run has ended. */
export function isSuperseded(job: Item<'jobs'>, inventory: Inventory): boolean {
  const owner = inventory.ownerOf(job);
  return (
    jobOutcome(job) === 'Complete' ||
    (jobOutcome(job) === 'Failed' &&
      createdAt(job) < ((owner && lastEnded(inventory).get(owner)) ?? ''))
  );
}

/** Its controller deletes the pod that has restarted too often before it says why. */
function isOutOfRestarts(job: Item<'jobs'>, inventory: Inventory): boolean {
  const most = Math.max(1, job.object.spec?.backoffLimit ?? 6);
  return (
    !jobOutcome(job) &&
    job.object.spec?.template.spec?.restartPolicy === 'OnFailure' &&
    inventory
      .podsOf(job)
      .some(
        ({ object }) =>
          object.metadata.deletionTimestamp && restartsOf(object) >= most,
      )
  );
}

/** For a Job whose pods do not say why it failed. */
export function failedJob(
  job: Item<'jobs'>,
  { inventory, sees }: Facts,
): Finding | undefined {
  const hasFailed =
    jobOutcome(job) === 'Failed' || isOutOfRestarts(job, inventory);
  if (!hasFailed || isSuperseded(job, inventory)) return undefined;
  const { metadata, spec } = job.object;
  const { reason, message } = failureOf(job) ?? {};
  const found = {
    level: 'broken',
    title: 'Job failed',
    evidence: message,
  } as const;
  if (reason === 'DeadlineExceeded')
    return {
      ...found,
      cause: `The Job ${metadata.name} was ended at its deadline of ${spec?.activeDeadlineSeconds} s.`,
      nextStep:
        'Raise activeDeadlineSeconds, or find out what takes so long, and run it again.',
    };
  const why =
    reason === 'BackoffLimitExceeded' || !message
      ? `after ${counted((spec?.backoffLimit ?? 6) + 1, 'attempt')}`
      : `with ${quoted(message)}`;
  if (!sees('Pod') || inventory.podsOf(job).length > 0)
    return {
      ...found,
      cause: `The Job ${metadata.name} gave up ${why}.`,
      nextStep:
        'Read the logs of its pods, correct the fault, and run it again.',
    };
  return {
    ...found,
    cause: `The Job ${metadata.name} gave up ${why}. Its pods are gone, and their logs with them.`,
    nextStep:
      spec?.template.spec?.restartPolicy === 'OnFailure'
        ? 'Run it again with restartPolicy Never, which keeps the pods that fail.'
        : 'Run it again, and see how the new pod fails.',
  };
}
