import type { KubeObject } from '@berth/kube';
import {
  amountsOf,
  CLUSTER_QUOTA,
  firstOf,
  PAAS_LABEL,
  quantitiesOf,
  usageOf,
  type Manifest,
  type Paas,
} from '@berth/manifests';
import type { IRoleBinding } from 'kubernetes-models/rbac.authorization.k8s.io/v1';
import { nameOf } from '../input/Source';
import { identityOf } from '../kinds/World';
import { asWarning, type Problem } from '../Problem';
import type { Estate } from './readEstate';

/** Of the ResourceQuota that Berth keeps in each namespace. */
const QUOTA_NAME = 'paas';

function about(resource: string, message: string): Problem {
  return { severity: 'error', file: '<cluster>', resource, message };
}

/** Why some of the namespaces cannot be the Paas's, whatever its spec. */
export function checkCandidates(
  paas: string,
  names: string[],
  { candidates }: Estate,
): Problem[] {
  return names.flatMap(name => {
    const found = candidates.find(candidate => candidate.name === name);
    const refuse = (message: string) => about(`Namespace ${name}`, message);
    if (!found) return refuse('does not exist; check its name');
    if (!name.startsWith(`${paas}-`))
      return refuse(
        `the namespaces of the Paas ${paas} are named ${paas}-<key>, and a namespace cannot be renamed; choose another --paas, or move its workloads`,
      );
    if (found.namespace.metadata.deletionTimestamp)
      return refuse('is being deleted');
    const holder = holderOf(found.namespace);
    return holder && holder !== `Paas ${paas}`
      ? refuse(`belongs to ${holder}; have that let go of it first`)
      : [];
  });
}

/** What the controller would stumble over, and what may surprise. `live` has those of `wanted` that exist, by identity. */
export function checkAdoption(
  paas: Paas,
  { candidates, namespaces, serves }: Estate,
  wanted: Manifest[],
  live: Map<string, Manifest>,
): Problem[] {
  const { name } = paas.metadata;
  const isOurs = (object: Manifest) => holderOf(object) === `Paas ${name}`;
  const made = new Set(wanted.map(identityOf));
  const taken = new Set(candidates.map(it => identityOf(it.namespace)));
  const quotas = candidates.flatMap(candidate => candidate.quotas);
  const inTheWay = [
    ...[...live].flatMap(([id, object]) => (taken.has(id) ? [] : [object])),
    ...quotas.filter(
      ({ metadata }) => metadata.name === QUOTA_NAME && !serves(CLUSTER_QUOTA),
    ),
  ];
  const budget = amountsOf(paas.spec.quota);
  const used = usageOf(candidates.flatMap(({ pods }) => pods));
  const over = Object.keys(budget).filter(
    key => (used[key] ?? 0n) > budget[key]!,
  );
  const warn = (resource: string, message: string) =>
    asWarning(about(resource, message));
  return [
    ...inTheWay
      .filter(object => !isOurs(object))
      .map(object =>
        about(
          nameOf(object),
          'has a name that the Paas needs, and Berth changes nothing that it did not make; rename or delete it',
        ),
      ),
    ...namespaces
      .filter(it => isOurs(it) && !it.metadata.ownerReferences)
      .filter(it => !made.has(identityOf(it)))
      .map(object =>
        about(
          nameOf(object),
          `has the label of the Paas ${name}, which would not want it; name it too, or remove its label ${PAAS_LABEL}`,
        ),
      ),
    ...Object.entries(quantitiesOf(used, over)).map(([key, amount]) =>
      warn(
        `Paas ${name}`,
        `the pods use ${amount} of ${key}, which is above its ${paas.spec.quota[key]}; they stay, and new ones are refused unless you raise --quota`,
      ),
    ),
    ...quotas
      .filter(object => !isOurs(object))
      .map(object =>
        warn(
          nameOf(object),
          "stays, and holds beside the project's budget; delete it once the Paas is ready",
        ),
      ),
    ...candidates
      .flatMap(({ bindings }) => bindings)
      .filter(binding => !holderOf(binding))
      .flatMap(binding => {
        const left = leftOutOf(binding, wanted);
        return left.length > 0
          ? warn(
              nameOf(binding),
              `gives ${binding.roleRef.name} to ${firstOf(left, 10)}, which the Paas does not; keep it, or add them to spec.groups before you delete it`,
            )
          : [];
      }),
    ...(Object.keys(paas.spec.groups ?? {}).length > 0
      ? []
      : [
          warn(
            `Paas ${name}`,
            'has no groups, so it gives nobody a role; the RoleBindings that exist stay, and you can add spec.groups',
          ),
        ]),
  ];
}

/** The people who have their role by this binding, and by none of those that the Paas makes. */
function leftOutOf(binding: Manifest<IRoleBinding>, wanted: Manifest[]) {
  const peopleIn = ({ subjects = [] }: IRoleBinding) =>
    subjects
      .filter(({ kind }) => kind !== 'ServiceAccount')
      .filter(({ name }) => !name.startsWith('system:'))
      .map(({ kind, name }) => `${kind} ${JSON.stringify(name)}`);
  const given = (wanted as Manifest<IRoleBinding>[])
    .filter(
      ({ kind, metadata, roleRef }) =>
        kind === 'RoleBinding' &&
        metadata.namespace === binding.metadata.namespace &&
        roleRef.kind === binding.roleRef.kind &&
        roleRef.name === binding.roleRef.name,
    )
    .flatMap(peopleIn);
  return peopleIn(binding).filter(who => !given.includes(who));
}

export function holderOf({ metadata }: KubeObject): string | undefined {
  const [owner] = metadata.ownerReferences ?? [];
  const paas = metadata.labels?.[PAAS_LABEL];
  return owner ? `${owner.kind} ${owner.name}` : paas && `Paas ${paas}`;
}
