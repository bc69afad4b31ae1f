import type { OlmCondition, Subscription } from '@berth/manifests';
import type { OperatorProblem } from '@berth/plugin-berth-common';
import { describeSubscription, kubectl } from '../kubectl';
import type { Installation } from './installations';

const UNREFERENCED =
  /clusterserviceversion (\S+) exists and is not referenced/g;
const NO_SUCH_START =
  /no operators found with name (\S+) in channel (\S+) .*?referenced by subscription ([\w.-]+)/;

/** OLM puts the same `ResolutionFailed` on every Subscription of a namespace, and only its message tells why. */
export function diagnoseResolution(
  { reason, message = '' }: OlmCondition,
  { namespace, csvs, nearby, leftBehind }: Installation,
  subscription: Subscription,
): OperatorProblem | undefined {
  const problem = (cause: string, remedy: string, command: string) => ({
    severity: 'error' as const,
    title: 'OLM cannot work out what to install',
    cause,
    remedy,
    command,
    evidence: message || undefined,
  });
  const spread = `Every Subscription in ${namespace} gets this message, and it names the one at fault.`;
  if (reason === 'ErrorPreventedResolution') {
    return problem(
      'A catalog that this namespace sees cannot be reached, and that stops all resolution.',
      'Mend or remove that catalog.',
      kubectl`get catalogsources --all-namespaces`,
    );
  }
  const [, start, channel, starter] = NO_SUCH_START.exec(message) ?? [];
  if (start) {
    return problem(
      `Subscription ${starter} is to start with ${start}, which channel ${channel} does not hold.`,
      'Remove its startingCSV, and it starts with the head of the channel.',
      kubectl`patch subscriptions.operators.coreos.com ${starter} -n ${namespace} --type=merge -p ${'{"spec":{"startingCSV":null}}'}`,
    );
  }
  if (message.includes('no operators found')) {
    return problem(
      `A Subscription names a catalog, package, channel or starting version that does not exist. ${spread}`,
      'Switch its channel, or uninstall it and install again.',
      kubectl`get packagemanifests -n ${namespace}`,
    );
  }
  const named = [...message.matchAll(UNREFERENCED)].map(([, name]) => name);
  if (named.length === 0) {
    return problem(
      `The operators' requirements cannot all be met. ${spread}`,
      'Add a catalog that has the missing dependency, or uninstall the operator at fault.',
      describeSubscription(subscription),
    );
  }
  const leftover = named.find(name => leftBehind.includes(name));
  if (leftover) {
    return problem(
      `A CSV was left behind by an earlier Subscription. ${spread}`,
      `Delete ${leftover}. Instances stay, and OLM installs it again.`,
      kubectl`delete csv ${leftover} -n ${namespace}`,
    );
  }
  // OLM says this during every upgrade, of the version that is being replaced.
  const other = nearby.find(
    csv => !csvs.includes(csv) && named.includes(csv.spec.replaces ?? ''),
  );
  return (
    other && {
      severity: 'info',
      title: 'It waits for another upgrade',
      cause: `OLM installs and upgrades nothing else in ${namespace} until ${other.metadata.name} is ready.`,
      remedy: 'Wait. If that takes long, look at that operator.',
      command: kubectl`get csv -n ${namespace}`,
    }
  );
}
