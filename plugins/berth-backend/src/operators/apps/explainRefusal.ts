import {
  ConflictError,
  InputError,
  NotAllowedError,
  ServiceUnavailableError,
} from '@backstage/errors';
import {
  ApiError,
  hasStatus,
  KubeError,
  NotServedError,
  refOf,
  type KubeObject,
  type ObjectRef,
} from '@berth/kube';
import type {
  FieldFinding,
  OperatorProblem,
  OperatorTroubleshooting,
} from '@berth/plugin-berth-common';
import type { Visit } from '../../platform/http/Visit';
import { inNamespace, kubectl } from '../kubectl';
import type { Offer } from './offers';
import { Passwords } from './Passwords';
import { runChecks } from './runChecks';

interface Write {
  offer?: Offer;
  manifest: KubeObject;
  verb: 'create' | 'update';
}

interface Explanation extends Omit<OperatorProblem, 'severity' | 'cause'> {
  Refusal: new (message: string) => Error;
  findings?: FieldFinding[];
  /** Whether a failed check is the likelier cause. */
  defers?: boolean;
}

/**
 * The error to answer a failed write with. It carries `findings` and the
 * outcome of the checks as `troubleshooting`, and none of the passwords.
 */
export async function explainRefusal(
  visit: Visit,
  error: Error,
  { offer, manifest, verb }: Write,
): Promise<Error> {
  const ref = refOf(manifest);
  const passwords = new Passwords(manifest, offer);
  const {
    Refusal,
    findings = [],
    defers,
    ...problem
  } = explain(error, offer?.summary.name ?? visit.params.kind, ref, verb);
  const { checks, cause: deeper } = await runChecks(visit, { ...ref, offer });
  const cause = passwords.scrub(error.message);
  const troubleshooting: OperatorTroubleshooting = {
    problem:
      defers && deeper
        ? { ...deeper, evidence: deeper.evidence ?? cause }
        : { ...problem, severity: 'error', cause },
    checks,
  };
  return Object.assign(new Refusal(cause), {
    findings: findings.map(({ field, message }) => ({
      field,
      message: passwords.scrub(message),
    })),
    troubleshooting: passwords.scrub(troubleshooting),
  });
}

function explain(
  error: Error,
  kindName: string,
  { name, namespace }: ObjectRef,
  verb: string,
): Explanation {
  const where = inNamespace(namespace);
  const dryRun = kubectl`apply --dry-run=server -f ${`${name}.yaml`} ${where}`;
  if (
    hasStatus(error, 404) &&
    error.objectName === namespace &&
    verb === 'create'
  ) {
    return {
      Refusal: InputError,
      title: 'The namespace does not exist',
      remedy: 'Choose another namespace.',
      command: kubectl`get namespaces`,
      findings: [{ field: 'metadata.namespace', message: 'does not exist' }],
    };
  }
  if (hasStatus(error, 404) || error instanceof NotServedError) {
    return {
      Refusal: InputError,
      title: 'The API is not served yet',
      remedy: 'Wait a moment, then retry.',
      command: kubectl`get crd ${kindName}`,
      defers: true,
    };
  }
  if (hasStatus(error, 403) && / cannot \w+ resource /.test(error.message)) {
    return {
      Refusal: NotAllowedError,
      title: `You may not ${verb} this`,
      remedy:
        'Ask an administrator of the namespace for a role such as edit, then retry.',
      command: kubectl`auth can-i ${verb} ${kindName} ${where}`,
    };
  }
  if (hasStatus(error, 409)) {
    const taken = error.reason === 'AlreadyExists';
    return {
      Refusal: ConflictError,
      title: taken ? 'The name is taken' : 'It was changed meanwhile',
      remedy: taken
        ? 'Choose another name, or edit the one that exists.'
        : 'Retry.',
      command: kubectl`get ${kindName} ${name} ${where}`,
      findings: taken
        ? [{ field: 'metadata.name', message: 'is taken; choose another name' }]
        : [],
    };
  }
  if (hasStatus(error, 400, 403, 413, 422)) {
    const findings = findingsOf(error);
    return {
      Refusal: error.statusCode === 403 ? NotAllowedError : InputError,
      title:
        findings.length > 0
          ? 'It does not fit the schema'
          : 'The cluster refused it',
      remedy:
        findings.length > 0
          ? 'Correct the fields that are named, then retry.'
          : 'Mend what the message names, then retry.',
      command: dryRun,
      findings,
    };
  }
  if (!(error instanceof KubeError)) throw error;
  // An operator's webhook that does not answer is a 500.
  return {
    Refusal: ServiceUnavailableError,
    title: 'The cluster could not take it',
    remedy: 'Retry. If the name is then taken, the first try got through.',
    command: dryRun,
    defers: true,
  };
}

function findingsOf({ causes, message }: ApiError): FieldFinding[] {
  const unknown = [...message.matchAll(/unknown field "([^"]+)"/g)].map(
    ([, field]) => ({
      field,
      message: 'is not in the schema, and would be dropped; remove it',
    }),
  );
  return [
    ...causes.map(({ field = '', message: text }) => ({
      field: field === '<nil>' ? '' : field,
      message: text,
    })),
    ...unknown,
  ];
}
