import { ConflictError } from '@backstage/errors';
import type { Live } from '@berth/kube';
import {
  differences,
  doubtfulQuotas,
  findingIf,
  ownerOf,
  PAAS,
  warningsOf,
  withOwner,
  type Finding,
  type Paas,
} from '@berth/manifests';
import type { ProjectRequestInput } from '@berth/plugin-berth-common';
import { insist } from '../../platform/access/abilities';
import {
  catalogSpelling,
  groupEntityRef,
} from '../../platform/access/identity';
import { refuseField } from '../../platform/admission/InvalidResourceError';
import type { Cluster } from '../../platform/clusters';
import { editablePaas } from '../routes/editablePaas';
import { namespacesLost } from '../routes/namespacesLost';
import type { Visitor } from '../routes/Visitor';
import { Keyring, keyringErrorOnly, sealedIn } from '../rules/Keyring';
import { readPaasConfig } from '../rules/readPaasConfig';
import { checkPaas } from './checkPaas';
import { explain } from './explain';
import { readManifest } from './readInput';
import type { RequestStore } from './RequestStore';
import { checkBlankGroups, OWNER_FIELD, reviewGroups } from './reviewGroups';
import {
  checkPlainSecrets,
  withSealedSecrets,
  type PlainSecrets,
} from './sealSecrets';
import type { RequestPart } from './severalClusters';
import { hasChange, type Explanation, type Proposal } from './StoredRequest';
import { withdrawnCommits } from './withdrawnCommits';

interface Review {
  proposal: Proposal & Explanation;
  findings: Finding[];
  /** The names that the requester must type. */
  confirm: string[];
}

/** Works out what the input asks for, and what is wrong with it. Throws if the visitor may not ask. */
export async function propose(
  { visitor, input, isAway }: RequestPart,
  store: RequestStore,
): Promise<Review> {
  const { action } = input;
  const { cache } = visitor.cluster;
  insist(visitor.mayRequest());
  if (isAway) return proposeUnseen(visitor, input);
  const stored =
    action === 'create' ? undefined : await projectToChange(visitor, input);
  const before = stored && editablePaas.manifestOf(stored);
  const { after, findings = [] } =
    action === 'delete' ? {} : await wantedPaas(visitor, input, stored);
  const lost = stored ? await namespacesLost(cache, stored, after) : [];
  const removes = lost.map(({ metadata }) => metadata.name);
  const subject = (before ?? after)!;
  const proposal: Proposal = {
    action,
    project: subject.metadata.name,
    projectUid: stored?.metadata.uid,
    owner: answerableFor(subject, visitor),
    before,
    after,
    basedOn: stored && editablePaas.versionOf(stored),
    removes,
  };
  const confirm = after ? removes : [subject.metadata.name];
  if (after && findings.length > 0) {
    const refused = new Set(findings.map(({ field }) => field));
    const warnings = warningsOf(after, await readPaasConfig(cache)).filter(
      ({ field }) => !refused.has(field),
    );
    return {
      findings: withSuggestions(findings, after),
      confirm,
      proposal: { ...proposal, changes: [], warnings },
    };
  }

  const { changes, warnings } = await explain(proposal, visitor.cluster);
  const groups = after && (await reviewGroups({ before, after }, visitor));
  return {
    findings,
    confirm,
    proposal: {
      ...proposal,
      changes,
      warnings: [
        ...(await withdrawnCommits(proposal, visitor.cluster.name, store)),
        ...(groups?.warnings ?? []),
        ...warnings,
      ],
      repairsOwner: groups?.repairsOwner && changesOwnerAlone(before!, after!),
    },
  };
}

/** A new project for a cluster that does not answer. What depends on the cluster is checked when it is applied. */
function proposeUnseen(
  visitor: Visitor,
  { manifest, secrets = [] }: ProjectRequestInput,
): Review {
  const after = readManifest(manifest);
  return {
    confirm: [],
    findings: [
      ...checkOwner(visitor, after),
      ...findingIf(
        secrets.length + sealedIn(after).length > 0,
        '',
        'keys cannot be sealed for a cluster that does not answer; add them later',
      ),
    ],
    proposal: {
      action: 'create',
      project: after.metadata.name,
      owner: answerableFor(after, visitor),
      after,
      removes: [],
      changes: [],
      warnings: [],
    },
  };
}

function answerableFor(paas: Paas, { cluster }: Visitor): string {
  return catalogSpelling(ownerOf(paas) ?? '', cluster.settings.identity);
}

/** An amount that is refused, such as 500 cores, may be one that was mistyped. */
function withSuggestions(findings: Finding[], paas: Paas): Finding[] {
  const { unusual } = doubtfulQuotas(paas);
  return findings.map(finding => {
    const doubt = unusual.find(({ field }) => field === finding.field);
    return doubt
      ? { ...finding, message: `${finding.message}. ${doubt.message}` }
      : finding;
  });
}

