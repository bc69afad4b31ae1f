import type { Entity } from '@backstage/catalog-model';
import { InputError } from '@backstage/errors';
import type { ClusterDetails } from '@backstage/plugin-kubernetes-node';
import { LabelSelector, messageOf, type ObjectRef } from '@berth/kube';
import { isLabelValue, oncePer } from '@berth/manifests';
import type { Cluster } from '../platform/clusters';
import { readNamespace } from '../platform/readNamespace';

export const ID = 'backstage.io/kubernetes-id';
const SELECTOR = 'backstage.io/kubernetes-label-selector';
const NAMESPACE = 'backstage.io/kubernetes-namespace';
const SUBJECT = 'berth.dev/subject';
/** The annotations by which an entity finds its objects. */
export const FINDERS = [ID, SELECTOR, SUBJECT];
const MAX_NAMESPACES = 50;

/** A Helm app, an operator app or another thing whose objects health knows. */
export type SubjectRef = ObjectRef;

/** Which objects belong to an entity. */
export interface Search {
  /** Of the entity or the deployable. */
  name: string;
  selector: LabelSelector;
  /** Absent if the entity gives a selector of its own. */
  kubernetesId?: string;
  /** Finds the operators' instances that are linked to it, whatever its own selector. */
  linked?: LabelSelector;
  /** Takes the place of the selector. */
  subject?: SubjectRef;
  /** Empty means all. */
  namespaces: string[];
}

/** For something that the catalog need not know. It is a class, so that no posted entity can pass for one. */
export class ClusterSearch {
  constructor(
    readonly cluster: ClusterDetails,
    readonly search: Search,
  ) {}
}

export type Sought = Entity | ClusterSearch;

const searchOfEntity = oncePer(readAnnotations);

export function searchOf(about: Sought): Search {
  return about instanceof ClusterSearch ? about.search : searchOfEntity(about);
}

/** Whether the entity says how to find its objects. */
export function namesObjects({ metadata }: Entity): boolean {
  return FINDERS.some(key => metadata.annotations?.[key]);
}

export function searchFor(subject: SubjectRef): Search {
  // Where only a selector can be used, it finds nothing.
  return {
    name: subject.name,
    subject,
    namespaces: [readNamespace(subject.namespace)],
    selector: LabelSelector.parse(SUBJECT),
  };
}

/** For a module's provider, whose interface takes nothing but an entity. */
export function asEntity(about: Sought): Entity {
  if (!(about instanceof ClusterSearch)) return about;
  const {
    name,
    namespaces: [namespace],
    selector,
  } = about.search;
  const annotations = { [SELECTOR]: `${selector}`, [NAMESPACE]: namespace };
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Component',
    metadata: { name, namespace, annotations },
  };
}

/** An entity that names no namespace is searched for in those that config lists for the cluster. */
export function searchIn(cluster: Cluster | undefined, search: Search): Search {
  const listed = cluster?.settings.namespaces;
  return listed && search.namespaces.length === 0
    ? { ...search, namespaces: [...new Set(listed)] }
    : search;
}

function readAnnotations({ metadata }: Entity): Search {
  const read = <T>(key: string, parse: (text: string | undefined) => T): T => {
    try {
      return parse(metadata.annotations?.[key]?.trim() || undefined);
    } catch (error) {
      throw new InputError(
        `The annotation ${key} of ${metadata.name} is invalid: ${messageOf(error)}`,
      );
    }
  };
  const { name } = metadata;
  const ofSubject = read(SUBJECT, text => text && searchForSubject(text));
  if (ofSubject) return ofSubject;
  const namespaces = read(NAMESPACE, parseNamespaces);
  const selector = read(SELECTOR, text => text && LabelSelector.parse(text));
  if (selector) {
    const id = metadata.annotations?.[ID]?.trim() || name;
    const linked = isLabelValue(id)
      ? LabelSelector.fromLabels({ [ID]: id })
      : undefined;
    return { name, namespaces, selector, linked };
  }
  return read(ID, (kubernetesId = name) => ({
    name,
    namespaces,
    kubernetesId,
    selector: LabelSelector.fromLabels({ [ID]: kubernetesId }),
  }));
}

/** One thing may be in several namespaces, as in `apps/v1/Deployment/shop-dev,shop-prod/web`. */
function searchForSubject(text: string): Search {
  const [, apiVersion, kind, places, name] =
    /^((?:[^/]+\/)?[^/]+)\/([^/]+)\/([^/]+)\/([^/]+)$/.exec(text) ?? [];
  if (!name) throw new Error('write it like apps/v1/Deployment/shop/web');
  const namespaces = parseNamespaces(places);
  return {
    ...searchFor({ apiVersion, kind, namespace: namespaces[0], name }),
    namespaces,
  };
}

function parseNamespaces(text = ''): string[] {
  const names = [...new Set(text.split(/[\s,]+/).filter(Boolean))];
  names.forEach(readNamespace);
  if (names.length > MAX_NAMESPACES)
    throw new Error(
      `it names over ${MAX_NAMESPACES} namespaces; remove it to search all`,
    );
  return names;
}
