import { isDeepStrictEqual } from 'node:util';
import { InputError, NotFoundError } from '@backstage/errors';
import {
  describeRef,
  KubeError,
  NotServedError,
  refOf,
  type Kind,
  type KubeObject,
  type Live,
  type ObjectRef,
} from '@berth/kube';
import {
  checkResourcesIn,
  findingIf,
  isMap,
  OBJECT_NAME,
  replacePasswords,
} from '@berth/manifests';
import { refuseIfAny } from '../../platform/admission/InvalidResourceError';
import { Writer } from '../../platform/editing/Writer';
import type { Visit, VisitTo } from '../../platform/http/Visit';
import { checkNamespaceName } from '../checkNamespaceName';
import { textIn, type Json } from '../olm/describedApis';
import { editableApp, RETRY_ANNOTATION } from './editable';
import { explainRefusal } from './explainRefusal';
import { noSuchKind, offerFor, offersIn, type Offer } from './offers';
import { Passwords } from './Passwords';
import { HISTORY_ANNOTATION, recordHistory } from './specHistory';

/** The instance that the URL names, read afresh as the caller. */
export async function findApp(visit: Visit) {
  const { cluster, client, namespace, params } = visit;
  const offer = offerFor(await offersIn(cluster), params.kind, namespace);
  if (!offer) throw noSuchKind(params.kind);
  const { apiVersion, kind } = offer.summary;
  const { namespaced } = await client.discovery.require({ apiVersion, kind });
  if (namespaced && !namespace)
    throw new InputError(`${kind} is namespaced; add ?namespace=`);
  const ref = {
    apiVersion,
    kind,
    name: params.name,
    namespace: namespaced ? namespace : undefined,
  };
  const live = OBJECT_NAME.test(ref.name) ? await client.find(ref) : undefined;
  if (!live) throw new NotFoundError(`There is no ${describeRef(ref)}`);
  return { offer, live };
}

export async function createApp(
  visit: VisitTo<'createOperatorApp'>,
): Promise<ObjectRef> {
  const { cluster, client, params } = visit;
  const writer = Writer.as(visit);
  const body = readManifest(visit.body);
  // What `kubectl get` prints belongs in part to the original.
  const posted = body.metadata.uid ? editableApp.manifestOf(body) : body;
  const offer = offerFor(
    await offersIn(cluster),
    params.kind,
    posted.metadata.namespace,
  );
  const { apiVersion, kind } = offer?.summary ?? posted;
  checkType(posted, params.kind, { apiVersion, kind });
  // A new instance has no password for a stand-in to keep.
  new Passwords({}, offer).restoreIn(posted.spec);
  refuseAmounts(posted);
  if (visit.staging) refuseNewPasswords(offer, posted.spec);
  const resource = await client.discovery.find({ apiVersion, kind });
  const { namespace, ...metadata } = posted.metadata;
  if (resource?.namespaced)
    refuseIfAny(checkNamespaceName('metadata.namespace', namespace));
  const manifest: KubeObject =
    resource?.namespaced === false ? { ...posted, metadata } : posted;

  try {
    if (!offer) throw new NotServedError(noSuchKind(params.kind).message);
    // An instance may be made before its operator is ready, as with kubectl.
    await writer.trial.create(manifest);
    if (!writer.dryRun) await writer.create(manifest);
    return refOf(manifest);
  } catch (error) {
    throw await explainRefusal(visit, error as Error, {
      offer,
      manifest,
      verb: 'create',
    });
  }
}

export async function updateApp(
  visit: VisitTo<'updateOperatorApp'>,
): Promise<ObjectRef> {
  return replaceApp(visit, {
    find: () => findApp(visit),
    posted: readManifest(visit.body),
    version: visit.query.revision,
  });
}

interface Replacement {
  find(): ReturnType<typeof findApp>;
  posted: KubeObject;
  version: string;
}

