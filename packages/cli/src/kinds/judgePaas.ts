import {
  activeConfig,
  checkName,
  checkNamespacesFree,
  CLUSTER_QUOTA,
  GROUP,
  namespacesOf,
  nestedNamespaces,
  PAAS,
  PAAS_CONFIG,
  PAAS_NS,
  renderPaas,
  validatePaas,
  validatePaasConfig,
  warningsOf,
  type Claims,
  type Nesting,
  type Paas,
  type PaasConfig,
  type PaasNs,
} from '@berth/manifests';
import type { Source } from '../input/Source';
import { errorsOf, warningsFor, type Verdict } from './Verdict';
import type { World } from './World';

/** All that the Paases of one world share. */
interface Projects {
  config: PaasConfig;
  claimsOf(paas: Paas): Claims;
  nestings: Map<PaasNs, Nesting & { paas: Paas }>;
}

const known = new WeakMap<World, Projects | string>();

export function judgePaasConfig(
  source: Source<PaasConfig>,
  world: World,
): Verdict {
  const other = world
    .list(PAAS_CONFIG)
    .find(({ name }) => name !== source.name);
  const rival = other
    ? [
        {
          field: '',
          message: `a cluster has one, and there is also ${other.name}; keep one`,
        },
      ]
    : [];
  return {
    problems: errorsOf(source, [
      ...validatePaasConfig(source.manifest),
      ...rival,
    ]),
  };
}

export function judgePaas(source: Source<Paas>, world: World): Verdict {
  const paas = source.manifest;
  const projects = projectsOf(world);
  if (typeof projects === 'string')
    return {
      problems: errorsOf(
        source,
        checkName('metadata.name', paas.metadata.name),
      ),
      lacking: errorsOf(source, [{ field: '', message: projects }]),
    };
  const { config, claimsOf } = projects;
  const findings = [
    ...validatePaas(paas, config, world.options.settings.paas),
    ...checkNamespacesFree(namespacesOf(paas, config), claimsOf(paas)),
  ];
  if (findings.length > 0) return { problems: errorsOf(source, findings) };
  return {
    problems: warningsFor(source, warningsOf(paas, config)),
    objects: renderPaas(paas, config, { serves: servesOf(world) }),
  };
}

export function judgePaasNs(source: Source<PaasNs>, world: World): Verdict {
  const projects = projectsOf(world);
  const lacking = (message: string) => ({
    problems: [],
    lacking: errorsOf(source, [{ field: '', message }]),
  });
  if (typeof projects === 'string') return lacking(projects);
  const nesting = projects.nestings.get(source.manifest);
  if (!nesting)
    return lacking(
      'is in the namespace of no valid Paas that was given; add the Paas with --with',
    );
  const { findings, namespace, paas } = nesting;
  if (findings.length > 0 || !namespace)
    return { problems: errorsOf(source, findings) };
  return {
    problems: [],
    objects: renderPaas(paas, projects.config, {
      serves: servesOf(world),
      nested: [namespace],
    }).filter(
      ({ kind, metadata }) =>
        (kind === 'Namespace' ? metadata.name : metadata.namespace) ===
        namespace.name,
    ),
  };
}

function servesOf({ options: { serves } }: World) {
  return { clusterQuotas: serves(CLUSTER_QUOTA), groups: serves(GROUP) };
}

/** Or why no Paas can be judged. */
function projectsOf(world: World): Projects | string {
  if (!known.has(world)) {
    const configs = world
      .list<PaasConfig>(PAAS_CONFIG)
      .map(({ manifest }) => manifest);
    const { config, problem } = activeConfig(configs);
    const reason =
      configs.length === 0
        ? "needs the cluster's PaasConfig for most of its rules; add it with --with"
        : problem!;
    known.set(world, config ? survey(world, config) : reason);
  }
  return known.get(world)!;
}

function survey(world: World, config: PaasConfig): Projects {
  const rules = world.options.settings.paas;
  const paases = world.list<Paas>(PAAS).map(({ manifest }) => manifest);
  const holders = new Map<string, Paas>();
  for (const paas of paases)
    for (const { name } of namespacesOf(paas, config))
      if (!holders.has(name)) holders.set(name, paas);
  const claimsOf = (paas: Paas): Claims => ({
    namespaceIsTaken: name =>
      (holders.get(name) ?? paas).metadata.name !== paas.metadata.name,
    quotaIsTaken: () => false,
    groupIsTaken: () => false,
  });
  const contents = new Map<string, PaasNs[]>();
  for (const { manifest } of world.list<PaasNs>(PAAS_NS)) {
    const namespace = manifest.metadata.namespace!;
    contents.set(namespace, [...(contents.get(namespace) ?? []), manifest]);
  }
  const nestings = paases
    .filter(
      paas =>
        contents.size > 0 && validatePaas(paas, config, rules).length === 0,
    )
    .flatMap(paas =>
      nestedNamespaces(paas, {
        config,
        rules,
        claims: claimsOf(paas),
        contents,
      }).map(nesting => ({ ...nesting, paas })),
    );
  return {
    config,
    claimsOf,
    nestings: new Map(nestings.map(nesting => [nesting.source, nesting])),
  };
}