async function projectToChange(
  visitor: Visitor,
  { action, project, manifest, basedOn, secrets = [] }: ProjectRequestInput,
): Promise<Live<Paas>> {
  if (action === 'delete' && !project) refuseField('project', 'is required');
  const name = project?.trim() ?? readManifest(manifest).metadata.name;
  const stored = await visitor.project(name);
  const isHandover =
    action === 'change' &&
    visitor.isApprover &&
    secrets.length === 0 &&
    changesOwnerAlone(
      editablePaas.manifestOf(stored),
      readManifest(manifest, stored),
    );
  insist(
    isHandover ? visitor.mayChangeOwner(stored) : visitor.mayChange(stored),
  );
  if (action === 'change' && !basedOn)
    refuseField(
      'basedOn',
      'is required; give the version of the project that you read',
    );
  if (basedOn && basedOn !== editablePaas.versionOf(stored))
    throw new ConflictError(
      `The project ${name} has changed since you read it; make your change to what it is now`,
    );
  return stored;
}

function changesOwnerAlone(before: Paas, after: Paas): boolean {
  const owner = ownerOf(after);
  if (!owner || owner === ownerOf(before)) return false;
  return hasChange({ before, after }, withOwner(before, owner));
}

async function wantedPaas(
  visitor: Visitor,
  { manifest, secrets = [] }: ProjectRequestInput,
  stored?: Live<Paas>,
): Promise<{ after?: Paas; findings?: Finding[] }> {
  const { cluster } = visitor;
  const typed = readManifest(manifest, stored);
  const { paas, opens, faults } = await seal(cluster, typed, secrets, stored);
  const findings = [
    ...faults,
    ...(await checkIdentity(visitor, paas, stored)),
    ...checkOwner(visitor, paas, stored),
    ...checkBlankGroups(paas, stored),
    ...checkNewAmounts(paas, stored),
    ...(await checkPaas(paas, cluster, stored?.metadata.uid, opens)),
  ];
  return { after: paas, findings };
}

/** Sealed text that comes with the manifest must open, so that a key in plain text is never stored. */
async function seal(
  { cache }: Cluster,
  paas: Paas,
  secrets: PlainSecrets,
  stored?: Paas,
) {
  const config = await readPaasConfig(cache);
  const faults = checkPlainSecrets(secrets);
  const unknown = new Set(sealedIn(paas));
  if (stored) sealedIn(stored).forEach(text => unknown.delete(text));
  if (faults.length > 0 || secrets.length + unknown.size === 0)
    return { paas, faults };
  try {
    const keyring = await Keyring.read(cache, config);
    await keyring.prepare(paas.metadata.name, [...unknown]);
    return {
      paas: secrets.length ? withSealedSecrets(paas, secrets, keyring) : paas,
      faults,
      opens: (name: string, text: string) =>
        !unknown.has(text) || keyring.opens(name, text),
    };
  } catch (error) {
    const { message } = keyringErrorOnly(error);
    return { paas, faults: [{ field: 'spec.secrets', message }] };
  }
}

async function checkIdentity(
  { cluster }: Visitor,
  paas: Paas,
  stored?: Paas,
): Promise<Finding[]> {
  const { name } = paas.metadata;
  const fault = (message: string) => [{ field: 'metadata.name', message }];
  if (!stored)
    return (await cluster.cache.find(PAAS, name))
      ? fault(`the project ${name} exists; choose another name`)
      : [];
  if (name !== stored.metadata.name)
    return fault(`cannot be changed; keep ${stored.metadata.name}`);
  return differences(editablePaas.manifestOf(stored), paas).length === 0
    ? [{ field: '', message: 'Nothing is changed yet' }]
    : [];
}

/** A mistake that the project has already holds no other change back. */
function checkNewAmounts(paas: Paas, stored?: Paas): Finding[] {
  const old = stored ? doubtfulQuotas(stored).mistakes : [];
  return doubtfulQuotas(paas).mistakes.filter(
    ({ field, message }) =>
      !old.some(each => each.field === field && each.message === message),
  );
}

function checkOwner(visitor: Visitor, paas: Paas, stored?: Paas): Finding[] {
  const owner = ownerOf(paas);
  const fault = (message: string) => [{ field: OWNER_FIELD, message }];
  if (stored && owner === ownerOf(stored)) return [];
  if (!owner) return fault('is required; name the group that owns the project');
  if (!groupEntityRef(owner, visitor.cluster.settings.identity))
    return fault(
      `${JSON.stringify(owner)} is not the name of a group; write it like ${visitor.groups[0]}`,
    );
  return stored || visitor.isApprover || visitor.isIn(owner)
    ? []
    : fault(
        `you are not in ${owner}; choose one of ${visitor.groups.join(', ')}`,
      );
}
