import { subjectsOf, type Paas } from '@berth/manifests';

export const OWNER_ANNOTATION = 'berth.dev/owner';

/** The cluster's group that owns the Paas: the annotated one, or else its first with the default role. */
export function ownerOf(paas: Paas): string | undefined {
  const annotated = paas.metadata.annotations?.[OWNER_ANNOTATION];
  if (annotated) return annotated;
  const [key] = Object.entries(paas.spec.groups ?? {})
    .filter(
      ([, { query, roles = [] }]) =>
        query && (roles.length === 0 || roles.includes('default')),
    )
    .map(([name]) => name)
    .sort();
  return key === undefined ? undefined : subjectsOf(paas, key)[0].name;
}
