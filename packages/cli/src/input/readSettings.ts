import {
  checkShape,
  describeFindings,
  getAt,
  GuardrailsSchema,
  OneOf,
  readYaml,
  rulesFrom,
  SiteSettingsSchema,
  Struct,
  Text,
  TextList,
  validateGuardrails,
  type Guardrail,
  type LayerRules,
  type Rules,
  type SiteSettings,
} from '@berth/manifests';
import type { Terminal } from '../Terminal';
import { readFile } from './readFiles';

/** The part of one cluster's settings that decides what is valid and what is rendered. */
export interface Settings {
  site?: SiteSettings;
  guardrails?: Guardrail[];
  layers: LayerRules;
  paas: Rules;
}

const ClusterSchema = Struct({
  optional: {
    applications: SiteSettingsSchema,
    guardrails: GuardrailsSchema,
    layeredConfig: Struct({
      optional: {
        sharedNamespaces: TextList(),
        clusterValues: OneOf(['config', 'extraConfigs']),
      },
      additionalProperties: true,
    }),
    lease: Struct({
      optional: { namespace: Text() },
      additionalProperties: true,
    }),
    paas: Struct({
      optional: { reservedNamespaces: TextList() },
      additionalProperties: true,
    }),
  },
  additionalProperties: true,
});

/** Without a file it is not known which namespaces are shared, and so any may be. */
export async function readSettings(
  { config, cluster }: { config?: string; cluster?: string },
  terminal: Terminal,
): Promise<Settings> {
  if (!config) {
    if (cluster)
      throw new Error(
        '--cluster names an entry of a config file; add --config',
      );
    return { layers: {}, paas: {} };
  }
  const [document] = readYaml((await readFile(config, terminal)).bytes, config);
  const given = getAt(document?.value, ['berth', 'clusters']);
  const clusters = (given ?? {}) as Record<string, unknown>;
  const names = Object.keys(clusters);
  const name = cluster ?? (names.length === 1 ? names[0] : undefined);
  if (names.length === 0)
    throw new Error(
      `${config}: has no berth.clusters; name the file that does`,
    );
  if (!name || !names.includes(name))
    throw new Error(
      `${config}: choose one of ${names.join(', ')} with --cluster`,
    );
  const field = `berth.clusters.${name}`;
  const settings = clusters[name] as typeof ClusterSchema.static;
  const misshapen = checkShape(ClusterSchema, settings, field);
  const findings =
    misshapen.length > 0
      ? misshapen
      : validateGuardrails(`${field}.guardrails`, settings.guardrails);
  if (findings.length > 0)
    throw new Error(`${config}: ${describeFindings(findings)}`);
  const { applications, guardrails, layeredConfig } = settings;
  const { sharedNamespaces = [], clusterValues } = layeredConfig ?? {};
  return {
    site: applications,
    guardrails,
    layers: { sharedNamespaces, clusterValues },
    paas: rulesFrom(settings),
  };
}
