import { findingIf, type Finding } from '../../core/Manifest';
import { checkLabels, isLabelValue } from '../../core/names';
import { isDnsName } from '../ingress/hosts';
import { checkPortNumber } from '../workload/checkContainer';
import { cidrOf } from './addresses';
import type { AccessPolicy } from './schema';

const EXTERNAL = 'spec.accessPolicy.outbound.external';

/** Entries that make the policy invalid. The other rules still apply. */
export function checkExternalHosts(policy: AccessPolicy = {}): Finding[] {
  const seen = new Set<string>();
  return (policy.outbound?.external ?? []).flatMap(({ host, ip }, index) => {
    const field = `${EXTERNAL}.${index}.host`;
    if (seen.has(host.toLowerCase()))
      return { field, message: 'is listed twice; put its ports in one entry' };
    seen.add(host.toLowerCase());
    const isValid =
      (host && host === ip) || isDnsName(host.replace(/^\*\./, ''));
    return findingIf(
      !isValid,
      field,
      'is not a hostname; write it like api.example.com or *.example.com',
    );
  });
}

/** The mesh tells plain TCP connections apart by address alone. */
export function checkTcpAddresses(policy: AccessPolicy = {}): Finding[] {
  return (policy.outbound?.external ?? []).flatMap(
    ({ host, ip, ports }, index) =>
      findingIf(
        host && !ip && ports?.some(({ protocol }) => protocol === 'TCP'),
        `${EXTERNAL}.${index}.ip`,
        `is required for a TCP port; add the address of ${host}, or use the protocol TLS`,
      ),
  );
}

export function checkAddress(field: string, ip: string | undefined): Finding[] {
  return !ip || cidrOf(ip)
    ? []
    : [{ field, message: 'is not an IP address; write it like 192.0.2.10' }];
}

/** What would make the API server refuse the NetworkPolicy or a ServiceEntry. */
export function checkRules({
  inbound,
  outbound,
}: AccessPolicy = {}): Finding[] {
  const rules = Object.entries({ inbound, outbound }).flatMap(
    ([side, policy]) =>
      (policy?.rules ?? []).flatMap((rule, index) => {
        const field = `spec.accessPolicy.${side}.rules.${index}`;
        return [
          ...(['application', 'namespace'] as const)
            .filter(key => !isLabelValue(rule[key] ?? ''))
            .map(key => ({
              field: `${field}.${key}`,
              message: 'is not a valid name; use letters, digits and hyphens',
            })),
          ...checkLabels(`${field}.namespacesByLabel`, rule.namespacesByLabel),
          ...(rule.ports ?? []).flatMap(({ port }, at) =>
            checkPortNumber(`${field}.ports.${at}.port`, port),
          ),
        ];
      }),
  );
  const ports = (outbound?.external ?? []).flatMap((external, index) =>
    (external.ports ?? []).flatMap(({ port }, at) =>
      checkPortNumber(`${EXTERNAL}.${index}.ports.${at}.port`, port),
    ),
  );
  return [...rules, ...ports];
}

/** An `ip` that is no address opens nothing. */
export function checkExternalAddresses(policy: AccessPolicy = {}): Finding[] {
  return (policy.outbound?.external ?? []).flatMap(({ ip }, index) =>
    checkAddress(`${EXTERNAL}.${index}.ip`, ip),
  );
}
