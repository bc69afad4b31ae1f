import { randomBytes } from 'node:crypto';
import { ConflictError } from '@backstage/errors';
import { ApiError, owns, type Live } from '@berth/kube';
import {
  asWrittenIn,
  KINDS,
  readDeployable,
  refusalsAmong,
  type Deployable,
  type Finding,
} from '@berth/manifests';
import { refuseTakenName, Writer } from '../../platform/editing/Writer';
import { judgeByGuardrails } from '../../platform/admission/guardrails';
import {
  InvalidResourceError,
  refuseIfAny,
} from '../../platform/admission/InvalidResourceError';
import type { Cluster } from '../../platform/clusters';
import { translate } from '../../platform/http/translateErrors';
import type { Visit } from '../../platform/http/Visit';
import { changedTo, editableDeployable } from './editable';
import { foresee, type Outlook } from './foresee';
import { notFound, type Target } from './lookUp';

export interface Written {
  before?: Live<Deployable>;
  after: Live<Deployable>;
  outlook: Outlook;
}

/** Checks a deployable, and has it written as the caller. A preview is a dry run of this, so both refuse the same. */
export class DeployableWriter {
  private readonly cluster: Cluster;
  private readonly writer: Writer;

  constructor(visit: Visit, dryRun = visit.dryRun) {
    this.cluster = visit.cluster;
    this.writer = Writer.as(visit, dryRun);
  }

  async create(manifest: unknown): Promise<Written> {
    const resource = editableDeployable.manifestOf(this.accept(manifest));
    const create = (writer: Writer) =>
      writer.create(resource).catch(refuseTakenName(resource));
    return inTermsOf(manifest, async () => {
      const tried = await create(this.writer.trial);
      const outlook = await this.check(manifest, { after: tried });
      return {
        after: this.writer.dryRun ? tried : await create(this.writer),
        outlook,
      };
    });
  }

  replace(
    target: Target,
    { manifest, version }: { manifest: unknown; version: string },
  ): Promise<Written> {
    return inTermsOf(manifest, async () => {
      let outlook!: Outlook;
      const change = await this.writer.replace(
        this.seen(target, version),
        async before => {
          const next = changedTo(before, this.accept(manifest, before));
          const after = await this.writer.trial.update(next);
          outlook = await this.check(manifest, { before, after });
          return next;
        },
      );
      return { ...change, outlook };
    });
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

  /** It follows a dry run, so that only someone who may write there learns of the guardrails and the neighbours. */
  private async check(
    manifest: unknown,
    tried: Omit<Written, 'outlook'>,
  ): Promise<Outlook> {
    const refuse = (findings: Finding[]) =>
      refuseIfAny(asWrittenIn(manifest as object, findings));
    const { cluster, writer } = this;
    refuse(
      (await judgeByGuardrails(cluster, tried.after, tried.before)).findings,
    );
    const outlook = await foresee(cluster, writer.trial, tried);
    refuse(outlook.refusals);
    return outlook;
  }

  private accept(manifest: unknown, stored?: Deployable): Deployable {
    const { resource, findings } = readDeployable(manifest);
    if (!resource) throw new InvalidResourceError(findings);
    refuseIfAny(refusalsAmong(findings, stored));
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
