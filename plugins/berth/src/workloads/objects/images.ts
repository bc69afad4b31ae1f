import {
  type Inventory,
  type Workload,
  isActive,
  templateOf,
} from '@berth/health';

const SHORT_DIGEST = 'sha256:'.length + 12;

export function splitImage(image: string): { name: string; version: string } {
  const [named, digest] = image.split('@');
  const colon = named.indexOf(':', named.lastIndexOf('/') + 1);
  const tag = colon < 0 ? undefined : named.slice(colon + 1);
  const parts = [tag, digest?.slice(0, SHORT_DIGEST)].filter(Boolean);
  return {
    name: colon < 0 ? named : named.slice(0, colon),
    version: parts.join('@') || 'latest',
  };
}

export function imagesOf(workload: Workload): string[] {
  const containers = templateOf(workload)?.spec?.containers ?? [];
  return [...new Set(containers.flatMap(({ image }) => image ?? []))];
}

export type ImageVersions = ReturnType<typeof imageVersions>[number];

export function imageVersions(inventories: Inventory[]) {
  const uses = inventories.flatMap((inventory, index) => {
    const wanted = inventory
      .workloads()
      .filter(({ type }) => type !== 'jobs')
      .flatMap(imagesOf);
    const running = inventory
      .all('pods')
      .filter(({ object }) => isActive(object))
      .flatMap(({ object }) => object.spec?.containers ?? [])
      .flatMap(({ image }) => image ?? []);
    return [...new Set([...wanted, ...running])].map(image => ({
      ...splitImage(image),
      index,
    }));
  });
  return [...Map.groupBy(uses, use => use.name)]
    .map(([name, ofImage]) => ({
      name,
      /** For each inventory, in order: the versions that it asks for or still runs. */
      versions: inventories.map((_inventory, index) =>
        ofImage.filter(use => use.index === index).map(use => use.version),
      ),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}
