import { LRUCache } from 'lru-cache';
import { HASH_ANNOTATION } from '../apply/prepare';
import { sameKind } from '../objects/identity';
import type { Kind, Live } from '../objects/types';
import type { Informer } from './Informer';

/**
 * For kinds that are large and mostly of no interest, such as Secrets. Their
 * informers hold outlines, and this holds the whole objects that were read
 * last. Watch caches can share one: an entry is found only by its own outline,
 * which an informer replaces at each change.
 */
export class ContentCache {
  private readonly kinds: Kind[];
  private readonly wholes: LRUCache<Live, Live>;
  private readonly outlines = new WeakSet<Live>();
  private readonly reads = new Map<Live, Promise<Live | undefined>>();

  constructor(options: { kinds: Kind[]; maxBytes: number }) {
    this.kinds = options.kinds;
    this.wholes = new LRUCache<Live, Live>({
      maxSize: options.maxBytes,
      sizeCalculation: bytesOf,
    });
  }

  get bytes(): number {
    return this.wholes.calculatedSize;
  }

  covers(kind: Kind): boolean {
    return this.kinds.some(one => sameKind(one, kind));
  }

  /** The metadata, with no annotation but the applier's: `kubectl` and others repeat the content in theirs. */
  outline({ apiVersion, kind, metadata }: Live): Live {
    const hash = metadata.annotations?.[HASH_ANNOTATION];
    const annotations = hash ? { [HASH_ANNOTATION]: hash } : undefined;
    const outline = {
      apiVersion,
      kind,
      metadata: { ...metadata, annotations },
    };
    this.outlines.add(outline);
    return outline;
  }

  /** What is no outline is whole already. */
  held(object: Live): Live | undefined {
    return this.outlines.has(object) ? this.wholes.get(object) : object;
  }

  /** Those who ask at the same time share one call of `fetch`. */
  read(
    outline: Live,
    fetch: () => Promise<Live | undefined>,
  ): Promise<Live | undefined> {
    let reading = this.reads.get(outline);
    if (!reading) {
      reading = fetch()
        .then(whole => {
          if (whole && this.reads.has(outline)) this.wholes.set(outline, whole);
          return whole;
        })
        .finally(() => this.reads.delete(outline));
      this.reads.set(outline, reading);
    }
    return reading;
  }

  /** Lets go of each content once it is outdated, and of all when the informer is `stopped`. */
  follow(informer: Informer, stopped: AbortSignal): void {
    informer.onChange(({ before }) => before && this.forget(before));
    stopped.addEventListener('abort', () => {
      if (informer.status().ageMs !== undefined)
        for (const outline of informer.list()) this.forget(outline);
    });
  }

  private forget(outline: Live): void {
    this.wholes.delete(outline);
    this.reads.delete(outline);
  }
}

const BYTES_PER_MEMBER = 64;

/** No less than it takes in the heap, where one wide character doubles a whole text. */
function bytesOf(value: unknown): number {
  if (typeof value === 'string') return 2 * value.length;
  let bytes = 0;
  for (const [key, member] of Object.entries(value ?? {}))
    bytes += BYTES_PER_MEMBER + key.length + bytesOf(member);
  return bytes;
}
