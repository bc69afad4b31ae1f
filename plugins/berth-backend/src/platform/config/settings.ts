import type { Config } from '@backstage/config';
import { LabelSelector, messageOf } from '@berth/kube';
import {
  checkShape,
  describeFindings,
  validateGuardrails,
  type Finding,
} from '@berth/manifests';
import { checkDelivery } from './checkDelivery';
import { BerthSchema } from './berthSchema';
import { type ClusterSchema } from './clusterSchema';

export type ClusterSettings = typeof ClusterSchema.static;
export type Settings = typeof BerthSchema.static;

/** Reads `berth:`, and throws one error that names every wrong key. Backstage checks only on request, and a mistyped switch must not be ignored. */
export function readSettings(config: Config): Settings {
  const settings = (config.getOptional('berth') ?? {}) as Settings;
  const misshapen = checkShape(BerthSchema, settings, 'berth');
  const findings = misshapen.length > 0 ? misshapen : checkValues(settings);
  if (findings.length > 0)
    throw new Error(`Invalid config: ${describeFindings(findings)}`);
  return settings;
}

function checkValues(settings: Settings): Finding[] {
  const findings = checkDelivery(settings);
  for (const [cluster, { controllers = {}, guardrails }] of Object.entries(
    settings.clusters ?? {},
  )) {
    findings.push(
      ...validateGuardrails(`berth.clusters.${cluster}.guardrails`, guardrails),
    );
    for (const [name, { selector = '' }] of Object.entries(controllers)) {
      try {
        LabelSelector.parse(selector);
      } catch (error) {
        findings.push({
          field: `berth.clusters.${cluster}.controllers.${name}.selector`,
          message: messageOf(error),
        });
      }
    }
  }
  return findings;
}
