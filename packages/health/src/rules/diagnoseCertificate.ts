import { reportOf, specOf, type Condition } from '../objects/custom';
import { conditionOf } from '../objects/podState';
import type { Item } from '../objects/types';
import { msSince, quoted } from '../wording';
import type { Facts, Finding } from './Diagnosis';
import { PATIENCE } from './patience';

interface Spec {
  dnsNames?: string[];
  issuerRef?: { kind?: string; name?: string };
}

function read(certificate: Item) {
  const status = reportOf<{
    conditions?: Condition[];
    notAfter?: string;
    lastFailureTime?: string;
  }>(certificate);
  return {
    ...status,
    ready: conditionOf({ status }, 'Ready'),
    issuing: conditionOf({ status }, 'Issuing'),
  };
}

/** Whether cert-manager has taken it up, and has never issued it yet. */
export function isIssuing(certificate: Item): boolean {
  const { ready, notAfter } = read(certificate);
  return ready?.status === 'False' && !notAfter;
}

export function diagnoseCertificate(
  certificate: Item,
  { now }: Facts,
): Finding | undefined {
  const { ready, issuing, notAfter, lastFailureTime } = read(certificate);
  if (!ready || (ready.status !== 'False' && !lastFailureTime))
    return undefined;
  const hasExpired = ready.reason === 'Expired' || msSince(notAfter, now) > 0;
  const isUnderWay =
    issuing?.status === 'True' &&
    !lastFailureTime &&
    !hasExpired &&
    msSince(issuing.lastTransitionTime, now) < PATIENCE.slow;
  const { name, creationTimestamp } = certificate.object.metadata;
  // cert-manager sets Ready a moment before Issuing.
  const isNew = !issuing && msSince(creationTimestamp, now) < PATIENCE.apply;
  if (isUnderWay || isNew) return undefined;

  const { dnsNames = [], issuerRef = {} } = specOf<Spec>(certificate);
  // Ready only says that the Secret is missing, and Issuing says why.
  const { message } = issuing?.status === 'False' ? issuing : ready;
  const hosts =
    dnsNames.length > 0 ? ` for ${dnsNames.slice(0, 3).join(', ')}` : '';
  const stillServes = !hasExpired && ready.status === 'True';
  const fate =
    (hasExpired && 'has expired') ||
    (stillServes ? 'is not renewed' : 'is not issued');
  return {
    level: stillServes ? 'warning' : 'broken',
    title: `Certificate ${fate}`,
    cause: `The certificate ${name}${hosts} ${fate}${message ? `: ${quoted(message)}` : '.'}`,
    nextStep: `Check that the ${issuerRef.kind ?? 'Issuer'} ${issuerRef.name ?? 'that it names'} exists and is ready, and that the hostname leads to this cluster.`,
    evidence: message,
  };
}
