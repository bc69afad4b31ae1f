import {
  keyOf,
  splitKey,
  type Informer,
  type KubeObject,
  type Live,
} from '@berth/kube';
import { oncePer } from '@berth/manifests';
import { remembered } from '../remembered';

/** Finds cached objects by terms drawn from their contents, at a cost that does not grow with the cluster. */
export class TermIndex<T extends KubeObject> {
  private readonly tableOf = oncePer((informer: Informer<T>) =>
    this.follow(informer),
  );

  constructor(private readonly termsOf: (object: Live<T>) => string[]) {}

  /** Throws like `Informer.list`. */
  find(informer: Informer<T>, term: string): Live<T>[] {
    return [...(this.tableOf(informer).get(term) ?? [])].flatMap(key => {
      const { name, namespace } = splitKey(key);
      return informer.get(name, namespace) ?? [];
    });
  }

  private follow(informer: Informer<T>): Map<string, Set<string>> {
    const table = new Map<string, Set<string>>();
    const add = (object: Live<T>) => {
      for (const term of this.termsOf(object))
        remembered(table, term, () => new Set()).add(keyOf(object.metadata));
    };
    const remove = (object: Live<T>) => {
      for (const term of this.termsOf(object)) {
        table.get(term)?.delete(keyOf(object.metadata));
        if (table.get(term)?.size === 0) table.delete(term);
      }
    };
    informer.list().forEach(add);
    informer.onChange(({ before, after }) => {
      if (before) remove(before);
      if (after) add(after);
    });
    return table;
  }
}
