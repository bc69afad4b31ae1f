import {
  checkClaims,
  checkProtection,
  namespacesOf,
  nestedNamespaces,
  RELEASED_ANNOTATION,
  validatePaas,
  type Finding,
  type Nesting,
  type Paas,
  type PaasConfig,
  type PaasNamespace,
  type Rules,
} from '@berth/manifests';
import type { Surroundings } from './Surroundings';

export interface Review {
  findings: Finding[];
  nestings: Nesting[];
  /** Its own and the nested ones. */
  namespaces: PaasNamespace[];
}

/** A Paas judged in its cluster, for the webhook and the controller alike. `stored` is the one whose protection counts. */
export function reviewPaas(
  paas: Paas,
  {
    config,
    rules,
    around,
    stored = paas,
  }: { config: PaasConfig; rules: Rules; around: Surroundings; stored?: Paas },
): Review {
  const nestings = nestedNamespaces(paas, {
    config,
    rules,
    claims: around,
    contents: around.contents,
  });
  const nested = nestings.flatMap(({ namespace }) => namespace ?? []);
  const namespaces = [...namespacesOf(paas, config), ...nested];
  const wanted = new Set(namespaces.map(({ name }) => name));
  const formerFields = new Map(
    namespacesOf(stored, config).map(({ name, field }) => [name, field]),
  );
  const released = paas.metadata.annotations?.[RELEASED_ANNOTATION]?.split(',');
  const lost = around.namespaces
    .filter(
      ({ metadata }) =>
        !wanted.has(metadata.name) &&
        !metadata.deletionTimestamp &&
        !released?.includes(metadata.uid),
    )
    .map(({ metadata: { name } }) => ({
      name,
      field: formerFields.get(name) ?? 'spec',
    }));

  const findings = [
    ...validatePaas(paas, config, rules),
    ...checkClaims(paas, namespaces, around),
    ...checkProtection(stored, lost),
  ];
  if (nested.length > 0 && Object.keys(paas.spec.quota).length === 0)
    findings.push({
      field: 'spec.quota',
      message: `is empty, and the namespace ${nested[0].name} of a PaasNS needs one`,
    });
  return { findings, nestings, namespaces };
}
