import { messageOf } from '@berth/kube';
import { describeFindings, isMap, PAAS } from '@berth/manifests';
import type { ProjectRequestInput } from '@berth/plugin-berth-common';
import {
  InvalidResourceError,
  refuseField,
} from '../../platform/admission/InvalidResourceError';
import { within } from '../../platform/caching/within';
import type { Cluster } from '../../platform/clusters';
import type { Visitor } from '../routes/Visitor';
import type { RequestDesk } from './RequestDesk';
import type { StoredRequest } from './StoredRequest';

export const AWAY = 'The cluster does not answer. Berth keeps trying';
const WAIT_MS = 3_000;

/** What an input asks of one cluster. */
export interface RequestPart {
  visitor: Visitor;
  input: ProjectRequestInput;
  isAway: boolean;
}

/** The visitor's own cluster comes first, and must answer. A refusal about another names it. */
export async function forEachCluster<T>(
  desk: RequestDesk,
  visitor: Visitor,
  { alsoOn = [], ...input }: ProjectRequestInput,
  work: (part: RequestPart) => Promise<T>,
): Promise<T[]> {
  const names = [...new Set([visitor.cluster.name, ...alsoOn])];
  if (names.length === 1)
    return [await work({ visitor, input, isAway: false })];
  if (input.action !== 'create')
    refuseField(
      'alsoOn',
      'is for a new project; change or delete it on each cluster',
    );
  const results: T[] = [];
  for (const name of names) {
    const there = visitorOn(desk, visitor, name);
    const isOwn = name === names[0];
    const part = {
      visitor: there,
      input: inputFor(desk, input, name, names),
      isAway: !isOwn && (await isAway(there.cluster)),
    };
    results.push(
      await work(part).catch(error => {
        if (isOwn) throw error;
        const words =
          error instanceof InvalidResourceError
            ? describeFindings(error.findings)
            : messageOf(error);
        return refuseField('', `On ${name}: ${words}`);
      }),
    );
  }
  return results;
}

/** The requests that were sent with one, on the clusters that still have self-service. */
export async function siblingsOf(
  desk: RequestDesk,
  visitor: Visitor,
  { sentWith = [] }: StoredRequest,
) {
  const found = [];
  for (const { cluster, id } of sentWith) {
    const request =
      desk.serves(cluster) && (await desk.store.find(cluster, id));
    if (request)
      found.push({ request, visitor: visitorOn(desk, visitor, cluster) });
  }
  return found;
}

function visitorOn(
  { visitorOf }: RequestDesk,
  { visit }: Visitor,
  cluster: string,
): Visitor {
  return visitorOf(visit.asking({ params: { cluster } }));
}

function isAway({ cache, own }: Cluster): Promise<boolean> {
  return within(WAIT_MS, 'It', cache.informer(PAAS).synced()).then(
    informer => Boolean(own.outage) || !informer.status().inSync,
    () => true,
  );
}

/** The namespace of an environment goes only to that environment's cluster, if the request covers it. */
function inputFor(
  { environments }: RequestDesk,
  input: ProjectRequestInput,
  cluster: string,
  covered: string[],
) {
  const { manifest } = input;
  if (!manifest || !isMap(manifest.spec?.namespaces)) return input;
  const namespaces = Object.entries(manifest.spec.namespaces).filter(
    ([key]) => {
      const homes = environments.filter(
        each => each.key === key && covered.includes(each.cluster),
      );
      return homes.length === 0 || homes.some(home => home.cluster === cluster);
    },
  );
  const spec = { ...manifest.spec, namespaces: Object.fromEntries(namespaces) };
  return { ...input, manifest: { ...manifest, spec } } as ProjectRequestInput;
}
