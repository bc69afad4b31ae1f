import {
  controllerOf,
  keyOf,
  LabelSelector,
  type ControllerDefinition,
  type Live,
  type WatchCache,
} from '@berth/kube';
import {
  DEPLOYABLE,
  isKind,
  JOB_NAME_LABEL,
  KINDS,
  planSkipJob,
  reviewSkipJob,
  SKIP_JOB,
  skipJobLabels,
  type SkipJob,
} from '@berth/manifests';
import { LRUCache } from 'lru-cache';
import { liveWorkload } from '../renderContextOf';
import { commonParts, type ControllerOptions } from './commonParts';
import { defaultDenyWarnings } from './defaultDeny';
import type { Facts } from './Facts';
import { refuseInvalid } from './refuse';
import { readSite } from './scopes';
import {
  rememberedRun,
  runConditions,
  runHealth,
  runOf,
  type Job,
  type Run,
} from './status/runOf';

export function skipJobController({
  settings,
}: ControllerOptions): ControllerDefinition<SkipJob, Facts> {
  /** By the owner's UID. With a short TTL, a Job is gone before a pass can read how it ended. */
  const endings = new LRUCache<string, Run>({ max: 10_000 });

  function oneOffRun(job: Live<SkipJob>, live: Job | undefined): Run {
    return live
      ? runOf(live)
      : (endings.get(job.metadata.uid) ?? rememberedRun(job, Date.now()));
  }

  const common = commonParts<SkipJob>(DEPLOYABLE.skipJob);
  return {
    ...common,
    resources: { ...common.resources, selects: undefined },
    objects: {
      ...common.objects,
      ownerKey,
      // A Job of another name was made from the CronJob, perhaps by hand and with no owner.
      ignore: (live, facts, job) =>
        common.objects.ignore(live, facts, job) ||
        (isKind(live, KINDS.job) && live.metadata.name !== job.metadata.name),
    },
    watches: [
      ...common.watches,
      {
        scope: KINDS.job,
        affected(job) {
          const owner = controllerOf(job);
          const run = runOf(job as Job);
          if (owner?.kind === SKIP_JOB.kind && run.state !== 'running')
            endings.set(owner.uid, run);
          const { labels = {}, namespace } = job.metadata;
          return [ownerKey(labels, namespace) ?? []].flat();
        },
      },
    ],

    async observe(job, cache) {
      const { cron } = job.spec;
      const kind = cron ? KINDS.cronJob : KINDS.job;
      const live = await liveWorkload<Job>(
        cache,
        kind,
        job,
        skipJobLabels(job),
      );
      const review = reviewSkipJob(job);
      refuseInvalid(review, 'InvalidSKIPJob', live !== undefined);
      const context = { ...(await readSite(cache, settings)), live };
      const plan = planSkipJob(job, context);
      const found = cron ? await newestRun(job, cache) : oneOffRun(job, live);
      // This pass makes the Job, and the status must say so before anything can remove it.
      const run: Run =
        !cron && found.state === 'none' ? { state: 'running' } : found;
      const isOver =
        run.state !== 'running' && (!live || live.metadata.deletionTimestamp);
      return {
        ...plan,
        objects: plan.objects.filter(
          one => !(isOver && isKind(one, KINDS.job)),
        ),
        warnings: [
          ...(await defaultDenyWarnings(job, context, cache)),
          ...plan.warnings,
        ],
        refusable: review.refusable,
        run: runConditions(run),
        rollout: runHealth(job, run),
      };
    },
  };
}

function ownerKey(
  labels: Record<string, string>,
  namespace?: string,
): string | undefined {
  const name = labels[JOB_NAME_LABEL];
  return name && keyOf({ name, namespace });
}

async function newestRun(job: SkipJob, cache: WatchCache): Promise<Run> {
  const ageOf = ({ metadata }: Job) =>
    `${metadata.creationTimestamp} ${metadata.name}`;
  const [newest] = (
    await cache.list(KINDS.job, {
      namespace: job.metadata.namespace,
      selector: LabelSelector.fromLabels(skipJobLabels(job)),
    })
  ).sort((a, b) => (ageOf(a) < ageOf(b) ? 1 : -1));
  return newest ? runOf(newest) : { state: 'none' };
}
