import type { Finding } from './Diagnosis';

/** Why the API server would not create a workload's pods, from the message that the controller passed on. */
export function explainRefusal(message: string): Finding {
  return { level: 'broken', evidence: message, ...explain(message) };
}

function explain(
  message: string,
): Pick<Finding, 'title' | 'cause' | 'nextStep'> {
  const exceeded = /exceeded quota: ([^\s,]+)/.exec(message);
  if (exceeded)
    return {
      title: 'Quota exceeded',
      cause: `Another pod would take the namespace over its quota ${exceeded[1]}.`,
      nextStep:
        'Ask for a larger quota, or lower the replicas, requests or limits.',
    };
  const unspecified = /failed quota: ([^\s:]+): must specify/.exec(message);
  if (unspecified)
    return {
      title: 'Quota needs requests and limits',
      cause: `The quota ${unspecified[1]} refuses pods that do not say how much they need.`,
      nextStep: 'Set the requests and limits named below on every container.',
    };
  const security = /violates PodSecurity "([^":]+)/.exec(message);
  if (security)
    return {
      title: 'Refused by pod security',
      cause: `The pods do not meet the ${security[1]} standard that the namespace enforces.`,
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
  if (/(maximum|minimum) \S+ usage per/.test(message))
    return {
      title: 'Outside the limit range',
      cause: 'The pods ask for more or less than the namespace allows for one.',
      nextStep: 'Bring the requests and limits within the bounds named below.',
    };
  return {
    title: 'Pods are refused',
    cause: 'The cluster will not create its pods.',
    nextStep: 'Correct what the message below names.',
  };
}
