import { randomBytes } from 'node:crypto';
import { ConflictError } from '@backstage/errors';
import { ApiError, owns, type Live } from '@berth/kube';
import {
  asWrittenIn,
  KINDS,
  readDeployable,
  refusalsAmong,
  type Deployable,
} from '@berth/manifests';
import {
  refuseTakenName,
  Writer,
  type Change,
} from '../../platform/editing/Writer';
import { judgeByGuardrails } from '../../platform/admission/guardrails';
import {
  InvalidResourceError,
  refuseIfAny,
} from '../../platform/admission/InvalidResourceError';
import type { Cluster } from '../../platform/clusters';
import { translate } from '../../platform/http/translateErrors';
import type { Visit } from '../../platform/http/Visit';
import { changedTo, editableDeployable } from './editable';
import { notFound, type Target } from './lookUp';

/** Checks a deployable by its own rules and the guardrails, and has it written as the caller. */
export class DeployableWriter {
  private readonly cluster: Cluster;
  private readonly writer: Writer;

  constructor(visit: Visit, dryRun = visit.dryRun) {
    this.cluster = visit.cluster;
    this.writer = Writer.as(visit, dryRun);
  }

  async create(manifest: unknown): Promise<Live<Deployable>> {
    const resource = editableDeployable.manifestOf(this.accept(manifest));
    const create = (writer: Writer) =>
      writer.create(resource).catch(refuseTakenName(resource));
    return inTermsOf(manifest, async () => {
      await this.guard(manifest, resource, undefined, create);
      return create(this.writer);
    });
  }

  replace(
    target: Target,
    { manifest, version }: { manifest: unknown; version: string },
  ): Promise<Change<Deployable>> {
    return inTermsOf(manifest, () =>
      this.writer.replace(this.seen(target, version), async stored => {
        const wanted = this.accept(manifest, stored);
        const next = changedTo(stored, wanted);
        await this.guard(manifest, wanted, stored, trial => trial.update(next));
        return next;
      }),
    );
  }

  delete(target: Target, version: string): Promise<void> {
    return this.writer.delete(this.seen(target, version));
  }

  /** As `kubectl create job --from=cronjob/…` does it. */
  async run(target: Target): Promise<Live> {
    const { name, namespace } = target;
    const resource = await this.read(target);
    const cronJob = await this.writer.client.find({
      ...KINDS.cronJob,
      name,
      namespace,
    });
    if (!cronJob || !owns({ resource, labels: {} }, cronJob)) {
      throw new ConflictError(
        `${target.kind} ${name} has no CronJob; only a job whose schedule is in force can be run`,
      );
    }
    const { metadata, spec } = cronJob.spec.jobTemplate;
    const job = {
      ...KINDS.job,
      metadata: {
        // A CronJob's name has 52 characters at most, and a Job's 63.
        name: `${name}-now-${randomBytes(3).toString('hex')}`,
        namespace,
        labels: metadata?.labels,
        annotations: {
          ...metadata?.annotations,
          'cronjob.kubernetes.io/instantiate': 'manual',
        },
        ownerReferences: [
          {
            ...KINDS.cronJob,
            name,
            uid: cronJob.metadata.uid,
            controller: true,
          },
        ],
      },
      spec,
    };
    return this.writer.create(job);
  }

  /** What the guardrails refuse is still tried as a dry run, so that only someone who may write there learns of them. */
  private async guard(
    manifest: unknown,
    resource: Deployable,
    stored: Deployable | undefined,
    attempt: (trial: Writer) => Promise<unknown>,
  ): Promise<void> {
    const { findings } = await judgeByGuardrails(
      this.cluster,
      resource,
      stored,
    );
    if (findings.length > 0) await attempt(this.writer.trial);
    refuseIfAny(asWrittenIn(manifest as object, findings));
  }

  private accept(manifest: unknown, stored?: Deployable): Deployable {
    const { resource, findings } = readDeployable(manifest);
    if (!resource) throw new InvalidResourceError(findings);
    const ownController = Boolean(this.cluster.brakesOf('applications'));
    refuseIfAny(refusalsAmong(findings, { stored, ownController }));
    return resource;
  }

  private async read(target: Target): Promise<Live<Deployable>> {
    const stored = await this.writer.client.find<Deployable>(target);
    if (!stored) throw notFound(target);
    return stored;
  }

  private seen(target: Target, version: string) {
    return { kind: editableDeployable, read: () => this.read(target), version };
  }
}

/** The server names the fields of the stored version, which `manifest` may not be in. */
async function inTermsOf<T>(
  manifest: unknown,
  write: () => Promise<T>,
): Promise<T> {
  try {
    return await write();
  } catch (caught) {
    const error = caught instanceof ApiError && translate(caught);
    throw error instanceof InvalidResourceError
      ? new InvalidResourceError(
          asWrittenIn(manifest as object, error.findings),
          error.message,
        )
      : caught;
  }
}
