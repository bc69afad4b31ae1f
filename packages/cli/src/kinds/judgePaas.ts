import {
  activeConfig,
  admitPaas,
  checkName,
  checkNamespacesFree,
  checkPaasConfig,
  findingIf,
  KINDS,
  mistakenAmounts,
  namespacesOf,
  oncePer,
  PAAS,
  PAAS_CONFIG,
  PAAS_NS,
  renderPlan,
  surroundingsOf,
  type Manifest,
  type Nesting,
  type Paas,
  type PaasConfig,
  type PaasNs,
  type PaasPlan,
} from '@berth/manifests';
import type { Source } from '../input/Source';
import { errorsOf, warningsFor, type Verdict } from './Verdict';
import type { World } from './World';

/** All that the Paases of one world share. */
interface Projects {
  admit(source: Source<Paas>): ReturnType<typeof admitPaas>;
  nestings: Map<PaasNs, Nesting & { plan: PaasPlan }>;
  /** The namespaces that are deleted, and with them their PaasNS objects. */
  lost: Set<string>;
}

/** The projects of a world, or why no Paas can be judged. */
const projectsOf = oncePer((world: World): Projects | string => {
  const configs = world.manifests(PAAS_CONFIG);
  if (configs.length === 0)
    return "needs the cluster's PaasConfig for most of its rules; add it with --with";
  const { config, problem } = activeConfig(configs);
  return config ? survey(world, config) : problem;
});

export function judgePaasConfig(
  source: Source<PaasConfig>,
  world: World,
): Verdict {
  const other = world
    .list(PAAS_CONFIG)
    .find(({ name }) => name !== source.name);
  const rival = findingIf(
    other,
    '',
    `a cluster has one, and there is also ${other?.name}; keep one`,
  );
  return {
    problems: [
      ...errorsOf(source, [...checkPaasConfig(source.manifest), ...rival]),
      ...warningsFor(source, mistakenAmounts(source.manifest)),
    ],
  };
}

export function judgePaas(source: Source<Paas>, world: World): Verdict {
  const projects = projectsOf(world);
  if (typeof projects === 'string')
    return {
      problems: errorsOf(
        source,
        checkName('metadata.name', source.manifest.metadata.name),
      ),
      lacking: errorsOf(source, [{ field: '', message: projects }]),
    };
  const { findings, warnings, plan } = projects.admit(source);
  if (findings.length > 0) return { problems: errorsOf(source, findings) };
  const { objects, leaves } = renderPlan(plan);
  const nested = new Set(plan.nestings.map(each => each.namespace?.name));
  const held = plan.held
    .filter(({ parent }) => !parent)
    .map(({ name }) => ({ ...KINDS.namespace, metadata: { name } }));
  const taken = checkNamespacesFree(
    plan.namespaces,
    surroundingsOf(plan.paas, world.tenancy),
  );
  return {
    problems: warningsFor(source, [...taken, ...warnings]),
    objects: [
      ...held.filter(leaves),
      ...objects.filter(object => {
        const home = homeOf(object);
        return !home || !nested.has(home);
      }),
    ],
    leaves,
  };
}

export function judgePaasNs(source: Source<PaasNs>, world: World): Verdict {
  const projects = projectsOf(world);
  const lacking = (message: string) => ({
    problems: [],
    lacking: errorsOf(source, [{ field: '', message }]),
  });
  if (typeof projects === 'string') return lacking(projects);
  if (projects.lost.has(source.manifest.metadata.namespace!))
    return { problems: [], objects: [] };
  const nesting = projects.nestings.get(source.manifest);
  if (!nesting)
    return lacking(
      'is in the namespace of no valid Paas that was given; add the Paas with --with',
    );
  const { findings, namespace, plan } = nesting;
  if (findings.length > 0) return { problems: errorsOf(source, findings) };
  return {
    problems: [],
    objects: renderPlan({ ...plan, nestings: [nesting] }).objects.filter(
      object => namespace && homeOf(object) === namespace.name,
    ),
  };
}

function homeOf({ kind, metadata }: Manifest): string | undefined {
  return kind === 'Namespace' ? metadata.name : metadata.namespace;
}

/** Files hold resources whose namespaces are yet to be made, so those count as well as the cluster's. */
function survey(world: World, config: PaasConfig): Projects {
  const { tenancy } = world;
  const paases = world.list(PAAS);
  const holders = new Map<string, string>();
  const contents = new Map<string, PaasNs[]>();
  for (const { manifest: paas } of paases) {
    for (const { name } of namespacesOf(paas, config))
      if (!holders.has(name)) holders.set(name, paas.metadata.name);
    for (const { metadata } of tenancy.ownedBy(paas, 'Namespace'))
      contents.set(metadata.name, []);
  }
  const nested = world.list(PAAS_NS);
  for (const { manifest } of nested) {
    const namespace = manifest.metadata.namespace!;
    contents.set(namespace, tenancy.nestedIn(namespace));
  }

  const admit: Projects['admit'] = ({ manifest: paas, isStored }) => {
    const around = surroundingsOf(paas, tenancy);
    const { name: own } = paas.metadata;
    return admitPaas(paas, {
      config,
      rules: { ...world.options.settings.paas, isStored },
      around: {
        ...around,
        contents,
        namespaceIsTaken: name => (holders.get(name) ?? own) !== own,
      },
    });
  };
  const plans = (nested.length > 0 ? paases : [])
    .map(source => admit(source).plan)
    .filter(({ findings }) => findings.length === 0);
  return {
    admit,
    lost: new Set(plans.flatMap(({ lost }) => lost)),
    nestings: new Map(
      plans.flatMap(plan =>
        plan.nestings.map(each => [each.source, { ...each, plan }] as const),
      ),
    ),
  };
}
