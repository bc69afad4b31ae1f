import type { Running } from '../../platform/clusters/contributions';

/** The image with the digest that its pods report, or why there is none. */
export function pinnedImage(
  image: string,
  { pods }: Running,
): { image: string } | { reason: string } {
  if (image.includes('@')) return { image };
  const digests = new Set(
    pods.flatMap(({ spec, status }) => {
      const name = spec?.containers.find(
        container => container.image === image,
      )?.name;
      const id = status?.containerStatuses?.find(
        each => each.name === name,
      )?.imageID;
      // Without a repository in front, it is the id of a local image, which no registry knows.
      return /@(sha256:[0-9a-f]{64})$/.exec(id ?? '')?.[1] ?? [];
    }),
  );
  if (digests.size === 1) return { image: `${image}@${[...digests][0]}` };
  return {
    reason:
      digests.size > 1
        ? 'Its pods run different builds of the tag; restart it first'
        : 'No pod that you may see reports a digest of the image',
  };
}
