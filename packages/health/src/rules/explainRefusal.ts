import { quoted } from '../wording';
import type { Finding, Words } from './Diagnosis';

const MISSING = {
  ServiceAccount: /serviceaccount "([^"]+)" not found/,
  PriorityClass: /no PriorityClass with name (\S+) was found/,
  RuntimeClass: /RuntimeClass "([^"]+)" not found/,
};

/** Why the API server would not create a workload's pods, from the message that the controller passed on. */
export function explainRefusal(message: string): Finding {
  return { level: 'broken', evidence: message, ...explain(message) };
}

function explain(message: string): Words {
  const exceeded =
    /exceeded quota: ([^\s,]+)(?:, requested: (\S+), used: (\S+), limited: (\S+))?/.exec(
      message,
    );
  if (exceeded)
    return {
      title: 'Quota exceeded',
      cause: `Another pod would take the namespace over its quota ${exceeded[1]}${exceeded[2] ? `: it needs ${exceeded[2]}, with ${exceeded[3]} in use of ${exceeded[4]}` : ''}.`,
      nextStep:
        'Ask for a larger quota, or lower the replicas, requests or limits.',
    };
  const unspecified = /failed quota: ([^\s:]+): must specify (.*)/.exec(
    message,
  );
  if (unspecified)
    return {
      title: 'Quota needs requests and limits',
      cause: `The quota ${unspecified[1]} refuses pods that do not set ${unspecified[2]}.`,
      nextStep: 'Set those requests and limits on every container.',
    };
  const security = /violates PodSecurity "([^":]+)[^"]*"(?:: (.*))?/.exec(
    message,
  );
  if (security)
    return {
      title: 'Refused by pod security',
      cause: `The pods do not meet the ${security[1]} standard that the namespace enforces: ${security[2]?.replace(/ \([^)]*\)/g, '')}.`,
      nextStep: 'Change the security settings named below in the pod template.',
    };
  if (message.includes('security context constraint'))
    return {
      title: 'Refused by an OpenShift SCC',
      cause:
        'No security context constraint that the service account may use allows these pods.',
      nextStep:
        'Remove fixed user IDs and extra privileges from the pod template, or ask for an SCC that allows them.',
    };
  const bound =
    /(?:maximum|minimum) \S+ usage per .*|\S+ max limit to request ratio .*/.exec(
      message,
    );
  if (bound)
    return {
      title: 'Outside the limit range',
      cause: `The pods ask for more or less than the namespace allows for one: ${quoted(bound[0])}`,
      nextStep: 'Bring the requests and limits within those bounds.',
    };
  for (const [kind, pattern] of Object.entries(MISSING)) {
    const name = pattern.exec(message)?.[1];
    if (name)
      return {
        title: `Missing ${kind}`,
        cause: `The pods need the ${kind} ${name}, which does not exist.`,
        nextStep: `Correct the name, or have the ${kind} created.`,
      };
  }
  const webhook = /failed calling webhook "([^"]+)"/.exec(message)?.[1];
  if (webhook)
    return {
      title: 'Admission webhook is down',
      cause: `The webhook ${webhook} must approve new pods, and does not answer.`,
      nextStep: 'Tell the platform team. The pods are created once it answers.',
    };
  return {
    title: 'Pods are refused',
    cause: `The cluster will not create its pods: ${quoted(message.replace(/^.*?(is forbidden|is invalid|Error creating|failed error): /, ''))}`,
    nextStep:
      'Correct what these words name, or ask the platform team about the policy.',
  };
}