/** Replaces what a person writes, and keeps the rest. */
export async function replaceApp(
  visit: Visit,
  { find, posted, version }: Replacement,
): Promise<ObjectRef> {
  const { cluster, caller } = visit;
  let offer: Offer;
  let manifest: Live | undefined;
  const read = async () => {
    const found = await find();
    ({ offer } = found);
    checkType(posted, offer.summary.name, found.live);
    return found.live;
  };
  const change = (live: Live) => {
    refuseAmounts(posted, live);
    const passwords = new Passwords(live, offer);
    const spec = passwords.restoreIn(posted.spec);
    if (visit.staging) refuseNewPasswords(offer, spec, live.spec);
    const notes = isDeepStrictEqual(spec, live.spec)
      ? {}
      : {
          [HISTORY_ANNOTATION]: recordHistory(live, passwords.paths, {
            replacedAt: new Date().toISOString(),
            replacedBy: caller.namesIn(cluster).user,
          }),
        };
    manifest = editableApp.withManifest(live, { ...posted, spec }, notes);
    return manifest;
  };
  const { after } = await Writer.as(visit)
    .replace({ kind: editableApp, read, version }, change)
    .catch(async error => {
      throw manifest && error instanceof KubeError
        ? await explainRefusal(visit, error, {
            offer,
            manifest,
            verb: 'update',
          })
        : error;
    });
  return refOf(after);
}

/** Changes an annotation, which has the operator look at the instance again. */
export async function retryApp(visit: Visit): Promise<ObjectRef> {
  const { live } = await findApp(visit);
  const annotations = { [RETRY_ANNOTATION]: new Date().toISOString() };
  await Writer.as(visit).patch(live, { metadata: { annotations } });
  return refOf(live);
}

export async function deleteApp(visit: Visit): Promise<ObjectRef> {
  const { live } = await findApp(visit);
  await Writer.as(visit).remove(live);
  return refOf(live);
}

/** A pull request would either publish a password or lose it. */
function refuseNewPasswords(
  offer: Offer | undefined,
  spec: unknown,
  stored?: unknown,
): void {
  const [now, before] = [spec, stored].map(each => {
    const found = new Map<string, string>();
    replacePasswords(each, new Passwords({}, offer).paths, (text, field) => {
      if (text) found.set(field, text);
      return text;
    });
    return found;
  });
  refuseIfAny(
    [...new Set([...now.keys(), ...before.keys()])].flatMap(field =>
      findingIf(
        now.get(field) !== before.get(field),
        `spec${field}`,
        'is a password, which never goes to Git; leave it as it was, or write to the cluster',
      ),
    ),
  );
}

/** A fault that the stored one has already does not hold back an edit. */
function refuseAmounts(posted: KubeObject, stored?: KubeObject): void {
  const [found, old] = [posted, stored].map(each =>
    checkResourcesIn('spec', each?.spec),
  );
  refuseIfAny(
    found.filter(
      finding => !old.some(each => isDeepStrictEqual(each, finding)),
    ),
  );
}

/** The CRD's schema is the API server's to check. */
function readManifest(body: object): KubeObject {
  const { apiVersion, kind, metadata } = body as Json;
  const meta: Json = isMap(metadata) ? metadata : {};
  const { name, namespace } = meta;
  refuseIfAny([
    ...findingIf(
      !/^[a-z0-9][a-z0-9.-]*\/[a-z0-9-]+$/.test(textIn(apiVersion) ?? ''),
      'apiVersion',
      'must be a group and a version, such as example.com/v1',
    ),
    ...findingIf(!/^\w+$/.test(textIn(kind) ?? ''), 'kind', 'must name a kind'),
    ...findingIf(
      !OBJECT_NAME.test(textIn(name) ?? ''),
      'metadata.name',
      'must be lower-case letters, digits, dashes and dots, with a letter or digit at each end',
    ),
    ...(namespace === undefined
      ? []
      : checkNamespaceName('metadata.namespace', namespace)),
    ...['labels', 'annotations'].flatMap(field =>
      findingIf(
        !isMap(meta[field] ?? {}),
        `metadata.${field}`,
        'must be a map',
      ),
    ),
  ]);
  return body as KubeObject;
}

function checkType(posted: KubeObject, kindName: string, wanted: Kind): void {
  refuseIfAny(
    (['apiVersion', 'kind'] as const)
      .filter(field => posted[field] !== wanted[field])
      .map(field => ({
        field,
        message: `must be ${wanted[field]} for ${kindName}`,
      })),
  );
}
