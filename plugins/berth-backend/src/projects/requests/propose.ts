import { isDeepStrictEqual } from 'node:util';
import { ConflictError } from '@backstage/errors';
import type { Live } from '@berth/kube';
import {
  PAAS,
  type Finding,
  type Paas,
  type PaasConfig,
} from '@berth/manifests';
import type { ProjectRequestInput } from '@berth/plugin-berth-common';
import { groupEntityRef } from '../../access/identity';
import { refuseIfAny } from '../../admission/InvalidResourceError';
import { Keyring, KeyringError } from '../../Keyring';
import { readPaasConfig } from '../../readPaasConfig';
import { manifestOf, versionOf } from '../manifestOf';
import { namespacesLost } from '../namespacesLost';
import { OWNER_ANNOTATION, ownerOf } from '../ownerOf';
import { insist, type Visitor } from '../Visitor';
import { checkPaas } from './checkPaas';
import { readManifest } from './readInput';
import { checkPlainSecrets, sealedIn, withSealedSecrets } from './sealSecrets';
import type { Proposal } from './StoredRequest';

export interface Review {
  proposal: Proposal;
  findings: Finding[];
  /** The names that the requester must type. */
  confirm: string[];
}

/** Works out what the input asks for, and what is wrong with it. Throws if the visitor may not ask. */
export async function propose(
  visitor: Visitor,
  input: ProjectRequestInput,
): Promise<Review> {
  const { action } = input;
  const { cache } = visitor.cluster;
  insist(visitor.mayRequest());
  const stored =
    action === 'create' ? undefined : await projectToChange(visitor, input);
  const before = stored && manifestOf(stored);
  const { after, findings = [] } =
    action === 'delete' ? {} : await wantedPaas(visitor, input, stored);
  const lost = stored ? await namespacesLost(cache, stored, after) : [];
  const removes = lost.map(({ metadata }) => metadata.name);
  const subject = (before ?? after)!;
  return {
    findings,
    confirm: after ? removes : [subject.metadata.name],
    proposal: {
      action,
      project: subject.metadata.name,
      projectUid: stored?.metadata.uid,
      owner: ownerOf(subject) ?? '',
      before,
      after,
      basedOn: stored && versionOf(stored),
      removes,
    },
  };
}

async function projectToChange(
  visitor: Visitor,
  { action, project, manifest, basedOn }: ProjectRequestInput,
): Promise<Live<Paas>> {
  if (action === 'delete' && !project)
    refuseIfAny([{ field: 'project', message: 'is required' }]);
  const name = project?.trim() ?? readManifest(manifest).metadata.name;
  const stored = await visitor.project(name);
  insist(visitor.mayChange(stored));
  if (action === 'change' && !basedOn)
    refuseIfAny([
      {
        field: 'basedOn',
        message: 'is required; give the version of the project that you read',
      },
    ]);
  if (basedOn && basedOn !== versionOf(stored))
    throw new ConflictError(
      `The project ${name} has changed since you read it; make your change to what it is now`,
    );
  return stored;
}

async function wantedPaas(
  visitor: Visitor,
  { manifest, secrets = [] }: ProjectRequestInput,
  stored?: Live<Paas>,
): Promise<{ after?: Paas; findings?: Finding[] }> {
  const { cluster } = visitor;
  const typed = readManifest(manifest, stored);
  const config = await readPaasConfig(cluster.cache);
  const { paas, opens, faults } = await seal(visitor, config, typed, {
    secrets,
    known: stored ? sealedIn(stored) : [],
  });
  const uid = stored?.metadata.uid;
  const findings = [
    ...faults,
    ...(await checkIdentity(visitor, paas, stored)),
    ...checkOwner(visitor, paas, stored),
    ...(await checkPaas(paas, { cluster, config, uid, opens })),
  ];
  return { after: paas, findings };
}

/** Sealed text that comes with the manifest must open, so that a key in plain text is never stored. */
async function seal(
  { cluster }: Visitor,
  config: PaasConfig,
  paas: Paas,
  {
    secrets,
    known,
  }: { secrets: NonNullable<ProjectRequestInput['secrets']>; known: string[] },
) {
  const faults = checkPlainSecrets(secrets);
  const unknown = new Set(sealedIn(paas));
  known.forEach(text => unknown.delete(text));
  if (faults.length > 0 || secrets.length + unknown.size === 0)
    return { paas, faults };
  try {
    const keyring = await Keyring.read(cluster.cache, config);
    return {
      paas: secrets.length ? withSealedSecrets(paas, secrets, keyring) : paas,
      faults,
      opens: (name: string, text: string) =>
        !unknown.has(text) || keyring.open(name, text) !== undefined,
    };
  } catch (error) {
    if (!(error instanceof KeyringError)) throw error;
    return {
      paas,
      faults: [{ field: 'spec.secrets', message: error.message }],
    };
  }
}

async function checkIdentity(
  { cluster }: Visitor,
  paas: Paas,
  stored?: Paas,
): Promise<Finding[]> {
  const { name } = paas.metadata;
  const fault = (message: string) => [{ field: 'metadata.name', message }];
  if (!stored) {
    const paases = await cluster.cache.informer(PAAS).synced();
    return paases.get(name)
      ? fault(`the project ${name} exists; choose another name`)
      : [];
  }
  if (name !== stored.metadata.name)
    return fault(`cannot be changed; keep ${stored.metadata.name}`);
  return isDeepStrictEqual(paas, manifestOf(stored))
    ? [{ field: '', message: 'Nothing is changed yet' }]
    : [];
}

function checkOwner(visitor: Visitor, paas: Paas, stored?: Paas): Finding[] {
  const owner = ownerOf(paas);
  const fault = (message: string) => [
    { field: `metadata.annotations.${OWNER_ANNOTATION}`, message },
  ];
  if (stored && owner === ownerOf(stored)) return [];
  if (!owner) return fault('is required; name the group that owns the project');
  if (!groupEntityRef(owner, visitor.cluster.settings.identity))
    return fault(
      `${JSON.stringify(owner)} is not the name of a group; write it like ${visitor.groups[0]}`,
    );
  return stored || visitor.isApprover || visitor.groups.includes(owner)
    ? []
    : fault(
        `you are not in ${owner}; choose one of ${visitor.groups.join(', ')}`,
      );
}
